"""A search for the fewest rounds at tables of three or more in which everyone meets."""

from collections.abc import Mapping
from itertools import combinations
from random import Random

from tournaments.rules.seating.sizes import table_sizes

MOST_SEARCHED = 40  # in a larger field a search would be too slow for a page view
_STEPS = 400  # tried with each number of rounds before another is added


def cover(
    players: int, size: int, met: Mapping[tuple[int, int], int], times: int, most: int | None = None
) -> list[list[tuple[int, ...]]]:
    """Rounds in which everyone plays, after which every pair has met `times` times or more.

    Empty if no way was found in `most` rounds.
    """
    search = _Search(players, size, met, times)
    sizes = table_sizes(players, size)
    owed = [sum(max(0, times - n) for n in row) - times for row in search.met]
    a_round = sum(n * (n - 1) for n in sizes)
    for _ in range(max(-(-sum(owed) // a_round), -(-max(owed) // (size - 1)))):
        search.add_round()
    while not search.run():
        if most is not None and len(search.rounds) >= most:
            return []
        search.add_round()
    return [sorted(tuple(sorted(table)) for table in tables) for tables in search.rounds]


class _Search:
    """Tabu search: bring together a pair who have not met, by the swap that costs the least."""

    def __init__(
        self, players: int, size: int, met: Mapping[tuple[int, int], int], times: int
    ) -> None:
        self.random = Random(players)
        self.sizes = table_sizes(players, size)
        self.times = times
        self.met = [[0] * players for _ in range(players)]
        self.unmet = dict.fromkeys(combinations(range(players), 2))
        for (one, other), meetings in met.items():
            self._meet(one, other, meetings)
        self.rounds: list[list[list[int]]] = []
        self.table_of: list[dict[int, list[int]]] = []

    def add_round(self) -> None:
        waiting = list(range(len(self.met)))
        self.random.shuffle(waiting)
        tables = []
        for size in self.sizes:
            table: list[int] = []
            for _ in range(size):
                player = min(waiting, key=lambda p: sum([self.met[p][q] for q in table]))
                waiting.remove(player)
                for other in table:
                    self._meet(player, other, 1)
                table.append(player)
            tables.append(table)
        self.rounds.append(tables)
        self.table_of.append({player: table for table in tables for player in table})

    def run(self) -> bool:
        tabu: dict[tuple[int, int], int] = {}
        for step in range(_STEPS):
            if not self.unmet:
                break
            pair = self.random.choice(list(self.unmet))
            swaps = [
                (self._loss(table_of, guest, neighbour), self.random.random(), n, guest, neighbour)
                for n, table_of in enumerate(self.table_of)
                for guest, host in (pair, pair[::-1])
                if tabu.get((n, guest), 0) <= step and table_of[guest] is not table_of[host]
                for neighbour in table_of[host]
                if neighbour != host and tabu.get((n, neighbour), 0) <= step
            ]
            if swaps:
                *_, n, one, other = min(swaps)
                self._swap(self.table_of[n], one, other)
                tabu[n, one] = tabu[n, other] = step + self.random.randint(2, 5)
        return not self.unmet

    def _loss(self, table_of: dict[int, list[int]], one: int, other: int) -> int:
        """How many more meetings would be owed if these two swapped seats."""
        loss, times = 0, self.times
        for out, into in ((one, other), (other, one)):
            leaving, coming = self.met[out], self.met[into]
            for mate in table_of[out]:
                if mate != out:
                    loss += (leaving[mate] <= times) - (coming[mate] < times)
        return loss

    def _swap(self, table_of: dict[int, list[int]], one: int, other: int) -> None:
        for out, into in ((one, other), (other, one)):
            table = table_of[out]
            table.remove(out)
            for mate in table:
                self._meet(out, mate, -1)
                self._meet(into, mate, 1)
            table.append(into)
        table_of[one], table_of[other] = table_of[other], table_of[one]

    def _meet(self, one: int, other: int, change: int) -> None:
        self.met[one][other] = self.met[other][one] = self.met[one][other] + change
        pair = (one, other) if one < other else (other, one)
        if self.met[one][other] < self.times:
            self.unmet[pair] = None
        else:
            self.unmet.pop(pair, None)
