"""Loads an organiser's people as the matcher takes them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date
from functools import reduce
from operator import and_, or_
from typing import Any

from django.db.models import Q, QuerySet, TextField, Value
from django.db.models.functions import Replace

from tournaments.core.permissions import Visitor
from tournaments.models import Event, Official, Olympiad, Participant, Person, Role
from tournaments.models.custom_fields import CustomField, CustomValue
from tournaments.rules.labels import joined_names
from tournaments.rules.matching import Known, id_of
from tournaments.rules.matching.index import Name
from tournaments.rules.names import labelled

FEW = 20  # beyond this many names, reading the whole list is quicker than searching it for each
MAX_WORDS = 6  # of one name


def people_for(olympiad: Olympiad, names: Collection[str], similar: bool) -> QuerySet[Person]:
    """Returns at least everyone whom the names could mean, or with `similar` could resemble."""
    everyone = Person.objects.filter(organiser=olympiad.organiser_id)
    if len(names) > FEW:
        return everyone
    parts = {part for name in names for part in (name, *joined_names(name))}
    if len(parts) > 3 * FEW:
        return everyone
    unspaced: Any = "key"
    for mark in " .-‐‑":
        unspaced = Replace(unspaced, Value(mark), Value(""), output_field=TextField())
    found = ~Q(spellings=[])
    for part in parts:
        if words := [Q(unspaced__contains=word) for word in _pieces(part, similar)]:
            found |= reduce(or_ if similar else and_, words)
        else:
            return everyone
    return everyone.alias(unspaced=unspaced).filter(found)


def _pieces(name: str, similar: bool) -> list[str]:
    name = re.sub(r"^#?[0-9]+ ", "", name)  # which may be a list's number
    words = sorted(Name.of(name).plain_words, key=len, reverse=True)[:MAX_WORDS]
    if similar and len(words) == 1 and len(words[0]) > 3:  # a slip leaves one half as it is
        return [words[0][: len(words[0]) // 2], words[0][len(words[0]) // 2 :]]
    initials = [word for word in words if similar and re.fullmatch("[a-z]", word)]
    return [word for word in words if word not in initials] or words


def holders_of(olympiad: Olympiad, ids: Collection[str]) -> QuerySet[Person]:
    values = CustomValue.objects.filter(field__kind=CustomField.Kind.ID, text__in=ids)
    people = Person.objects.filter(organiser=olympiad.organiser_id)
    return people.filter(pk__in=values.values("participant__person"))


def olympiads_shown(actor: Visitor, olympiad: Olympiad) -> QuerySet[Olympiad]:
    """Returns this olympiad, and the others of its organiser that the actor owns."""
    owned = Official.objects.filter(user=actor.pk or 0, role=Role.OWNER).values("olympiad")
    theirs = Olympiad.objects.filter(organiser=olympiad.organiser_id)
    return theirs.filter(Q(pk__in=owned) | Q(pk=olympiad.pk))


def known_people(
    people: QuerySet[Person], shown: Collection[int] = (), event: Event | None = None
) -> list[Known]:
    """Those in none of the `shown` olympiads are hidden. `event` says who is an entrant."""
    listed = Participant.objects.filter(person__in=people)
    clubs, countries, ids = defaultdict(set), defaultdict(set), defaultdict(set)
    visible = set()
    for who, olympiad, club, country in listed.values_list("person", "olympiad", "club", "country"):
        clubs[who].add(club)
        countries[who].add(country)
        if olympiad in shown:
            visible.add(who)
    values = CustomValue.objects.filter(participant__in=listed, field__kind=CustomField.Kind.ID)
    for who, field, text in values.values_list("participant__person", "field__name", "text"):
        ids[who].add(id_of(field, text))
    entrants = set(event.members.values_list("participant__person", flat=True)) if event else ()
    rows = people.order_by("pk").values_list(
        "pk", "name", "suffix", "surname", "born", "spellings", "anonymised"
    )
    return [
        Known(
            pk,
            labelled(name, suffix),
            surname,
            _given([born, *(one["born"] and date.fromisoformat(one["born"]) for one in spellings)]),
            ids[pk].union(*(one["ids"].items() for one in spellings)),
            _given([*clubs[pk], *(one["club"] for one in spellings)]),
            _given(countries[pk]),
            [one["label"] for one in spellings],
            entrant=pk in entrants,
            hidden=pk not in visible,
            anonymised=anonymised,
        )
        for pk, name, suffix, surname, born, spellings, anonymised in rows
    ]


def _given(values: Iterable) -> list:
    return [value for value in values if value]
