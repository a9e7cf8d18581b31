"""Choosing a small field's pairs so that the rounds still to come need no rematch."""

from collections.abc import Iterator, Sequence
from itertools import islice

Pairs = Sequence[tuple[int, int]]
Graph = tuple[int, ...]  # for each player, a bit for everyone whom they may still meet

_STEPS = 300_000
_STEPS_PER_TRY = 20_000
_CANDIDATES = 11_000  # twelve players can be paired in 10,395 ways


class _OutOfSteps(Exception):
    pass


def look_ahead(count: int, costs: dict[tuple[int, int], int], best: Pairs, rounds: int) -> Pairs:
    """Return the cheapest pairs in `costs` that allow `rounds` more rounds without a rematch.

    If there are none, return those that allow the most. `best` is the cheapest pairing of all.
    """
    if any(pair not in costs for pair in best):
        return best
    graph = _toggled((0,) * count, list(costs))
    rounds = min(rounds, min(others.bit_count() for others in graph) - 1)
    if _Search().leaves_open(graph, best, rounds):
        return best
    candidates = sorted(
        islice(_pairings(graph, (1 << count) - 1), _CANDIDATES),
        key=lambda pairs: sum([costs[pair] for pair in pairs]),
    )
    for ahead in range(rounds, 0, -1):
        search = _Search()
        for pairs in (best, *candidates):
            if search.leaves_open(graph, pairs, ahead):
                return pairs
            if search.steps > _STEPS:
                break
    return best


class _Search:
    """Backtracking, limited by steps rather than time, so that the result is repeatable."""

    def __init__(self) -> None:
        self.steps = 0
        self._limit = 0
        self._dead_ends: set[tuple[Graph, int]] = set()

    def leaves_open(self, graph: Graph, pairs: Pairs, rounds: int) -> bool:
        self._limit = self.steps + _STEPS_PER_TRY
        try:
            return self._playable(_toggled(graph, pairs), rounds)
        except _OutOfSteps:
            return False

    def _playable(self, graph: Graph, rounds: int) -> bool:
        if rounds <= 0:
            return True
        if (graph, rounds) in self._dead_ends:
            return False
        self.steps += len(graph)
        if self.steps > self._limit:
            raise _OutOfSteps
        player = min(range(len(graph)), key=lambda one: graph[one].bit_count())
        if _enough_opponents(graph, rounds) and not _has_odd_component(graph):
            # Rounds can be played in any order: this pair meets in the next one, or never.
            pair = (player, _lowest(graph[player]))
            rest = (1 << len(graph)) - 1 ^ 1 << pair[0] ^ 1 << pair[1]
            without = _toggled(graph, [pair])
            for pairs in _pairings(graph, rest):
                if self._playable(_toggled(without, pairs), rounds - 1):
                    return True
            if self._playable(without, rounds):
                return True
        self._dead_ends.add((graph, rounds))
        return False


def _pairings(graph: Graph, unpaired: int) -> Iterator[Pairs]:
    if not unpaired:
        yield ()
        return
    player = _lowest(unpaired)
    unpaired ^= 1 << player
    choices = graph[player] & unpaired
    while choices:
        other = _lowest(choices)
        choices ^= 1 << other
        for pairs in _pairings(graph, unpaired ^ 1 << other):
            yield ((player, other), *pairs)


def _enough_opponents(graph: Graph, rounds: int) -> bool:
    """A player with no spare opponent must meet them all, and each has only `rounds` rounds."""
    counts = [others.bit_count() for others in graph]
    tight = sum(1 << player for player, count in enumerate(counts) if count == rounds)
    return min(counts) >= rounds and all((others & tight).bit_count() <= rounds for others in graph)


def _has_odd_component(graph: Graph) -> bool:
    """Whether an odd number of players can meet only each other."""
    unseen = (1 << len(graph)) - 1
    while unseen:
        size, frontier = 0, unseen & -unseen
        while frontier:
            player = _lowest(frontier)
            unseen ^= 1 << player
            frontier = (frontier | graph[player]) & unseen
            size += 1
        if size % 2:
            return True
    return False


def _toggled(graph: Graph, pairs: Pairs) -> Graph:
    changed = list(graph)
    for one, other in pairs:
        changed[one] ^= 1 << other
        changed[other] ^= 1 << one
    return tuple(changed)


def _lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1
