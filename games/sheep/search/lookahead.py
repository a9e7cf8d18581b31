"""The estimating search, for any number of players: a few moves deep, then a count of territory."""

from games.sheep.search.bits import count, only
from games.sheep.search.compiler import compiled
from games.sheep.search.moves import (
    list_all,
    play_for,
    seat_to_move,
    take_back_for,
    unpack,
    visit,
)
from games.sheep.search.ordering import list_moves, next_move
from games.sheep.search.regions import around, most_moves
from games.sheep.search.state import HEXES, SHEEP, State
from games.sheep.search.table import scramble

# Scores and outlooks are in these parts of a hex.
HEX = 96
UNBOUNDED = 2 * HEXES * HEX
_BREADTH = 10
_FIRST = 1 << 40


@compiled
def _divide_land(s: State, empty: int) -> int:
    """Note in `s.nearest` the hexes that no seat is nearer to. Gives those with two such seats."""
    tied = 0
    for seat in range(s.seats):
        s.front[seat], s.nearest[seat] = s.stacks[seat], 0
    while True:
        reached = 0
        for seat in range(s.seats):
            s.front[seat] = around(s, s.front[seat]) & empty
            s.nearest[seat] |= s.front[seat]
            tied |= reached & s.front[seat]
            reached |= s.front[seat]
        if not reached:
            return tied
        empty ^= reached


@compiled
def _evaluate(s: State, ply: int, empty: int, hero: int) -> int:
    """The hero's lead over the average rival. Notes each seat's hexes in `s.outlook[ply]`."""
    tied = _divide_land(s, empty)
    own = rivals = 0
    for seat in range(s.seats):
        land, stacks = s.nearest[seat], s.stacks[seat]
        sure, likely = most_moves(s, land & ~tied, stacks), most_moves(s, land, stacks)
        possible = most_moves(s, empty, stacks)
        hexes = HEX * count(s.flock[seat]) + HEX * (3 * sure + 3 * likely + 2 * possible) // 8
        if not s.flock[seat]:
            hexes = HEX * min(SHEEP, count(empty) // s.seats + 1)
        s.outlook[ply, seat] = hexes
        # Room and open sides are a reserve against being shut in.
        score = hexes + HEX // 16 * (count(land) + count(around(s, stacks) & empty))
        if seat == hero:
            own = score
        elif not s.resigned >> seat & 1:
            rivals += score
    whim = scramble(empty ^ s.whim) % (2 * HEX) if s.whim else 0
    return own - rivals // (s.seats - 1 - count(s.resigned)) + whim


@compiled
def _candidates(s: State, ply: int, empty: int, seat: int) -> int:
    """List the seat's moves, with the one that was best last time at the front."""
    if s.flock[seat]:
        rivals = 0
        for other in range(s.seats):
            rivals |= s.stacks[other]
        listed = list_moves(s, ply, empty, s.stacks[seat], rivals ^ s.stacks[seat])
    else:
        listed = list_all(s, ply, empty, seat)
    for index in range(listed):
        if unpack(s.moves[ply, index]) == unpack(s.favourite[ply]):
            s.moves[ply, index] += _FIRST
    return listed


@compiled
def look(
    s: State, ply: int, empty: int, seat: int, hero: int, depth: int, floor: int, ceiling: int
) -> int:
    """Alpha-beta in which all the others play against the hero.

    The best move is left in `s.favourite[ply]` and where it leads in `s.outlook[ply]`.
    """
    visit(s)
    seat = seat_to_move(s, around(s, empty), seat)
    if seat < 0 or depth == 0:
        return _evaluate(s, ply, empty, hero)
    sign = 1 if seat == hero else -1
    best = -UNBOUNDED
    tried = once = twice = 0
    for remaining in range(_candidates(s, ply, empty, seat), 0, -1):
        move = next_move(s, ply, remaining)
        target = only(unpack(move)[1])
        if ply and s.flock[seat] and (tried == _BREADTH or twice & target):
            continue
        tried, once, twice = tried + 1, once | target, twice | once & target
        play_for(s, seat, move)
        score = look(s, ply + 1, empty ^ target, seat + 1, hero, depth - 1, floor, ceiling)
        take_back_for(s, seat, move)
        if sign * score > best:
            best, s.favourite[ply] = sign * score, move
            for other in range(s.seats):
                s.outlook[ply, other] = s.outlook[ply + 1, other]
            floor = max(floor, score) if seat == hero else floor
            ceiling = ceiling if seat == hero else min(ceiling, score)
            if floor >= ceiling:
                break
    return sign * best
