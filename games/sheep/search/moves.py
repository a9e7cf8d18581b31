"""Move generation, and moves packed into integers."""

from games.sheep.search.bits import bit, first, last
from games.sheep.search.compiler import compiled
from games.sheep.search.state import DIRECTIONS, SHEEP, State, Stopped

# Along the first three, hexes come in rising sorted order; along the others, falling.
STEPS = ((0, 1), (1, -1), (1, 0), (0, -1), (-1, 1), (-1, 0))
MOVE_BITS = 16
MOVE_MASK = (1 << MOVE_BITS) - 1


@compiled
def slide(s: State, empty: int, source: int, direction: int) -> int:
    """Return the hex where sheep stop, or -1 if they are blocked."""
    ray = s.ray[source, direction]
    if not ray & empty & s.beside[source]:
        return -1
    blocked = ray & ~empty
    if direction < 3:
        return last(ray & ((blocked & -blocked) - 1))
    return first(ray & -bit(last(blocked)) & empty if blocked else ray)


@compiled
def pack(source: int, target: int, sheep: int) -> int:
    """A starting hex is a move of no sheep from that hex to itself."""
    return source << 10 | target << 4 | sheep


@compiled
def unpack(move: int) -> tuple[int, int, int]:
    return move >> 10 & 63, move >> 4 & 63, move & 15


@compiled
def is_legal(s: State, empty: int, stacks: int, move: int) -> bool:
    """Whether one of these stacks can make this slide."""
    source, target, sheep = unpack(move)
    if stacks & bit(source) and empty & bit(target) and 0 < sheep <= s.spare[source]:
        for direction in range(DIRECTIONS):
            if s.ray[source, direction] & bit(target):
                return slide(s, empty, source, direction) == target
    return False


@compiled
def play(s: State, stacks: int, move: int) -> int:
    """Move the sheep. Takes and returns the set of the mover's stacks that have spare sheep."""
    source, target, sheep = unpack(move)
    s.spare[source] -= sheep
    s.spare[target] = sheep - 1
    if sheep > 1:
        stacks |= bit(target)
    return stacks if s.spare[source] else stacks ^ bit(source)


@compiled
def take_back(s: State, move: int) -> None:
    source, target, sheep = unpack(move)
    s.spare[source] += sheep
    s.spare[target] = 0


@compiled
def seat_to_move(s: State, unblocked: int, seat: int) -> int:
    """Return this seat or the next that can move, or -1. `unblocked` hexes touch an empty one."""
    for _ in range(s.seats):
        if seat == s.seats:
            seat = 0
        if s.stacks[seat] & unblocked or not s.flock[seat]:
            return seat
        seat += 1
    return -1


@compiled
def list_all(s: State, ply: int, empty: int, seat: int) -> int:
    """Fill `s.moves[ply]` with a seat's legal starts or slides, and return how many there are."""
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
    """Play a start or a slide, keeping the seat's sets up to date. Returns the hex taken."""
    _, target, sheep = unpack(move)
    s.flock[seat] |= bit(target)
    if sheep:
        s.stacks[seat] = play(s, s.stacks[seat], move)
    else:
        s.stacks[seat], s.spare[target] = bit(target), SHEEP - 1
    return bit(target)


@compiled
def take_back_for(s: State, seat: int, move: int) -> None:
    source, target, _ = unpack(move)
    take_back(s, move)
    s.flock[seat] ^= bit(target)
    s.stacks[seat] = (s.stacks[seat] | bit(source)) & ~bit(target)


@compiled
def count_node(s: State) -> None:
    """Raise `Stopped` at the node limit, or once another thread has set `out_of_time`."""
    s.nodes += 1
    if s.out_of_time or s.nodes > s.node_limit:
        raise Stopped
