"""Inviting an official by a link that works once."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.accounts.queries import hashed, invitation_for, is_open, open_invitations
from tournaments.accounts.services.accounts import create_account
from tournaments.accounts.services.officials import appoint, events_for, role_in_words
from tournaments.core.changes import changing, fill, locked, log
from tournaments.core.choices import event_names, own_events
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import RIGHTS, Right
from tournaments.models import Official, Olympiad, Role, User
from tournaments.models.base import new_token
from tournaments.models.invitations import Invitation

USUAL_DAYS = 7
MAX_DAYS = 90
MAX_OPEN = 200


class InvalidLink(Refused):
    def __init__(self) -> None:
        super().__init__(
            _("This link has been used, has expired or was revoked. Ask the owner for a new one.")
        )


def invite(
    actor: User,
    olympiad: Olympiad,
    role: str,
    events: Collection[int] | None = None,
    note: str = "",
    days: int = USUAL_DAYS,
    secret: str | None = None,
) -> tuple[Invitation, str]:
    """Return the invitation and its key, which is not stored.

    While the invitation is open, a call with the same `secret` returns the same pair.
    """
    secret = secret or new_token()
    with changing(actor, Right.OWN, olympiad):
        for earlier in open_invitations(olympiad).filter(invited_by=actor):
            if earlier.key_hash == hashed(key := _key(earlier, secret)):
                return earlier, key
        events = events_for(olympiad, role, events)
        if not 1 <= days <= MAX_DAYS:
            raise Refused(_("A link lasts from 1 to %(most)d days.") % {"most": MAX_DAYS}, "days")
        if open_invitations(olympiad).count() >= MAX_OPEN:
            message = _("%(most)d invitations are open already. Revoke some first.")
            raise Refused(message % {"most": MAX_OPEN})
        invitation = Invitation(olympiad=olympiad, invited_by=actor, key_hash=new_token())
        invitation.expires_at = timezone.now() + timedelta(days=days)
        fill(invitation, {"role": role, "all_events": events is None, "note": note})
        invitation.save()
        key = _key(invitation, secret)
        invitation.key_hash = hashed(key)
        invitation.save(update_fields=["key_hash"])
        invitation.events.set(events or ())
        text = gettext_noop("Made invitation {number}: {role} for {events}.")
        names = event_names(olympiad, events)
        log(actor, invitation, text, number=invitation.pk, role=role, events=names)
    return invitation, key


def _key(invitation: Invitation, secret: str) -> str:
    """The key depends on the id, so that resending the form cannot restore a revoked link."""
    digest = salted_hmac("invitation", f"{invitation.pk} {secret}", algorithm="sha256").digest()
    return urlsafe_base64_encode(digest[:16])


def revoke(actor: User, invitation: Invitation) -> None:
    with changing(actor, Right.OWN, invitation):
        if invitation.accepted_by:
            message = _("%(user)s has already used this link. You can remove them instead.")
            raise Conflict(message % {"user": invitation.accepted_by})
        log(actor, invitation, gettext_noop("Revoked invitation {number}."), number=invitation.pk)
        Invitation.objects.filter(pk=invitation.pk).delete()


def accept(user: User, key: str) -> Official:
    """Give the user the invited role. Refused if it would remove a right, or add none."""
    invitation = invitation_for(key)
    if invitation is None:
        raise InvalidLink
    with locked(invitation):
        official = invitation.olympiad.officials.filter(user=user).first()
        if official and invitation.accepted_by == user:
            return official
        if not is_open(invitation):
            raise InvalidLink
        events = _events_after(official, invitation) if official else own_events(invitation)
        official = official or Official(olympiad=invitation.olympiad, user=user)
        appoint(official, invitation.role, events)
        invitation.accepted_by = user
        invitation.save(update_fields=["accepted_by"])
        text = gettext_noop("Accepted invitation {number}.")
        log(user, official, text, after=role_in_words(official), number=invitation.pk)
    return official


@transaction.atomic
def accept_as_newcomer(key: str, username: str, password: str) -> Official:
    """Create an account and accept. If accepting fails, no account is created."""
    return accept(create_account(username, password), key)


def _events_after(official: Official, invitation: Invitation) -> list[int] | None:
    held, offered = own_events(official), own_events(invitation)
    rights, new_rights = RIGHTS[Role(official.role)], RIGHTS[Role(invitation.role)]
    if new_rights <= rights and _covers(held, offered):
        raise Refused(_("You can already do all that this link allows, so it stays unused."))
    if new_rights == rights:
        return None if held is None or offered is None else sorted({*held, *offered})
    if new_rights > rights and _covers(offered, held):
        return offered
    raise Refused(
        _(
            "You have another role here, and accepting would take some of it away. "
            "Ask the owner to change your role instead."
        )
    )


def _covers(events: list[int] | None, others: list[int] | None) -> bool:
    return events is None or (others is not None and set(others) <= set(events))
