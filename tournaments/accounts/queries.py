"""An olympiad's officials and invitations, and what each role may do."""

from hashlib import sha256
from typing import Any
from zlib import crc32

from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.core.addresses import site_address
from tournaments.core.choices import own_events
from tournaments.core.permissions import (
    FOR_EVERY_EVENT,
    OUTSIDE_THEIR_EVENTS,
    PUBLIC,
    RIGHTS,
    Right,
)
from tournaments.models import Official, Olympiad, Role
from tournaments.models.invitations import Invitation

IN_WORDS = {
    Right.VIEW: _("See standings, tables, games and medals"),
    Right.VIEW_ALL: _("See full names, full rankings and the events' logs"),
    Right.SCORE: _("Enter and correct results"),
    Right.RUN: _("Run an event: its players, rounds, rulings and settings"),
    Right.FRONT_DESK: _("Run the front desk: registration, check-in, badges and money"),
    Right.OWN: _("Manage the events, people, officials and awards"),
}


def officials_of(olympiad: Olympiad) -> QuerySet[Official]:
    return olympiad.officials.select_related("user").prefetch_related("events").order_by("id")


def revision_of(official: Official) -> int:
    """An official has no revision column, so this is a checksum of their role and events."""
    return crc32(repr((str(official.role), own_events(official))).encode()) >> 1


def hashed(key: str) -> str:
    """A key is 128 random bits, so it needs no salt or slow hash."""
    return sha256(key.encode(errors="replace")).hexdigest()


def link_for(request: HttpRequest, key: str) -> str:
    return site_address(request) + reverse("invitation", args=[key])


def invitation_for(key: str) -> Invitation | None:
    return Invitation.objects.filter(key_hash=hashed(key)).select_related("olympiad").first()


def is_open(invitation: Invitation) -> bool:
    return invitation.accepted_by_id is None and invitation.expires_at > timezone.now()


def open_invitations(olympiad: Olympiad) -> QuerySet[Invitation]:
    waiting = olympiad.invitations.filter(accepted_by=None, expires_at__gt=timezone.now())
    return waiting.prefetch_related("events")


def rights_table() -> list[tuple[Any, list[str]]]:
    """Return each right's label, and where it applies for the public and then for each role.

    It applies in "all" events, in their "own", or in none ("").
    """

    def reach(role: Role, right: Right) -> str:
        if right not in RIGHTS[role]:
            return ""
        return "all" if role in FOR_EVERY_EVENT or right in OUTSIDE_THEIR_EVENTS else "own"

    return [
        (IN_WORDS[right], ["all" if right in PUBLIC else "", *(reach(r, right) for r in RIGHTS)])
        for right in Right
    ]
