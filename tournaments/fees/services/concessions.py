"""Granting or refusing one person the concession fees."""

from django.utils.translation import gettext_noop

from tournaments.core.changes import log
from tournaments.fees.services.base import changing_money
from tournaments.models import Participant, User
from tournaments.models.fees import Concession

LOGGED = {
    True: gettext_noop("Granted {0} the concession."),
    False: gettext_noop("Refused {0} the concession."),
    None: gettext_noop("Left the concession of {0} to their groups."),
}


def set_concession(actor: User, participant: Participant, granted: bool | None) -> None:
    """With None, their groups decide."""
    with changing_money(actor, participant):
        decided = Concession.objects.filter(participant=participant)
        if decided.values_list("granted", flat=True).first() == granted:
            return
        decided.delete()
        if granted is not None:
            Concession.objects.create(participant=participant, granted=granted)
        log(actor, participant.olympiad, LOGGED[granted], participants=[participant.pk])
