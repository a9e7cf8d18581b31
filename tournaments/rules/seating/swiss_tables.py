"""A Swiss round for three or four players a table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, combinations
from random import Random

from tournaments.rules.results import EntryId, StageResults
from tournaments.rules.seating.field import Field
from tournaments.rules.seating.plan import Seating, Table
from tournaments.rules.seating.reasons import Reasons
from tournaments.rules.seating.sizes import table_sizes

_EXACT = 13  # up to this many players, every way of filling the tables is tried
_NEAR = 4  # tables either side with which to swap seats for closer scores
_FAR = 40  # tables either side with which to swap seats to end a repeat meeting
_CHOICE = 24  # how many players to consider for each seat when first filling the tables
_MAX_SWAPS = 150_000


def seat(stage: StageResults, field: Field) -> Seating:
    sizes = table_sizes(len(field.players), stage.table_size)
    random = Random(f"{field.lineup.seed} {stage.rounds_seated}")
    # Shuffle each score group, or the top seeds would all share the first table.
    drawn = sorted(field.players, key=lambda player: (-field.score[player], random.random()))
    waiting, their_sizes = _delayed_tables(field, drawn, sizes)
    free_sizes = sorted((Counter(sizes) - Counter(their_sizes)).elements(), reverse=True)
    rank = {player: rank for rank, player in enumerate(drawn)}
    tables = [
        *_fill_tables(field, [p for p in drawn if p not in waiting], free_sizes, random),
        *_fill_tables(field, [p for p in drawn if p in waiting], their_sizes, random),
    ]
    tables.sort(key=lambda t: (-sum(field.score[p] for p in t) * 12 // len(t), rank[t[0]]))
    reasons = Reasons(field)
    return Seating(
        [
            Table(
                field.history.in_seat_order(players),
                reasons.for_table(players, smaller=len(players) < sizes[0]),
            )
            for players in tables
        ]
    )


def _delayed_tables(
    field: Field, players: Sequence[EntryId], sizes: Sequence[int]
) -> tuple[set[EntryId], list[int]]:
    """The players and sizes of the fewest tables that hold everyone who is still playing."""
    busy = field.lineup.busy.intersection(players)
    if not busy:
        return set(), []
    count = next(count for count, seats in enumerate(accumulate(sizes), 1) if seats >= len(busy))
    # Smaller tables where they will do, so that the fewest others wait with them.
    choices = (sizes[at : at + count] for at in range(len(sizes) - count, -1, -1))
    chosen = next(choice for choice in choices if sum(choice) >= len(busy))
    mean = sum(field.score[player] for player in busy) / len(busy)

    def cost(player: EntryId) -> tuple[int, int, float]:
        met, apart = field.history.met[player], field.apart.get(player, set())
        return (
            sum(other in busy for other in met),
            len(apart & busy),
            abs(field.score[player] - mean),
        )

    others = sorted((player for player in players if player not in busy), key=cost)
    return {*busy, *others[: sum(chosen) - len(busy)]}, list(chosen)


def _fill_tables(
    field: Field, players: Sequence[EntryId], sizes: Sequence[int], random: Random
) -> list[list[EntryId]]:
    """Tables of these sizes, each with its best placed player first."""
    if not players:
        return []
    search = _TableSearch(field, players, sizes)
    tables = search.best() if len(players) <= _EXACT else search.search(random)
    return [[players[rank] for rank in sorted(table)] for table in tables]


class _TableSearch:
    """Players are numbered by rank in the draw. Each rule outweighs all the less important ones."""

    def __init__(self, field: Field, players: Sequence[EntryId], sizes: Sequence[int]) -> None:
        history = field.history
        ranks = {player: rank for rank, player in enumerate(players)}
        self.sizes = sizes
        self.scores = [field.score[player] for player in players]
        self.clubs = [field.lineup.clubs.get(player) for player in players]
        pairs = 2 * len(players)
        self.gap = pairs
        smaller = self.gap * pairs * (self.scores[0] ** 2 + 1)
        in_turn = sorted(players, key=lambda p: (history.smaller_tables[p], -field.rank[p]))
        self.turn = [ranks[player] for player in in_turn]
        self.smaller = [0] * len(players)
        for place, rank in enumerate(self.turn):
            had = history.smaller_tables[players[rank]]
            self.smaller[rank] = smaller * (place + had * 10 * len(players))
        broken = 10 * (max(self.smaller) + smaller)  # at most nine sit at smaller tables
        self.clashes: list[dict[int, int]] = []
        for player in players:
            clashes = {
                ranks[other]: broken * pairs**times
                for other, times in Counter(history.met[player]).items()
                if other in ranks
            }
            for other in field.apart.get(player, ()):
                if other in ranks:
                    clashes[ranks[other]] = clashes.get(ranks[other], 0) + broken
            self.clashes.append(clashes)
        self.swaps = 0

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

    def best(self) -> list[list[int]]:
        cost = cache(self.cost)

        @cache
        def fill(left: tuple[int, ...], sizes: tuple[int, ...]) -> tuple[int, list[list[int]]]:
            if not left:
                return 0, []
            options = []
            for size in sorted(set(sizes), reverse=True):
                at = sizes.index(size)
                for others in combinations(left[1:], size - 1):
                    table = (left[0], *others)
                    rest = tuple([p for p in left if p not in table])
                    total, tables = fill(rest, sizes[:at] + sizes[at + 1 :])
                    options.append((total + cost(table), [list(table), *tables]))
            return min(options)

        return fill(tuple(range(len(self.scores))), tuple(self.sizes))[1]

    def search(self, random: Random) -> list[list[int]]:
        """Fill the tables from the top, make the swaps that help, then retry from random swaps."""
        tables = self._first_fill()
        self._improve(tables, set(range(len(tables))))
        self.swaps = 0
        while self.swaps < _MAX_SWAPS:
            clashing = [i for i, table in enumerate(tables) if self._clash(table)]
            if not clashing and self.swaps > _MAX_SWAPS // 8:
                break
            self.swaps += len(tables) + 16
            one = random.choice(clashing or range(len(tables)))
            other = random.choice(list(self._neighbours(one, _NEAR)))
            trial = list(tables)
            a, b = trial[one], trial[other] = list(tables[one]), list(tables[other])
            for _ in range(random.randint(1, 2)):
                i, j = random.randrange(len(a)), random.randrange(len(b))
                a[i], b[j] = b[j], a[i]
            self._improve(trial, {one, other})
            changed = [i for i, table in enumerate(trial) if table is not tables[i]]
            if sum(self.cost(trial[i]) - self.cost(tables[i]) for i in changed) <= 0:
                tables = trial
        return tables

    def _first_fill(self) -> list[list[int]]:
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
                    table.append(ranks.pop(self._next_seat(table, ranks)))
                tables.append(table)
        return sorted(tables, key=lambda table: sum(table) / len(table))

    def _next_seat(self, table: Sequence[int], waiting: Sequence[int]) -> int:
        """Return the negative index of the last waiting player with no clash at this table."""
        for back in range(1, min(len(waiting), _CHOICE) + 1):
            if self.clashes[waiting[-back]].keys().isdisjoint(table):
                return -back
        return -1

    def _improve(self, tables: list[list[int]], pending: set[int]) -> None:
        """Make the best swap for each pending table, until no swap helps."""
        queue = sorted(pending, reverse=True)
        while queue:
            one = queue.pop()
            pending.discard(one)
            table = tables[one]
            if not self.cost(table):
                continue
            reach = _FAR if self._clash(table) else _NEAR
            gain, other, i, j = max(
                self._best_swap(table, tables[other], other)
                for other in self._neighbours(one, reach)
            )
            if gain > 0:
                a, b = tables[one], tables[other] = list(table), list(tables[other])
                a[i], b[j] = b[j], a[i]
                queue += [index for index in (other, one) if index not in pending]
                pending.update((one, other))

    def _best_swap(self, a: list[int], b: list[int], label: int) -> tuple[int, int, int, int]:
        self.swaps += len(a) * len(b)
        cost = self.seat_cost
        rests = [b[:j] + b[j + 1 :] for j in range(len(b))]
        now = [cost(player, rest) for player, rest in zip(b, rests, strict=True)]
        best = (0, label, 0, 0)
        for i, player in enumerate(a):
            mates = a[:i] + a[i + 1 :]
            here = cost(player, mates)
            for j, other in enumerate(b):
                gain = here + now[j] - cost(other, mates)
                if gain > best[0] and (gain := gain - cost(player, rests[j])) > best[0]:
                    best = (gain, label, i, j)
        return best

    def _neighbours(self, table: int, reach: int) -> Iterator[int]:
        near = range(max(0, table - reach), min(len(self.sizes), table + reach + 1))
        return (other for other in near if other != table)

    def _clash(self, table: Sequence[int]) -> bool:
        return any(other in self.clashes[one] for one, other in combinations(table, 2))
