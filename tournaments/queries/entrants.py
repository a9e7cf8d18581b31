"""Who the entries are. Every name that is shown comes from here."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.models import Event, Member
from tournaments.names import labelled, shortened
from tournaments.queries.prepared import prepared
from tournaments.rules.results import Note


class Entrant(NamedTuple):
    id: int
    name: str
    club: str = ""
    country: str = ""
    members: tuple[tuple[int, str], ...] = ()  # participant ids and names


class Entrants(dict[int, Entrant]):
    """By entry id. The log may speak of an entry that has since been removed."""

    def __missing__(self, entry: int) -> Entrant:
        return Entrant(entry, _("a removed entry"))

    def names(self) -> dict[int, str]:
        return {entry: entrant.name for entry, entrant in self.items()}


def person_label(name: str, suffix: str, short: bool = False) -> str:
    return labelled(shortened(name) if short else name, suffix)


def entrants_of(event: Event, only: Iterable[int] | None = None, short: bool = False) -> Entrants:
    """In one query. Pass `short=access.short_names` wherever the public may look."""
    rows: Iterable[tuple] = (
        _rows(Member.objects.filter(event=event))
        if only is None
        else _members_of(event.pk, list(set(only)))
    )
    by_entry = defaultdict(list)
    for entry, team, participant, name, suffix, club, country in rows:
        by_entry[entry].append(
            (team, participant, person_label(name, suffix, short), club, country)
        )
    entrants = Entrants()
    for entry, people in by_entry.items():
        teams, participants, names, clubs, countries = zip(*people, strict=True)
        entrants[entry] = Entrant(
            entry,
            teams[0] or " & ".join(names),
            _shared(clubs),
            _shared(countries),
            tuple(zip(participants, names, strict=True)),
        )
    return entrants


def tell(event: Event, notes: Iterable[Sequence[Any]], short: bool = False) -> list[str]:
    """Notes, fresh or as they were stored, with today's names in them."""
    known = [Note(text, tuple(about)) for text, about in notes]
    names = entrants_of(event, (entry for note in known for entry in note.about), short).names()
    return [note.told(names) for note in known]


def _rows(members: QuerySet[Member]) -> QuerySet:
    return members.order_by("id").values_list(
        "entry_id",
        "entry__team",
        "participant_id",
        "participant__person__name",
        "participant__person__suffix",
        "participant__club",
        "participant__country",
    )


@prepared
def _members_of(event: int, entries: list[int]) -> QuerySet:
    return _rows(Member.objects.filter(entry_id__in=entries, entry__event=event))


def _shared(values: tuple[str, ...]) -> str:
    return values[0] if len(set(values)) == 1 else ""
