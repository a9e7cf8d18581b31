"""Who qualifies for the next stage, and an event's final order across its stages."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from tournaments.rules.figures import average_position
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
    unplaced: bool = False  # did not finish an external event, so wins no medal


class Cut(NamedTuple):
    through: list[EntryId]  # sure of a place, best first
    tied: list[EntryId]  # tied for the last qualifying places; empty if there is no tie
    places_left: int  # the places that the tied entrants compete for

    def against(self, went_through: Collection[EntryId]) -> set[EntryId]:
        """Return who wrongly went through, who wrongly did not, and who is tied for a place."""
        return set(went_through).symmetric_difference(self.through).union(self.tied)


def event_order(stages: Sequence[Standings]) -> list[Placing]:
    """Order by the last stage, then earlier ones. Disqualified, then absent entrants come last."""
    everyone = [row for stage in stages for row in stage.rows]
    played = {row.entry for row in everyone if row.played or row.attended}
    withdrawn = {row.entry for row in everyone if row.withdrawn}
    disqualified = {row.entry for row in everyone if row.disqualified}
    unplaced = {row.entry for row in everyone if row.unplaced}
    last_seen: dict[EntryId, tuple[int, Row]] = {}
    for depth, stage in enumerate(reversed(stages)):
        for row in stage.rows:
            last_seen.setdefault(row.entry, (depth, row))

    def tie_key(entry: EntryId) -> tuple[bool, bool, int, Fraction]:
        if entry not in played:
            return True, False, 0, Fraction(0)
        depth, row = last_seen[entry]
        return False, entry in disqualified, depth, row.position

    order: list[Placing] = []
    ordered = sorted(last_seen, key=lambda entry: tie_key(entry)[:2])
    for _key, members in groupby(ordered, tie_key):
        entries = list(members)
        position = average_position(len(order), len(entries))
        for _rank, sharing in groupby(entries, lambda e: e in played and last_seen[e][1].rank):
            rank = len(order) + 1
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
    if not 0 < n < len(rows) or rows[n - 1].rank != rows[n].rank:
        return Cut([row.entry for row in rows[:n]], [], 0)
    through = [row.entry for row in rows if row.rank < rows[n].rank]
    return Cut(through, [row.entry for row in rows if row.rank == rows[n].rank], n - len(through))
