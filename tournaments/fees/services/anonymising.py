"""Keeping someone's charges and prizes as they are when they are anonymised."""

from typing import Any

from django.dispatch import receiver

from tournaments.awards.queries.groups import members_of
from tournaments.core.signals import person_anonymising
from tournaments.fees.queries.accounts import with_concession
from tournaments.models import Participant, Person
from tournaments.models.fees import Concession, Payment


@receiver(person_anonymising)
def keep_totals(person: Person, **signal: Any) -> None:
    """They are about to lose the date of birth and the values that put them in groups."""
    for participant in person.participations.select_related("olympiad"):
        if with_concession(participant.olympiad, Participant.objects.filter(pk=participant.pk)):
            Concession.objects.get_or_create(participant=participant, defaults={"granted": True})
        _keep_groups_with_prizes(participant)
    # A note may hold a parent's name or a bank reference, which no search could find.
    Payment.objects.filter(participant__person=person).update(note="")


def _keep_groups_with_prizes(participant: Participant) -> None:
    """From now on, a pick means that they belonged. It is added only for a prize or a medal."""
    events = participant.memberships.values("event")
    for group in participant.olympiad.groups.all():
        picks = group.picks.filter(participant=participant)
        if not members_of(group).filter(pk=participant.pk).exists():
            picks.delete()
        elif not picks.exists() and (
            group.prize_lists.filter(event__in=events).exists()
            or group.awards.filter(entry__members__participant=participant).exists()
        ):
            group.picks.create(participant=participant)
