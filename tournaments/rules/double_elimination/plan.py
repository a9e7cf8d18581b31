"""The boxes of a double elimination, and where each one's winner and loser go."""

from functools import lru_cache
from typing import NamedTuple

from tournaments.rules.results import Side

# What a box sends on. It has a second loser only after a double forfeit.
WINNER, LOSER, SECOND_LOSER = range(3)
# The boxes in which the two who lost by a double forfeit play for one place among the losers.
PLAY_IN = "play-in"

Source = tuple[int, int]  # a node's index, and what it sends on


class Node(NamedTuple):
    bracket: str  # a `Side`, or `PLAY_IN`
    round: int  # within its bracket
    slot: int  # within that round, from the top
    sources: tuple[Source, ...]  # none in the first round
    level: int  # the losers' round that it leads to or is in; going out later ranks higher


@lru_cache(maxsize=16)
def nodes_for(first_round: int) -> tuple[Node, ...]:
    """Every node, each after those that fill it. `first_round` is a power of two.

    A match stores its node's index as its slot, so this order can never change.
    """
    nodes: list[Node] = []

    def add(bracket: str, number: int, level: int, pairs: list[tuple[Source, ...]]) -> list[int]:
        start = len(nodes)
        nodes.extend(Node(bracket, number, at, pair, level) for at, pair in enumerate(pairs))
        return list(range(start, len(nodes)))

    winners = [add(Side.WINNERS, 1, 1, [()] * first_round)]
    while len(winners[-1]) > 1:
        winners.append(add(Side.WINNERS, len(winners) + 1, 2 * len(winners), _paired(winners[-1])))
    drops = [
        add(
            PLAY_IN, number, nodes[boxes[0]].level, [((b, LOSER), (b, SECOND_LOSER)) for b in boxes]
        )
        for number, boxes in enumerate(winners, 1)
    ]
    survivors, number = drops[0], 0
    crossings: list[int] = [0]
    for dropping in drops[1:]:
        survivors = add(Side.LOSERS, number + 1, number + 1, _paired(survivors))
        crossings = [mask // 2 for mask in crossings]
        crossings.append(mask := _crossing(len(dropping), crossings))
        pairs: list[tuple[Source, ...]] = [
            ((dropping[at ^ mask], WINNER), (box, WINNER)) for at, box in enumerate(survivors)
        ]
        survivors, number = add(Side.LOSERS, number + 2, number + 2, pairs), number + 2
    (final,) = add(Side.FINAL, 1, number + 2, _paired([*winners[-1], *survivors]))
    add(Side.FINAL, 2, number + 2, [((final, WINNER), (final, LOSER))])
    return tuple(nodes)


def _paired(boxes: list[int]) -> list[tuple[Source, ...]]:
    return [((a, WINNER), (b, WINNER)) for a, b in zip(boxes[::2], boxes[1::2], strict=True)]


def _crossing(boxes: int, earlier: list[int]) -> int:
    """How to cross a round's losers: the one from box `at` drops to box `at ^ mask`.

    Those whom they have met dropped by the `earlier` masks. The higher the first bit in which two
    masks differ, the more rounds it takes for their boxes to join.
    """

    def distances(mask: int) -> tuple[list[int], int]:
        return sorted((mask ^ other).bit_length() for other in earlier), mask

    return max(range(boxes), key=distances)
