"""Giving out the codes of badges. No public page shows them, so no version is renewed."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import log, reload
from tournaments.core.errors import Refused
from tournaments.core.locks import organiser_lock
from tournaments.core.permissions import Right, require
from tournaments.front_desk.queries.badges import without_badge
from tournaments.models import Olympiad, Participant, User
from tournaments.models.front_desk import Badge


def issue_badges(actor: User, olympiad: Olympiad) -> list[Badge]:
    """Gives a code to everyone who has none, and returns the new badges."""
    require(actor, Right.FRONT_DESK, olympiad)
    with organiser_lock(olympiad):
        people = without_badge(olympiad).order_by("pk").values_list("pk", flat=True)
        new = Badge.objects.bulk_create(Badge(olympiad=olympiad, participant_id=p) for p in people)
        if new:
            log(actor, olympiad, gettext_noop("Made badges: {count}."), count=len(new))
    return new


def issue_badge(actor: User, participant: Participant, replace: bool = False) -> Badge:
    """Returns their badge. With `replace` it is a new one, and the old codes stop working."""
    require(actor, Right.FRONT_DESK, participant)
    with organiser_lock(participant.olympiad):
        reload(participant)
        if participant.person.anonymised:
            raise Refused(_("Someone who has been anonymised cannot have a badge."))
        badge = participant.badges.order_by("pk").last()
        if badge and not replace:
            return badge
        text = gettext_noop("Made a badge for {0}.")
        text = gettext_noop("Replaced the badge of {0}.") if badge else text
        log(actor, participant, text, participants=[participant.pk])
        participant.badges.all().delete()
        return participant.badges.create(olympiad=participant.olympiad)
