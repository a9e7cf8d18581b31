"""Changing and removing officials. An olympiad always keeps an owner."""

from collections.abc import Collection

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.accounts.queries import revision_of
from tournaments.accounts.services.accounts import DEMO_HOST
from tournaments.core.changes import changing, edit_conflict, log
from tournaments.core.choices import chosen_events, event_names, own_events
from tournaments.core.errors import Refused
from tournaments.core.log import in_words
from tournaments.core.permissions import FOR_EVERY_EVENT, Right
from tournaments.models import Official, Olympiad, Role, User


def change_official(
    actor: User, official: Official, revision: int | None, role: str, events: Collection[int] | None
) -> None:
    """`events` is None for every event."""
    with changing(actor, Right.OWN, official):
        events = events_for(official.olympiad, role, events)
        if (role, events) == (official.role, own_events(official)):
            return
        before = role_in_words(official)
        if revision != revision_of(official):
            current = {"role": official.role, "events": own_events(official)}
            raise edit_conflict(in_words(before), {**current, "revision": revision_of(official)})
        if role != Role.OWNER:
            _step_down(official)
        appoint(official, role, events)
        text = gettext_noop("Changed what {user} may do.")
        log(actor, official, text, before=before, after=role_in_words(official), user=official.user)


def remove_official(actor: User, official: Official) -> None:
    with changing(actor, Right.OWN, official):
        _step_down(official)
        text = gettext_noop("Removed the official {user}.")
        log(actor, official, text, before=role_in_words(official), user=official.user)
        Official.objects.filter(pk=official.pk).delete()


def events_for(olympiad: Olympiad, role: str, events: Collection[int] | None) -> list[int] | None:
    """Validate a role and its events. Some roles always get every event (None)."""
    if role not in Role.values:
        raise Refused(_("Choose owner, arbiter, scorer or reception."), "role")
    return None if role in FOR_EVERY_EVENT else chosen_events(olympiad, events)


def appoint(official: Official, role: str, events: Collection[int] | None) -> None:
    official.role, official.all_events = role, events is None
    official.save()
    official.events.set(events or ())


def role_in_words(official: Official) -> dict[str, str]:
    events = event_names(official.olympiad, own_events(official))
    return {"role": str(official.role), "events": events}


def _step_down(official: Official) -> None:
    if official.role != Role.OWNER:
        return
    others = official.olympiad.officials.filter(role=Role.OWNER).exclude(pk=official.pk)
    if not others.exclude(user__username=DEMO_HOST).exists():  # nobody signs in as the demo's host
        raise Refused(_("There must be an owner. Make someone else an owner first."), "role")
    # Revoke their open invitations, or they could use one to become an owner again.
    official.olympiad.invitations.filter(invited_by=official.user, accepted_by=None).delete()
