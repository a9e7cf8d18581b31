"""Who qualifies for the next stage, and an event's final order across its stages."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple

from tournaments.rules.figures import exact
from tournaments.rules.results import EntryId
from tournaments.rules.standings import Row, Standings

PersonId = int


class Placing(NamedTuple):
    entry: EntryId
    rank: int
    position: Fraction  # averaged over those tied before tie-breaks
    took_part: bool = True  # False for an absentee
    withdrawn: bool = False
    disqualified: bool = False
    unplaced: bool = False  # wins no medal; see `Row`


class Cut(NamedTuple):
    through: list[EntryId]  # sure of a place, best first
    tied: list[EntryId]  # tied for the last qualifying places; empty if there is no tie
    places_left: int  # the places that the tied entrants compete for
    # After pools there can be several ties. Each has its entrants, and the places among them.
    separate_ties: Sequence[tuple[list[EntryId], int]] = ()

    @property
    def ties(self) -> Sequence[tuple[list[EntryId], int]]:
        return self.separate_ties or [(self.tied, self.places_left)] * bool(self.tied)

    def against(self, went_through: Collection[EntryId]) -> set[EntryId]:
        """Return who wrongly went through, who wrongly did not, and who is tied for a place."""
        return set(went_through).symmetric_difference(self.through).union(self.tied)


def event_order(stages: Sequence[Standings]) -> list[Placing]:
    """Order by the last stage, then earlier ones. Disqualified, then absent entrants come last."""
    everyone = [row for stage in stages for row in stage.rows]
    played = {row.entry for row in everyone if row.played or row.attended}
    withdrawn = {row.entry for row in everyone if row.withdrawn}
    disqualified = {row.entry for row in everyone if row.disqualified}
    last_seen: dict[EntryId, tuple[int, Row]] = {}
    for depth, stage in enumerate(reversed(stages)):
        for row in stage.rows:
            last_seen.setdefault(row.entry, (depth, row))
    unplaced = {entry for entry, (_depth, row) in last_seen.items() if row.unplaced}

    def tie_key(entry: EntryId) -> tuple[Any, ...]:
        if entry not in played:
            return True, False
        depth, row = last_seen[entry]
        return False, entry in disqualified, depth, row.level

    ordered = sorted(last_seen, key=lambda entry: tie_key(entry)[:2])
    # After pools, those who are level on points need not be next to each other.
    lines: dict[tuple[Any, ...], list[int]] = defaultdict(list)
    for line, entry in enumerate(ordered, 1):
        lines[tie_key(entry)].append(line)
    positions = {key: exact(sum(some), len(some)) for key, some in lines.items()}
    order: list[Placing] = []
    for (key, _rank), sharing in groupby(
        ordered, lambda e: (tie_key(e), e in played and last_seen[e][1].rank)
    ):
        rank, position = len(order) + 1, positions[key]
        order += [
            Placing(
                e, rank, position, e in played, e in withdrawn, e in disqualified, e in unplaced
            )
            for e in sharing
        ]
    return order


def qualifiers(standings: Standings, n: int, gone: Collection[EntryId] = ()) -> Cut:
    """Return the top `n`, skipping those who withdrew during the stage or have `gone` since."""
    rows = [row for row in standings.rows if not row.withdrawn and row.entry not in gone]
    if 0 < n < len(rows) and rows[0].pool:
        return _from_pools(rows, n)
    if not 0 < n < len(rows) or rows[n - 1].rank != rows[n].rank:
        return Cut([row.entry for row in rows[:n]], [], 0)
    through = [row.entry for row in rows if row.rank < rows[n].rank]
    return Cut(through, [row.entry for row in rows if row.rank == rows[n].rank], n - len(through))


def _from_pools(rows: Sequence[Row], n: int) -> Cut:
    """Each pool's best goes through, then each one's next, and the last few by points per match."""
    lines: Counter[int] = Counter()
    claims = {}
    for row in rows:
        lines[row.pool] += 1
        claims[row.entry] = lines[row.pool], -(row.per_match or 0), row.rank
    in_turn = sorted(rows, key=lambda row: claims[row.entry])
    first_out = claims[in_turn[n].entry]
    split = claims[in_turn[n - 1].entry] == first_out  # the last place is tied between pools
    taken = {row.entry for row in in_turn[:n]}
    sharing = defaultdict(list)  # their lines in the pool could be in any order
    for row in in_turn:
        sharing[row.pool, row.pool_rank].append(row.entry)
    ties: list[list[EntryId]] = [[]]  # the first is between pools
    for group in sharing.values():
        if split and any(claims[entry] == first_out for entry in group):
            ties[0] += group
        elif 0 < len(taken.intersection(group)) < len(group):
            ties.append(group)
    tied = [entry for tie in ties for entry in tie]
    sure = taken.difference(tied)
    places = [(tie, len(taken.intersection(tie))) for tie in ties if tie]
    return Cut([row.entry for row in in_turn if row.entry in sure], tied, n - len(sure), places)
