"""Ranks a stage that is split into pools: each pool by itself, and then the pools together."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from tournaments.rules.crosstable import Status
from tournaments.rules.figures import ranked, tied_groups
from tournaments.rules.formats.registry import format_of
from tournaments.rules.pools import pools_of
from tournaments.rules.ranking import Group, Place, Ranking
from tournaments.rules.results import ByeKind, EntryId, StageResults


def ranking_of(stage: StageResults) -> Ranking:
    in_pools = format_of(stage).has_pools and stage.rounds_seated
    return PoolRanking(stage) if in_pools else Ranking(stage)


class PoolRanking(Ranking):
    """All the pools' winners come first, then their runners-up, each by points per match."""

    def __init__(self, stage: StageResults) -> None:
        self._pools = pools_of(stage)
        super().__init__(stage)
        self._tables: dict[int, list[Group]] = defaultdict(list)
        for tied in self.score_groups:
            self._tables[self._pools[tied[0][0]]] += tied
        self._pool_ranks: dict[EntryId, int] = {}
        self._per_match: dict[EntryId, Fraction] = {}
        for table in self._tables.values():
            self._add_pool(table)

    def pools(self) -> Mapping[EntryId, int]:
        return self._pools

    def places(self) -> Iterator[Place]:
        disqualified, per_match = self.stage.disqualified, self._per_match

        def key(entry: EntryId) -> tuple[bool, int, Fraction]:
            return entry not in disqualified, -self._pool_ranks[entry], per_match[entry]

        level = tied_groups(self.stage.entrants, key)
        order = list(ranked(group for tied in level for group in self._with_rulings([tied])))
        lines = defaultdict(list)
        for line, (_rank, entry) in enumerate(order, 1):
            lines[entry in disqualified, per_match[entry]].append(line)
        means = {level: Fraction(sum(some), len(some)) for level, some in lines.items()}
        return ((e, rank, means[e in disqualified, per_match[e]]) for rank, e in order)

    def rivals(self, entry: EntryId) -> list[Group]:
        return self._tables[self._pools[entry]]

    def row_values(self, entry: EntryId) -> dict[str, Any]:
        pool, rank = self._pools[entry], self._pool_ranks[entry]
        return {"pool": pool, "pool_rank": rank, "per_match": self._per_match[entry]}

    def _add_pool(self, table: list[Group]) -> None:
        """A whole pool divides by one number, so that missing a round is no advantage."""
        crosstable = self.crosstable
        ranks = {entry: rank for rank, entry in ranked(table)}
        counts = [self._matches(entry) for entry in ranks if entry not in crosstable.annulled]
        matches = max([1, *counts])
        self._pool_ranks |= ranks
        self._per_match |= {e: crosstable.exact(crosstable.points[e]) / matches for e in ranks}

    def _matches(self, entry: EntryId) -> int:
        results = (cell[1] for cell in self.crosstable.cells[entry])
        return sum(r.status is not Status.WAITING and r.bye != ByeKind.REST for r in results)
