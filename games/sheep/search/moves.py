"""Sliding, and moves packed into integers."""

from games.sheep.search.bits import first, last, only
from games.sheep.search.compiler import compiled
from games.sheep.search.state import DIRECTIONS, SHEEP, State, Stopped

# Along the first three, hexes come in rising sorted order; along the others, falling.
STEPS = ((0, 1), (1, -1), (1, 0), (0, -1), (-1, 1), (-1, 0))
MOVE_BITS = 16
MOVE_MASK = (1 << MOVE_BITS) - 1


@compiled
def slide(s: State, empty: int, source: int, direction: int) -> int:
    """The hex on which sheep stop, or -1 if they cannot set off."""
    ray = s.ray[source, direction]
    if not ray & empty & s.beside[source]:
        return -1
    blocked = ray & ~empty
    if direction < 3:
        return last(ray & ((blocked & -blocked) - 1))
    return first(ray & -only(last(blocked)) & empty if blocked else ray)


@compiled
def pack(source: int, target: int, sheep: int) -> int:
    """A starting hex is a move of no sheep from that hex to itself."""
    return source << 10 | target << 4 | sheep


@compiled
def unpack(move: int) -> tuple[int, int, int]:
    return move >> 10 & 63, move >> 4 & 63, move & 15


@compiled
def play(s: State, stacks: int, move: int) -> int:
    """Move the sheep. `stacks` are the mover's that have sheep to spare, before and after."""
    source, target, sheep = unpack(move)
    s.spare[source] -= sheep
    s.spare[target] = sheep - 1
    if sheep > 1:
        stacks |= only(target)
    return stacks if s.spare[source] else stacks ^ only(source)


@compiled
def take_back(s: State, move: int) -> None:
    source, target, sheep = unpack(move)
    s.spare[source] += sheep
    s.spare[target] = 0


@compiled
def seat_to_move(s: State, doors: int, seat: int) -> int:
    """This seat or the next that is not blocked, or -1. `doors` are hexes beside an empty one."""
    for _ in range(s.seats):
        if seat == s.seats:
            seat = 0
        if s.stacks[seat] & doors or not s.flock[seat]:
            return seat
        seat += 1
    return -1


@compiled
def list_all(s: State, ply: int, empty: int, seat: int) -> int:
    """Fill `s.moves[ply]` with every start or slide open to a seat, and say how many."""
    listed = 0
    rest = s.stacks[seat] if s.flock[seat] else s.outer_edge & empty
    while rest:
        source = first(rest)
        rest &= rest - 1
        if not s.flock[seat]:
            s.moves[ply, listed] = pack(source, source, 0)
            listed += 1
            continue
        for direction in range(DIRECTIONS):
            target = slide(s, empty, source, direction)
            for sheep in range(1, s.spare[source] + 1 if target >= 0 else 0):
                s.moves[ply, listed] = pack(source, target, sheep)
                listed += 1
    return listed


@compiled
def play_for(s: State, seat: int, move: int) -> int:
    """Play a start or a slide, keeping the seat's sets up to date. Gives the hex taken."""
    _, target, sheep = unpack(move)
    s.flock[seat] |= only(target)
    if sheep:
        s.stacks[seat] = play(s, s.stacks[seat], move)
    else:
        s.stacks[seat], s.spare[target] = only(target), SHEEP - 1
    return only(target)


@compiled
def take_back_for(s: State, seat: int, move: int) -> None:
    source, target, _ = unpack(move)
    take_back(s, move)
    s.flock[seat] ^= only(target)
    s.stacks[seat] = (s.stacks[seat] | only(source)) & ~only(target)


@compiled
def visit(s: State) -> None:
    """Count a node. Another thread sets `out_of_time`."""
    s.nodes += 1
    if s.out_of_time or s.nodes > s.node_limit:
        raise Stopped
