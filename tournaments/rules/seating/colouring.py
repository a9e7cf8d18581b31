"""Tables that part everyone who met in the last two rounds, if there are enough tables.

Each player is an edge between their tables in those rounds, and each new table is a colour. By
Kőnig's theorem, such a graph needs only as many colours as its largest table had players. A search
by swaps seldom finds this when there is no room to spare, as with 49 players at tables of seven.
"""

from collections import defaultdict
from collections.abc import Sequence

Group = tuple[int, int]  # one of the two rounds, and a number for a table in it


def parted(players: int, count: int, rounds: Sequence[Sequence[Sequence[int]]]) -> list[list[int]]:
    """`count` tables of even size for `range(players)`, given the tables of two earlier rounds."""
    groups = [[(side, player) for side in (0, 1)] for player in range(players)]
    for side, tables in enumerate(rounds):
        for table in tables:
            # A table with more players than there are colours is parted as evenly as it can be.
            for at, player in enumerate(table):
                groups[player][side] = side, table[at - at % count]
    colouring = _Colouring(groups, count)
    for player in range(players):
        colouring.add(player)
    return colouring.evened()


class _Colouring:
    def __init__(self, groups: Sequence[Sequence[Group]], count: int) -> None:
        self.groups = groups
        self.tables: list[list[int]] = [[] for _ in range(count)]
        self.seated: defaultdict[Group, dict[int, int]] = defaultdict(dict)  # by the new table

    def add(self, player: int) -> None:
        one, other = self.groups[player]
        emptiest = sorted(range(len(self.tables)), key=lambda table: len(self.tables[table]))
        table = next(table for table in emptiest if table not in self.seated[one])
        if table in self.seated[other]:
            free = next(table for table in emptiest if table not in self.seated[other])
            self._exchange(self._path(other, table, free), table, free)
        self._seat(player, table)

    def evened(self) -> list[list[int]]:
        while True:
            order = sorted(range(len(self.tables)), key=lambda table: len(self.tables[table]))
            small, large = order[0], order[-1]
            if len(self.tables[large]) - len(self.tables[small]) < 2:
                return self.tables
            paths = (
                self._path(group, large, small)
                for player in self.tables[large]
                for group in self.groups[player]
                if small not in self.seated[group]
            )
            self._exchange(next(path for path in paths if len(path) % 2), large, small)

    def _path(self, group: Group, table: int, other: int) -> list[int]:
        """The players, from these two tables in turn, who must change over if the first does."""
        path = []
        while table in self.seated[group]:
            path.append(self.seated[group][table])
            group = self.groups[path[-1]][1 - group[0]]
            table, other = other, table
        return path

    def _exchange(self, path: Sequence[int], *tables: int) -> None:
        for step, player in enumerate(path):
            self.tables[tables[step % 2]].remove(player)
            for group in self.groups[player]:
                del self.seated[group][tables[step % 2]]
        for step, player in enumerate(path):
            self._seat(player, tables[1 - step % 2])

    def _seat(self, player: int, table: int) -> None:
        self.tables[table].append(player)
        for group in self.groups[player]:
            self.seated[group][table] = player
