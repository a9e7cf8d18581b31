"""The search for a Swiss round at tables of five to ten.

Single swaps are not enough here, as nearly every one makes a repeat meeting. So the repeats are
removed first, and then scores are brought together by exchanging whole chains of players.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from tournaments.rules.results import EntryId
from tournaments.rules.seating.colouring import parted
from tournaments.rules.seating.fewest_clashes import ClashSearch
from tournaments.rules.seating.field import Field
from tournaments.rules.seating.table_costs import TableCosts

# Work is counted, never timed, so that a seed gives the same seating on any machine.
_CLASH_WORK = 600_000  # each of these is for up to 1,000 players, and grows beyond that
_SCORE_WORK = 150_000
_CHOICE = 300  # how many players to consider for each seat when first filling the tables
_NEAR = 10  # tables either side with which to exchange players for closer scores


class _Sums(NamedTuple):
    """Totals over some players, from which their table's cost follows without a loop."""

    players: int
    scores: int
    squares: int
    smaller: int


class _Chain(NamedTuple):
    """Players of two tables who can change over together without making a new clash."""

    players: list[int]
    flow: _Sums  # what the first table would lose to the second


class LargeTableSearch(TableCosts):
    def __init__(self, field: Field, players: Sequence[EntryId], sizes: Sequence[int]) -> None:
        super().__init__(field, players, sizes)
        ranks = {player: rank for rank, player in enumerate(players)}
        self.earlier = [
            [[ranks[p] for p in table if p in ranks] for table in field.history.tables_of(ago)]
            for ago in (1, 2)
        ]
        self.has_clubs = any(self.clubs)
        self.scale = max(1, len(players) // 1_000)
        self.work = min(_SCORE_WORK * self.scale, 3 * len(players) ** 3)

    def search(self, random: Random) -> list[list[int]]:
        tables = sorted(self._fewest_clashes(random), key=lambda table: sum(table) / len(table))
        count = len(tables)
        pairs = [(at, at + gap) for gap in range(1, _NEAR + 1) for at in range(count - gap)]
        self._improve(tables, pairs)
        while pairs and self.work > 0:
            trial, pair = list(tables), random.choice(pairs)
            self._disturb(trial, *pair, random)
            # The disturbed pair comes last, or the first exchange would undo the disturbance.
            self._improve(trial, [*(p for p in self._pairs_with(*pair) if p != pair), pair])
            changed = [at for at in range(count) if trial[at] is not tables[at]]
            self.work -= count + sum(len(tables[at]) ** 2 for at in changed) // 2
            if sum(self.cost(trial[at]) - self.cost(tables[at]) for at in changed) <= 0:
                tables = trial
        return tables

    def _fewest_clashes(self, random: Random) -> list[list[int]]:
        tables = self.first_fill(_CHOICE)
        if len(tables) == 1 or not any(map(self.has_clash, tables)):
            return tables
        work = _CLASH_WORK * self.scale
        if len(tables) > 2 * self.sizes[0]:
            return ClashSearch(self, tables).run(random, work)[1]
        least, tables = ClashSearch(self, tables).run(random, work // 20)
        if not least:
            return tables
        coloured = ClashSearch(self, parted(len(self.scores), len(tables), self.earlier))
        search = coloured if coloured.total < least else ClashSearch(self, tables)
        return search.run(random, work)[1]

    def _improve(self, tables: list[list[int]], pairs: Sequence[tuple[int, int]]) -> None:
        """Make the best exchange between each pair of tables, until none helps."""
        queue, pending = deque(pairs), set(pairs)
        while queue and self.work > 0:
            one, other = pair = queue.popleft()
            pending.remove(pair)
            if movers := self._best_exchange(tables[one], tables[other]):
                tables[one], tables[other] = _exchanged(tables[one], tables[other], movers)
                again = [pair for pair in self._pairs_with(one, other) if pair not in pending]
                queue += again
                pending.update(again)

    def _pairs_with(self, *tables: int) -> list[tuple[int, int]]:
        near = {
            (min(table, other), max(table, other))
            for table in tables
            for other in range(max(0, table - _NEAR), min(len(self.sizes), table + _NEAR + 1))
            if other != table
        }
        return sorted(near)

    def _disturb(self, tables: list[list[int]], one: int, other: int, random: Random) -> None:
        a, b = tables[one], tables[other]
        options = [movers for movers, _flow in self._exchanges(a, b)]
        options.append([random.choice(a), random.choice(b)])
        tables[one], tables[other] = _exchanged(a, b, random.choice(options))

    def _best_exchange(self, a: list[int], b: list[int]) -> list[int]:
        """The players who should change tables. Empty if no exchange helps."""
        self.work -= 8
        clashing = self.has_clash(a) or self.has_clash(b)
        if not (clashing or self.has_clubs or self._overlap(a, b)):
            return []
        sums = self._sums(a), self._sums(b)
        now = self._cost_after(*sums, (0, 0, 0, 0))
        options = [(0, movers, flow) for movers, flow in self._exchanges(a, b)]
        if clashing:
            options += self._swaps(a, b)
        self.work -= len(options)
        least, best = 0, []
        for clashes, movers, flow in options:
            change = clashes + self._cost_after(*sums, flow) - now
            if change == least == 0 and self.has_clubs:
                self.work -= 4
                change = sum(map(self._clubmates, _exchanged(a, b, movers)))
                change -= self._clubmates(a) + self._clubmates(b)
            if change < least:
                least, best = change, movers
        return best

    def _overlap(self, a: Sequence[int], b: Sequence[int]) -> bool:
        """Whether an exchange could bring scores together, or change who has a smaller table."""
        scores = self.scores  # best first
        return len(a) != len(b) or (
            scores[min(a)] > scores[max(b)] and scores[min(b)] > scores[max(a)]
        )

    def _exchanges(
        self, a: Sequence[int], b: Sequence[int]
    ) -> Iterator[tuple[list[int], Sequence[int]]]:
        """One chain or two, such that the tables keep their sizes or trade them."""
        self.work -= 2 * (len(a) + len(b))
        chains, allowed = list(self._chains(a, b)), (0, len(a) - len(b))
        if len(chains) == 1:
            return
        yield from (chain for chain in chains if chain.flow.players in allowed)
        # Of chains with the same effect, one will do.
        unlike = chains if self.has_clubs else {chain.flow: chain for chain in chains}.values()
        for (some, x), (more, y) in combinations(unlike, 2):
            if x[0] + y[0] in allowed:
                yield some + more, (x[0] + y[0], x[1] + y[1], x[2] + y[2], x[3] + y[3])

    def _chains(self, a: Sequence[int], b: Sequence[int]) -> Iterator[_Chain]:
        """Kempe chains: whoever moves takes along those at the other table who clash with them."""
        first, left = set(a), (list(b), list(a))
        while left[0] or left[1]:
            chain = [(left[0] or left[1]).pop()]
            count = scores = squares = smaller = 0
            for player in chain:
                sign = 1 if player in first else -1
                score, clashes, facing = self.scores[player], self.clashes[player], left[sign < 0]
                count += sign
                scores += sign * score
                squares += sign * score * score
                smaller += sign * self.smaller[player]
                for other in [other for other in facing if other in clashes]:
                    facing.remove(other)
                    chain.append(other)
            yield _Chain(chain, _Sums(count, scores, squares, smaller))

    def _swaps(
        self, a: Sequence[int], b: Sequence[int]
    ) -> Iterator[tuple[int, list[int], Sequence[int]]]:
        """Swaps of two players that leave the clashes no worse, each with its change to them."""
        self.work -= len(a) * len(b)
        moving = {}
        for home, away in ((a, b), (b, a)):
            for player in home:
                cost = self.clashes[player].get
                moving[player] = sum([cost(p, 0) for p in away]) - sum([cost(p, 0) for p in home])
        for one in a:
            for other in b:
                change = moving[one] + moving[other] - 2 * self.clashes[one].get(other, 0)
                if change <= 0:
                    x, y = self.scores[one], self.scores[other]
                    smaller = self.smaller[one] - self.smaller[other]
                    yield change, [one, other], (0, x - y, x * x - y * y, smaller)

    def _sums(self, table: Sequence[int]) -> _Sums:
        scores = [self.scores[player] for player in table]
        smaller = sum([self.smaller[player] for player in table])
        return _Sums(len(table), sum(scores), sum([score * score for score in scores]), smaller)

    def _cost_after(self, a: _Sums, b: _Sums, flow: Sequence[int]) -> int:
        """Both tables' cost in score gaps and smaller seats, once `flow` has gone from a to b."""
        players, scores, squares, smaller = flow
        at_a, at_b, full = a[0] - players, b[0] + players, self.sizes[0]
        # The squared gaps of all pairs add up to n Σx² − (Σx)².
        gaps = at_a * (a[2] - squares) - (a[1] - scores) ** 2
        gaps += at_b * (b[2] + squares) - (b[1] + scores) ** 2
        return self.gap * gaps + (at_a < full) * (a[3] - smaller) + (at_b < full) * (b[3] + smaller)

    def _clubmates(self, table: Sequence[int]) -> int:
        clubs = [self.clubs[player] for player in table if self.clubs[player]]
        return (sum(map(clubs.count, clubs)) - len(clubs)) // 2


def _exchanged(a: list[int], b: list[int], movers: Sequence[int]) -> tuple[list[int], list[int]]:
    return (
        [p for p in a if p not in movers] + [p for p in b if p in movers],
        [p for p in b if p not in movers] + [p for p in a if p in movers],
    )
