"""The standings of an external event, from the places and points of its final ranking."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from tournaments.rules.figures import average_position
from tournaments.rules.results import EntryId
from tournaments.rules.standings import Row, Standings


class Ranked(NamedTuple):
    entry: EntryId
    place: int | None  # None for someone who did not finish
    points: Fraction | None = None
    withdrawn: bool = False
    disqualified: bool = False


def imported_standings(ranked: Sequence[Ranked]) -> Standings:
    """Neighbours who are level on points share a position, whatever a tie-break made of them."""
    places = [list(group) for _key, group in groupby(sorted(ranked, key=_order), _order)]
    level: list[list[list[Ranked]]] = []
    for sharing in places:
        if level and _are_level(level[-1][-1][-1], sharing[0]):
            level[-1].append(sharing)
        else:
            level.append([sharing])
    rows: list[Row] = []
    for tied in level:
        position = average_position(len(rows), sum(map(len, tied)))
        for sharing in tied:
            rank = len(rows) + 1
            rows += [_row(one, rank, position) for one in sharing]
    return Standings(rows)


def _order(one: Ranked) -> tuple[bool, bool, int]:
    return one.disqualified, one.place is None, one.place or 0


def _are_level(above: Ranked, below: Ranked) -> bool:
    same_part = _order(above)[:2] == _order(below)[:2]
    return same_part and above.points is not None and above.points == below.points


def _row(one: Ranked, rank: int, position: Fraction) -> Row:
    return Row(
        one.entry,
        rank,
        one.points or Fraction(0),
        {},
        position,
        played=1,
        wins=0,
        withdrawn=one.withdrawn or one.disqualified,
        disqualified=one.disqualified,
        unplaced=one.place is None,
    )
