"""A league: the total of a series of events, such as a club's weekly nights."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from tournaments.rules.figures import ranked, tied_groups
from tournaments.rules.order import PersonId, Placing
from tournaments.rules.results import EntryId


class Scoring(NamedTuple):
    place_points: Sequence[Fraction] = ()  # without any, each event gives its own points
    attendance: Fraction = Fraction(0)
    best: int | None = None  # how many events count; None for all


class LeagueEvent(NamedTuple):
    id: int
    order: Sequence[Placing]
    members: Mapping[EntryId, Sequence[PersonId]]
    points: Mapping[EntryId, Fraction]  # the event's own


class EventScore(NamedTuple):
    event: int
    points: Fraction
    place: int | None
    counts: bool = True


class LeagueRow(NamedTuple):
    person: PersonId
    rank: int
    total: Fraction
    scores: list[EventScore]  # the best first


def league_table(events: Sequence[LeagueEvent], scoring: Scoring) -> list[LeagueRow]:
    """Rank everyone who has played. Ties go to the most firsts, then seconds, in all the events."""
    scores = defaultdict(list)
    for event in events:
        for entry, score in _scores_in(event, scoring):
            for person in event.members.get(entry, ()):
                scores[person].append(score)
    rows = [_row(person, scores[person], scoring.best) for person in sorted(scores)]
    return [row._replace(rank=rank) for rank, row in ranked(tied_groups(rows, _standing))]


def _scores_in(event: LeagueEvent, scoring: Scoring) -> Iterator[tuple[EntryId, EventScore]]:
    """Absentees and the disqualified get nothing, not even the points for coming."""
    came = [one for one in event.order if one.took_part and not one.disqualified]
    sharing = Counter(one.rank for one in came if not one.unplaced)
    for one in came:
        if not scoring.place_points:
            points = event.points.get(one.entry, Fraction(0))
        elif one.unplaced:
            points = Fraction(0)
        else:
            shared = scoring.place_points[one.rank - 1 : one.rank - 1 + sharing[one.rank]]
            points = Fraction(sum(shared), sharing[one.rank])
        place = None if one.unplaced else one.rank
        yield one.entry, EventScore(event.id, points + scoring.attendance, place)


def _row(person: PersonId, scores: list[EventScore], best: int | None) -> LeagueRow:
    in_order = sorted(scores, key=lambda score: -score.points)  # of two alike, the earlier counts
    counted, dropped = in_order[:best], in_order[best:] if best else []
    total = sum((score.points for score in counted), Fraction(0))
    return LeagueRow(person, 0, total, counted + [one._replace(counts=False) for one in dropped])


def _standing(row: LeagueRow) -> tuple[Fraction, int, int]:
    places = [score.place for score in row.scores]
    return row.total, places.count(1), places.count(2)
