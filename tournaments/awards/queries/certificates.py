"""What each certificate says. Every member of a team gets their own."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from tournaments.awards.queries.medals import PLACES, medals_of
from tournaments.awards.queries.outcomes import outcome_of, state_of
from tournaments.awards.queries.titles import ranking_of, unsettled
from tournaments.models import Event, Olympiad
from tournaments.models.awards import Title

MEDAL_AT = {place: medal for medal, place in PLACES.items()}


class Certificate(NamedTuple):
    participant: int
    name: str = ""
    medal: str = ""  # empty: for taking part
    shared: bool = False
    group: str = ""
    team: str = ""
    place: int | None = None  # only in the upper half of the field
    field: int | None = None
    total: float | None = None


class Batch(NamedTuple):
    name: str  # of the event or title
    final: bool
    awarded_at: datetime | None
    certificates: list[Certificate]


def for_event(event: Event, everyone: bool = False) -> Batch:
    """Returns the medallists' certificates. `everyone` adds all who played, unless disqualified."""
    podiums = medals_of(event.olympiad, [event])[0].podiums
    certificates = []
    for podium in podiums:
        sharing, group = set(podium.sharing), podium.group.name if podium.group else ""
        certificates += [
            Certificate(who, "", w.medal, w.entry in sharing, group, w.team)
            for w in podium.winners
            for who, _holder in w.members
        ]
    if everyone:
        order, members = outcome_of(event)
        medallists = {c.participant for c in certificates if not c.group}
        teams = dict(event.entries.exclude(team="").values_list("id", "team"))
        field = sum(placing.took_part for placing in order)
        certificates += [
            Certificate(
                who,
                team=teams.get(placing.entry, ""),
                place=None
                if placing.withdrawn
                else _place_to_print(event.olympiad, placing.rank, field),
                field=field,
            )
            for placing in order
            if placing.took_part and not placing.disqualified
            for who in members.get(placing.entry, ())
            if who not in medallists
        ]
    named = _with_names(event.olympiad, certificates)
    return Batch(event.name, state_of(event).final, event.awarded_at, named)


def for_title(title: Title, everyone: bool = False) -> Batch:
    """Returns certificates for the first three places, or with `everyone`, for all who scored."""
    ranking = ranking_of(title)
    count = Counter(place.rank for place in ranking.places)
    certificates = [
        Certificate(
            place.participant,
            medal=MEDAL_AT.get(place.rank, ""),
            shared=place.rank in MEDAL_AT and count[place.rank] > 1,
            place=_place_to_print(title.olympiad, place.rank, len(ranking.places)),
            field=len(ranking.places),
            total=place.total,
        )
        for place in ranking.places
        if place.total and (everyone or place.rank in MEDAL_AT)
    ]
    named = _with_names(title.olympiad, certificates)
    return Batch(title.name, not unsettled(title), title.awarded_at, named)


def _place_to_print(olympiad: Olympiad, rank: int, field: int) -> int | None:
    """Returns the rank only if it is in the top half and the public may see it."""
    return rank if rank <= min((field + 1) // 2, olympiad.public_top or field) else None


def _with_names(olympiad: Olympiad, certificates: Iterable[Certificate]) -> list[Certificate]:
    """Adds the names, without namesakes' suffixes, and drops anonymised people."""
    people = olympiad.participants.filter(person__anonymised=False)
    names = dict(people.values_list("id", "person__name"))
    return [c._replace(name=names[c.participant]) for c in certificates if c.participant in names]
