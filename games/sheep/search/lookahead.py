"""The depth-limited search, for any number of players. It scores a position by territory."""

from games.sheep.search.bits import bit, count
from games.sheep.search.compiler import compiled
from games.sheep.search.moves import (
    count_node,
    list_all,
    play_for,
    seat_to_move,
    take_back_for,
    unpack,
)
from games.sheep.search.ordering import list_moves, next_move
from games.sheep.search.regions import around, most_moves
from games.sheep.search.state import HEXES, SHEEP, State
from games.sheep.search.table import hash64

# Scores and `s.expected` are fixed-point numbers, in which this is one hex.
HEX = 96
UNBOUNDED = 2 * HEXES * HEX
_BREADTH = 10
_TRY_FIRST = 1 << 40


@compiled
def _find_nearest(s: State, empty: int) -> int:
    """Set `s.nearest` to the hexes that each seat reaches first or jointly. Return the ties."""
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
def _evaluate(s: State, ply: int, empty: int, root: int) -> int:
    """Return seat `root`'s lead over the average opponent, and fill in `s.expected[ply]`."""
    tied = _find_nearest(s, empty)
    own = rivals = 0
    for seat in range(s.seats):
        land, stacks = s.nearest[seat], s.stacks[seat]
        sure, likely = most_moves(s, land & ~tied, stacks), most_moves(s, land, stacks)
        possible = most_moves(s, empty, stacks)
        hexes = HEX * count(s.flock[seat]) + HEX * (3 * sure + 3 * likely + 2 * possible) // 8
        if not s.flock[seat]:
            hexes = HEX * min(SHEEP, count(empty) // s.seats + 1)
        s.expected[ply, seat] = hexes
        # Territory and empty neighbours make a seat harder to block.
        score = hexes + HEX // 16 * (count(land) + count(around(s, stacks) & empty))
        if seat == root:
            own = score
        elif not s.resigned >> seat & 1:
            rivals += score
    noise = hash64(empty ^ s.noise_seed) % (2 * HEX) if s.noise_seed else 0
    return own - rivals // (s.seats - 1 - count(s.resigned)) + noise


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
        if unpack(s.moves[ply, index]) == unpack(s.best_move[ply]):
            s.moves[ply, index] += _TRY_FIRST
    return listed


@compiled
def alpha_beta(
    s: State, ply: int, empty: int, seat: int, root: int, depth: int, alpha: int, beta: int
) -> int:
    """Search on the assumption that all other seats play against seat `root` (paranoid search).

    Leaves the best move in `s.best_move[ply]`, and each seat's hexes in `s.expected[ply]`.
    """
    count_node(s)
    seat = seat_to_move(s, around(s, empty), seat)
    if seat < 0 or depth == 0:
        return _evaluate(s, ply, empty, root)
    sign = 1 if seat == root else -1
    best = -UNBOUNDED
    tried = once = twice = 0
    for remaining in range(_candidates(s, ply, empty, seat), 0, -1):
        move = next_move(s, ply, remaining)
        target = bit(unpack(move)[1])
        if ply and s.flock[seat] and (tried == _BREADTH or twice & target):
            continue
        tried, once, twice = tried + 1, once | target, twice | once & target
        play_for(s, seat, move)
        score = alpha_beta(s, ply + 1, empty ^ target, seat + 1, root, depth - 1, alpha, beta)
        take_back_for(s, seat, move)
        if sign * score > best:
            best, s.best_move[ply] = sign * score, move
            for other in range(s.seats):
                s.expected[ply, other] = s.expected[ply + 1, other]
            alpha = max(alpha, score) if seat == root else alpha
            beta = beta if seat == root else min(beta, score)
            if alpha >= beta:
                break
    return sign * best
