"""A tabu search for the large tables with the fewest repeat meetings."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from tournaments.rules.seating.table_costs import TableCosts

_REACH = 30  # tables either side with which to swap seats
_TRIED = 3  # players with a clash whose swaps are compared at each step
_PATIENCE = 4  # steps without progress before giving up, as a multiple of players times tables

Swap = tuple[int, int]


class ClashSearch:
    """Swaps a player who has a clash, even if that makes things worse for a while."""

    def __init__(self, costs: TableCosts, tables: Sequence[Sequence[int]]) -> None:
        self.costs = costs
        self.tables = [list(table) for table in tables]
        self.table_of = [0] * len(costs.scores)
        # What each player's clashes would cost at each table.
        self.loads: list[defaultdict[int, int]] = [defaultdict(int) for _ in tables]
        for index, (table, load) in enumerate(zip(tables, self.loads, strict=True)):
            for player in table:
                self.table_of[player] = index
                for other, cost in costs.clashes[player].items():
                    load[other] += cost
        self.own = [self.loads[table][player] for player, table in enumerate(self.table_of)]
        self.clashing = {player: None for player, cost in enumerate(self.own) if cost}
        self.total = sum(self.own) // 2

    def run(self, random: Random, work: int) -> tuple[int, list[list[int]]]:
        """The least cost of clashes found in about `work` comparisons, and its tables."""
        least, best = self.total, list(self.tables)
        patience = _PATIENCE * len(self.own) * len(self.tables)
        within_reach = min(len(self.tables), 2 * _REACH) * len(best[0])
        rested = [0] * len(self.own)  # the step from which each player may move again
        step = progress = 0
        while self.total and work > 0 and step - progress < patience:
            step += 1
            movers = [player for player in self.clashing if rested[player] <= step]
            movers = random.sample(movers, min(len(movers), _TRIED))
            change, swaps = self._best_swaps(movers, rested, step)
            work -= len(movers) * within_reach + len(self.clashing) // 4 + 50
            if not swaps:
                continue
            if change < 0 and self.total == least:
                work -= 4 * len(swaps)
                one, other = min(swaps, key=self._upset)
            else:
                one, other = random.choice(swaps)
            work -= 2 * len(self.costs.clashes[one])
            self._swap(one, other)
            self.total += change
            rested[one], rested[other] = step + random.randint(2, 4), step + random.randint(1, 3)
            if self.total < least:
                least, best, progress = self.total, list(self.tables), step
        return least, best

    def _best_swaps(
        self, movers: Sequence[int], rested: Sequence[int], step: int
    ) -> tuple[int, list[Swap]]:
        own, least, swaps = self.own, 0, list[Swap]()
        for player in movers:
            home, clashes = self.table_of[player], self.costs.clashes[player]
            here = self.loads[home]
            for table in range(max(0, home - _REACH), min(len(self.tables), home + _REACH + 1)):
                if table == home:
                    continue
                moving = self.loads[table][player] - own[player]
                for other in self.tables[table]:
                    change = moving + here[other] - own[other]
                    if other in clashes:
                        change -= 2 * clashes[other]
                    if (change <= least or not swaps) and rested[other] <= step:
                        if change != least:
                            least, swaps = change, []
                        swaps.append((player, other))
        return least, swaps

    def _upset(self, swap: Swap) -> tuple[bool, int]:
        """Roughly how much a swap harms the less important rules."""
        one, other = swap
        sizes = [len(self.tables[self.table_of[player]]) for player in swap]
        return sizes[0] != sizes[1], abs(self.costs.scores[one] - self.costs.scores[other])

    def _swap(self, one: int, other: int) -> None:
        a, b = self.table_of[one], self.table_of[other]
        for player, replacement, source, target in ((one, other, a, b), (other, one, b, a)):
            # A new list, since the best tables so far share the old one.
            self.tables[source] = [replacement if p == player else p for p in self.tables[source]]
            self.table_of[player] = target
            left, joined = self.loads[source], self.loads[target]
            for rival, cost in self.costs.clashes[player].items():
                left[rival] -= cost
                joined[rival] += cost
        for table in (a, b):
            for player in self.tables[table]:
                self.own[player] = self.loads[table][player]
                if self.own[player]:
                    self.clashing[player] = None
                else:
                    self.clashing.pop(player, None)
