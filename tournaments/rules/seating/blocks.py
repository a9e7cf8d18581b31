"""Pairing a large Swiss field without one matching over all of it.

Most of each large score group is paired directly, where that breaks no rule. The rest are
matched in blocks. Where that gives a bad pair, the pairs around it are matched again.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice, permutations

from tournaments.rules.results import EntryId
from tournaments.rules.seating.pair_costs import Pair, PairCosts

_SMALL_GROUP = 16
_SPARE_PAIRS = 2  # held back at each end of a group, to give the matching a choice of floaters
_REACH = 24  # how far down the other half to look for an opponent
_BLOCK = 44
_WINDOW = 24  # in pairs


def pair_in_blocks(costs: PairCosts) -> list[Pair]:
    field = costs.field
    pairs = [pair for core in costs.cores for pair in _pair_off(costs, core)]
    paired = {player for pair in pairs for player in pair}
    # Halves are interleaved, so that a block that ends inside a group holds some of each.
    left = [
        player
        for group in costs.groups
        for player in sorted(group, key=lambda p: costs.position[p][1])
        if player not in paired
    ]
    blocks = -(-len(left) // _BLOCK)
    for block in range(blocks):
        start, end = (2 * (len(left) // 2 * cut // blocks) for cut in (block, block + 1))
        pairs += costs.best_pairs(left[start:end])
    pairs.sort(key=lambda pair: (-field.score[pair[0]] - field.score[pair[1]], field.rank[pair[0]]))
    _narrow_gaps(costs, pairs)
    _even_first_moves(costs, pairs)
    broken = _broken(costs, pairs)
    while broken:
        for index in broken:
            _repair(costs, pairs, index)
        before, broken = len(broken), _broken(costs, pairs)
        if len(broken) >= before:
            break
    return pairs


def _pair_off(costs: PairCosts, core: Sequence[EntryId]) -> Iterator[Pair]:
    """Top half against bottom half, and those due the first move against those who are not."""
    if len(core) <= _SMALL_GROUP:
        return
    field, half = costs.field, len(core) // 2
    due = set(sorted(core, key=costs.lead)[:half])
    for top_is_due in (True, False):
        top = [player for player in core[:half] if (player in due) == top_is_due]
        bottom = [player for player in core[half:] if (player in due) != top_is_due]
        waiting = deque(bottom[_SPARE_PAIRS:-_SPARE_PAIRS])
        for player in top[_SPARE_PAIRS:-_SPARE_PAIRS]:
            for other in islice(waiting, _REACH):
                if field.may_meet(player, other) and not field.clubmates(player, other):
                    waiting.remove(other)
                    yield player, other
                    break


def _narrow_gaps(costs: PairCosts, pairs: list[Pair]) -> None:
    """Match again around every pair that floats further, or more often, than odd groups require."""
    field = costs.field
    ranked = [field.score[player] for group in costs.groups for player in group]
    needed = set(zip(ranked[::2], ranked[1::2], strict=True))
    seen: set[tuple[int, int]] = set()
    done = 0
    for index in range(len(pairs)):
        one, other = pairs[index]
        scores = field.score[one], field.score[other]
        needless = scores[0] != scores[1] and (scores not in needed or scores in seen)
        seen.add(scores)
        if index >= done and (needless or not field.may_meet(one, other)):
            start = max(0, min(index - _WINDOW // 2, len(pairs) - _WINDOW))
            _match_again(costs, pairs, range(start, min(len(pairs), start + _WINDOW)))
            done = start + _WINDOW * 3 // 4


def _even_first_moves(costs: PairCosts, pairs: list[Pair]) -> None:
    """Pair again where both players are due the same seat, along with the floaters."""
    score, lead = costs.field.score, costs.lead
    places = [
        index
        for index, (one, other) in enumerate(pairs)
        if score[one] != score[other] or lead(one) * lead(other) > 0
    ]
    for start in range(0, len(places), _WINDOW):
        _match_again(costs, pairs, places[start : start + _WINDOW])


def _broken(costs: PairCosts, pairs: Sequence[Pair]) -> list[int]:
    return [index for index, pair in enumerate(pairs) if not costs.field.may_meet(*pair)]


def _repair(costs: PairCosts, pairs: list[Pair], index: int) -> None:
    """Swap opponents with the nearest pairs, to avoid a rematch or a pair to be kept apart.

    There is such a pair whenever the field is over four times anyone's list of players to avoid.
    """
    may_meet = costs.field.may_meet
    one, other = pairs[index]
    if may_meet(one, other):
        return
    nearest = (
        place
        for distance in range(1, len(pairs))
        for place in (index + distance, index - distance)
        if 0 <= place < len(pairs)
    )
    helpful = (
        place
        for place in nearest
        if any(may_meet(one, x) and may_meet(other, y) for x, y in permutations(pairs[place]))
    )
    _match_again(costs, pairs, sorted([index, *islice(helpful, _WINDOW // 2)]))


def _match_again(costs: PairCosts, pairs: list[Pair], places: Sequence[int]) -> None:
    better = costs.best_pairs([player for place in places for player in pairs[place]])
    for place, pair in zip(places, better, strict=True):
        pairs[place] = pair
