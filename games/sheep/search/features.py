"""The figures from which a two-player position's difficulty is predicted. They affect no proof."""

from games.sheep.search.bits import bit, count, first
from games.sheep.search.compiler import compiled
from games.sheep.search.moves import slide
from games.sheep.search.regions import (
    around,
    count_exits,
    count_regions,
    flood,
    least_moves,
    most_moves,
    spare_sheep,
)
from games.sheep.search.state import DIRECTIONS, INF, Position, State

_OF_A_PLAYER = 20
CONSTANT = 2 * _OF_A_PLAYER  # the index of the feature that is always 1


@compiled
def _nearest(s: State, empty: int, mine: int, theirs: int) -> tuple[int, int, int]:
    """The hexes that are nearer to my stacks, nearer to theirs, and as near to both."""
    to_mine = to_theirs = tied = 0
    while empty and mine | theirs:
        mine, theirs = around(s, mine) & empty, around(s, theirs) & empty
        empty &= ~(mine | theirs)
        to_mine, to_theirs = to_mine | mine & ~theirs, to_theirs | theirs & ~mine
        tied |= mine & theirs
    return to_mine, to_theirs, tied


@compiled
def _threats(s: State, empty: int, stacks: int, rivals: int) -> tuple[int, int, int, int]:
    """Where the stacks can land, and the most that one slide can block, enclose and come near."""
    rivals_most, rivals_exits = most_moves(s, empty, rivals), around(s, rivals)
    landings, blocked, enclosed, nearer = 0, 0, 0, -INF
    rest = stacks
    while rest:
        source = first(rest)
        rest &= rest - 1
        for direction in range(DIRECTIONS):
            target = slide(s, empty, source, direction)
            if target < 0:
                continue
            landings, left = landings | bit(target), empty ^ bit(target)
            blocked = max(blocked, rivals_most - most_moves(s, left, rivals))
            private = left & ~flood(s, rivals_exits, left)
            room = count(flood(s, s.beside[source] | s.beside[target], private))
            enclosed = max(enclosed, min(s.spare[source] - 1, room))
            moved = stacks ^ bit(target if s.spare[source] > 1 else source)
            ours, others, _ = _nearest(s, left, moved, rivals)
            nearer = max(nearer, count(ours) - count(others))
    return landings, blocked, enclosed, nearer


@compiled
def _describe_stacks(s: State, at: int, empty: int, stacks: int, threatened: int) -> None:
    """How easily they are blocked."""
    one_way = one_threatened_way = two_ways = moves = slides = tallest = its_ways = 0
    while stacks:
        spare, exits = s.spare[first(stacks)], s.beside[first(stacks)] & empty
        stacks &= stacks - 1
        ways = count(exits)
        one_way += spare if ways == 1 else 0
        one_threatened_way += spare if ways == 1 and exits & threatened else 0
        two_ways += spare if ways == 2 else 0
        moves, slides = moves + ways * spare, slides + ways
        if spare > tallest:
            tallest, its_ways = spare, ways
    for value in (one_way, one_threatened_way, two_ways, moves, slides, tallest, its_ways):
        s.features[at] = value
        at += 1


@compiled
def _describe_land(
    s: State, at: int, empty: int, shared: int, stacks: int, nearer: int, tied: int
) -> None:
    land = flood(s, around(s, stacks), empty ^ shared)
    for value in (
        spare_sheep(s, stacks),
        count(stacks),
        most_moves(s, empty, stacks),
        count(nearer),
        most_moves(s, nearer, stacks),
        most_moves(s, nearer | tied, stacks),
        least_moves(s, nearer | tied, stacks),
        count(land),
        least_moves(s, land, stacks),
        count_exits(s, shared, stacks),
    ):
        s.features[at] = value
        at += 1


@compiled
def _inner_sides(s: State, hexes: int) -> int:
    """How many sides these hexes share with each other, each counted twice."""
    sides, rest = 0, hexes
    while rest:
        sides += count(s.beside[first(rest)] & hexes)
        rest &= rest - 1
    return sides


@compiled
def describe(s: State, p: Position) -> None:
    """Fill in `s.features`, for a position that `look_up` has returned."""
    shared = flood(s, around(s, p.mine), p.empty) & flood(s, around(s, p.theirs), p.empty)
    nearest = _nearest(s, p.empty, p.mine, p.theirs)
    threats = _threats(s, p.empty, p.mine, p.theirs), _threats(s, p.empty, p.theirs, p.mine)
    for side in range(2):
        at, stacks = side * _OF_A_PLAYER, p.theirs if side else p.mine
        _describe_land(s, at, p.empty, shared, stacks, nearest[side], nearest[2])
        _describe_stacks(s, at + 10, p.empty, stacks, threats[1 - side][0])
        for index in range(1, 4):
            s.features[at + 16 + index] = threats[side][index]
    regions, largest = count_regions(s, shared)
    sides = _inner_sides(s, shared)
    at, passes = CONSTANT, max(-1, min(1, p.passes))
    for value in (1, p.need, passes, count(shared), count(nearest[2]), regions, largest, sides):
        s.features[at] = value
        at += 1
