"""A Swiss round for three or more players a table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate, combinations
from random import Random

from tournaments.rules.results import EntryId, StageResults
from tournaments.rules.seating.field import Field
from tournaments.rules.seating.large_tables import LargeTableSearch
from tournaments.rules.seating.plan import Seating, Table
from tournaments.rules.seating.reasons import Reasons
from tournaments.rules.seating.sizes import LARGEST_SMALL_TABLE, table_sizes
from tournaments.rules.seating.table_costs import TableCosts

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
    tables.sort(key=lambda t: (-Fraction(sum(field.score[p] for p in t), len(t)), rank[t[0]]))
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
    if len(players) <= _EXACT:
        tables = _TableSearch(field, players, sizes).best()
    elif sizes[0] <= LARGEST_SMALL_TABLE:
        tables = _TableSearch(field, players, sizes).search(random)
    else:
        tables = LargeTableSearch(field, players, sizes).search(random)
    return [[players[rank] for rank in sorted(table)] for table in tables]


class _TableSearch(TableCosts):
    """The best tables for a small field, and a search for tables of up to four in any other."""

    swaps = 0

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
        tables = self.first_fill(_CHOICE)
        self._improve(tables, set(range(len(tables))))
        self.swaps = 0
        while self.swaps < _MAX_SWAPS:
            clashing = [i for i, table in enumerate(tables) if self.has_clash(table)]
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

    def _improve(self, tables: list[list[int]], pending: set[int]) -> None:
        """Make the best swap for each pending table, until no swap helps."""
        queue = sorted(pending, reverse=True)
        while queue:
            one = queue.pop()
            pending.discard(one)
            table = tables[one]
            if not self.cost(table):
                continue
            reach = _FAR if self.has_clash(table) else _NEAR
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
