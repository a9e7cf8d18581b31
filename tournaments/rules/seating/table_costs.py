"""What is wrong with a Swiss table of three or more, as one number."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations

from tournaments.rules.results import EntryId
from tournaments.rules.seating.field import Field


class TableCosts:
    """Players are numbered by rank in the draw. Each rule outweighs all the less important ones."""

    def __init__(self, field: Field, players: Sequence[EntryId], sizes: Sequence[int]) -> None:
        history = field.history
        ranks = {player: rank for rank, player in enumerate(players)}
        self.sizes = sizes
        self.scores = [field.score[player] for player in players]
        self.clubs = [field.lineup.clubs.get(player) for player in players]
        pairs = max(2, sizes[0] // 2) * len(players)  # more than the pairs who meet in a round
        self.gap = pairs
        smaller = self.gap * pairs * (self.scores[0] ** 2 + 1)
        in_turn = sorted(players, key=lambda p: (history.smaller_tables[p], -field.rank[p]))
        self.turn = [ranks[player] for player in in_turn]
        self.smaller = [0] * len(players)
        for place, rank in enumerate(self.turn):
            had = history.smaller_tables[players[rank]]
            self.smaller[rank] = smaller * (place + had * 10 * len(players))
        at_smaller = sum(size for size in sizes if size < sizes[0])
        broken = max(10, at_smaller + 1) * (max(self.smaller) + smaller)
        # A clash is a repeat meeting, or a meeting of two who are to be kept apart.
        self.clashes: list[dict[int, int]] = []
        repeat = cache(lambda times: broken * pairs**times)
        for player in players:
            clashes = {
                ranks[other]: repeat(times)
                for other, times in Counter(history.met[player]).items()
                if other in ranks
            }
            for other in field.apart.get(player, ()):
                if other in ranks:
                    clashes[ranks[other]] = clashes.get(ranks[other], 0) + broken
            self.clashes.append(clashes)

    def seat_cost(self, player: int, others: Sequence[int]) -> int:
        """What `player` adds to a table whose other seats are taken by `others`."""
        clashes, scores, club = self.clashes[player], self.scores, self.clubs[player]
        score = scores[player]
        cost = self.smaller[player] if len(others) + 1 < self.sizes[0] else 0
        for other in others:
            cost += clashes.get(other, 0) + self.gap * (score - scores[other]) ** 2
            if club and club == self.clubs[other]:
                cost += 1
        return cost

    def cost(self, table: Sequence[int]) -> int:
        # Each pair is counted from both sides, so the smaller table is counted twice as well.
        extra = sum(self.smaller[p] for p in table) if len(table) < self.sizes[0] else 0
        return extra + sum(self.seat_cost(p, [q for q in table if q != p]) for p in table)

    def has_clash(self, table: Sequence[int]) -> bool:
        return any(other in self.clashes[one] for one, other in combinations(table, 2))

    def first_fill(self, choice: int) -> list[list[int]]:
        """Fill the tables from the top, looking at up to `choice` players for each seat."""
        small = [size for size in self.sizes if size < self.sizes[0]]
        due = set(self.turn[: sum(small)])
        others = [rank for rank in range(len(self.scores)) if rank not in due]
        tables = []
        for ranks, sizes in (
            (others, self.sizes[: len(self.sizes) - len(small)]),
            (sorted(due), small),
        ):
            ranks.reverse()
            for size in sizes:
                table = [ranks.pop()]
                while len(table) < size:
                    table.append(ranks.pop(self._next_seat(table, ranks, choice)))
                tables.append(table)
        return sorted(tables, key=lambda table: sum(table) / len(table))

    def _next_seat(self, table: Sequence[int], waiting: Sequence[int], choice: int) -> int:
        """Return the negative index of the last waiting player with no clash at this table."""
        for back in range(1, min(len(waiting), choice) + 1):
            if self.clashes[waiting[-back]].keys().isdisjoint(table):
                return -back
        return -1
