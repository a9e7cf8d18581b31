"""Loads the names of entries. Every name that is shown comes from here."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.models import Event, Member
from tournaments.models.people import NAMED
from tournaments.rules.countries import same_country
from tournaments.rules.names import labelled
from tournaments.rules.results import Note
from tournaments.rules.short_names import Named, reveals_name, shortened


class Entrant(NamedTuple):
    id: int
    name: str
    club: str = ""
    country: str = ""
    members: tuple[tuple[int, str], ...] = ()  # participant ids and names
    short_name: str = ""  # as the public sees it, if short names are on

    @property
    def people(self) -> str:
        """Its participants' ids, for `data-people`, by which a phone marks its holder's row."""
        return " ".join([str(participant) for participant, _name in self.members])


class _Member(NamedTuple):
    team: str
    participant: int
    club: str
    country: str
    person: Named


class Entrants(dict[int, Entrant]):
    """Entrants by entry id. A removed entry gets a placeholder, since the log may mention it."""

    def __missing__(self, entry: int) -> Entrant:
        return Entrant(entry, _("a removed entry"))

    def names(self) -> dict[int, str]:
        return {entry: entrant.name for entry, entrant in self.items()}


def person_label(person: Named, short: bool = False) -> str:
    if not short:
        return labelled(person.name, person.suffix)
    return person.short_name or shortened(person.name, person.surname, person.suffix)


def team_label(team: str, members: Iterable[Named], short: bool = False) -> str:
    """Return the team's name, or "" if it has none or it would reveal a shortened name."""
    return "" if short and team and any(reveals_name(team, one) for one in members) else team


def team_labels(members: QuerySet[Member], short: bool) -> dict[int, str]:
    """Return `team_label` by entry id for named teams. `members` must include whole teams."""
    return {
        entry: team_label(rows[0].team, [row.person for row in rows], short)
        for entry, rows in _by_entry(members.exclude(entry__team="")).items()
    }


def entrants_of(event: Event, only: Iterable[int] | None = None, short: bool = False) -> Entrants:
    """Load them in one query. Pass `short=access.short_names` for anything the public can see."""
    rows = (
        Member.objects.filter(event=event)
        if only is None
        else Member.objects.filter(entry__in=set(only), entry__event=event)
    )
    entrants = Entrants()
    for entry, members in _by_entry(rows).items():
        teams, participants, clubs, countries, people = zip(*members, strict=True)
        names = [person_label(person, short) for person in people]
        entrants[entry] = Entrant(
            entry,
            team_label(teams[0], people, short) or " & ".join(names),
            _shared(clubs),
            _shared_country(countries),
            tuple(zip(participants, names, strict=True)),
            " & ".join([person.short_name for person in people]),
        )
    return entrants


def render_notes(event: Event, notes: Iterable[Sequence[Any]], short: bool = False) -> list[str]:
    """Return the text of new or stored notes, with the entries' current names filled in."""
    known = [Note(text, tuple(about)) for text, about in notes]
    names = entrants_of(event, (entry for note in known for entry in note.about), short).names()
    return [note.told(names) for note in known]


def _by_entry(members: QuerySet[Member]) -> dict[int, list[_Member]]:
    rows = members.order_by("id").values_list(
        "entry_id",
        "entry__team",
        "participant_id",
        "participant__club",
        "participant__country",
        *(f"participant__{field}" for field in NAMED),
    )
    found = defaultdict(list)
    for entry, team, participant, club, country, *named in rows:
        found[entry].append(_Member(team, participant, club, country, Named(*named)))
    return found


def _shared(values: tuple[str, ...]) -> str:
    return values[0] if len(set(values)) == 1 else ""


def _shared_country(countries: tuple[str, ...]) -> str:
    first, *others = countries
    return first if all(same_country(first, other) for other in others) else ""
