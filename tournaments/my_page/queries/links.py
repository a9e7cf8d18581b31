"""Whose page a personal link opens."""

import re
from collections.abc import Iterable

from django.db.models import QuerySet
from django.http import Http404

from tournaments.core.entrants import person_label
from tournaments.models import Entry, Event, Olympiad, Participant
from tournaments.models.people import PersonalLink

KEY = re.compile(r"[A-Za-z0-9_-]{1,32}")


def links_for(keys: Iterable[str]) -> list[PersonalLink]:
    """In the order of the keys, without those that have stopped working."""
    wanted = list(dict.fromkeys(filter(KEY.fullmatch, keys)))
    links = PersonalLink.objects.filter(key__in=wanted, participant__olympiad__hidden_by=None)
    found = links.select_related("participant__person", "participant__olympiad")
    return sorted(found, key=lambda link: wanted.index(link.key))


def link_for(key: str) -> PersonalLink:
    if links := links_for([key]):
        return links[0]
    raise Http404


def name_on(link: PersonalLink) -> str:
    """The name that the public sees, since a slip or a phone can be lost."""
    return person_label(link.participant.named, link.participant.olympiad.short_names)


def own_entries(link: PersonalLink) -> QuerySet[Entry]:
    return Entry.objects.filter(members__participant=link.participant_id)


def people_to_hand_out_to(olympiad: Olympiad, event: Event | None = None) -> QuerySet[Participant]:
    people = olympiad.participants.filter(person__anonymised=False)
    people = people.filter(memberships__event=event) if event else people
    return people.select_related("person").order_by("person__key", "id")
