"""Handing out personal links, and replacing one that is lost."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import log, reload
from tournaments.core.errors import Refused
from tournaments.core.locks import organiser_lock
from tournaments.core.permissions import Right, require
from tournaments.core.signals import person_anonymising
from tournaments.models import Olympiad, Participant, Person, User
from tournaments.models.people import PersonalLink


def hand_out(
    actor: User, olympiad: Olympiad, people: Sequence[Participant]
) -> dict[int, PersonalLink]:
    """Returns their links by participant, and makes those that are missing."""
    require(actor, Right.OWN, olympiad)
    if len(links := _links_of(people)) == len(people):
        return links
    with organiser_lock(olympiad):  # no page changes, so no version does
        lacking = olympiad.participants.filter(
            pk__in=[one.pk for one in people], links=None, person__anonymised=False
        )
        made = PersonalLink.objects.bulk_create(PersonalLink(participant=one) for one in lacking)
        if len(made) == 1:
            text = gettext_noop("Made the personal link of {0}.")
            log(actor, olympiad, text, participants=[made[0].participant_id])
        elif made:
            log(actor, olympiad, gettext_noop("Made {count} personal links."), count=len(made))
        return _links_of(people)


def link_of(actor: User, participant: Participant) -> PersonalLink:
    if link := hand_out(actor, participant.olympiad, [participant]).get(participant.pk):
        return link
    raise Refused(_("Someone who has been anonymised has no page."))


def replace_link(actor: User, participant: Participant) -> PersonalLink:
    require(actor, Right.OWN, participant)
    with organiser_lock(participant.olympiad):
        reload(participant)
        old = link_of(actor, participant)
        new = PersonalLink.objects.create(participant=old.participant)
        participant.links.exclude(pk=new.pk).delete()
        text = gettext_noop("Replaced the personal link of {0}.")
        log(actor, participant, text, participants=[participant.pk])
    return new


def _links_of(people: Sequence[Participant]) -> dict[int, PersonalLink]:
    links = PersonalLink.objects.filter(participant__in=people)
    return {link.participant_id: link for link in links}


@receiver(person_anonymising)
def end_links(person: Person, **signal: Any) -> None:
    PersonalLink.objects.filter(participant__person=person).delete()
