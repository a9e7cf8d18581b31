"""The moves that one of three or four players can get, if the others all oppose or all help."""

from games.sheep.search.alone import moves_alone
from games.sheep.search.bits import first
from games.sheep.search.compiler import compiled
from games.sheep.search.moves import count_node, play_for, seat_to_move, take_back_for
from games.sheep.search.ordering import list_moves, next_move
from games.sheep.search.regions import around, flood, least_moves, linked, most_moves
from games.sheep.search.state import INF, State
from games.sheep.search.table import Key, hash64, probe, store


@compiled
def _key(s: State, empty: int, stacks: int, about: int) -> Key:
    """Four players' stacks do not fit in a key, so it has two separate hashes of them."""
    one, other = hash64(empty & 0 | about), hash64(~empty ^ about)
    for seat in range(s.seats):
        rest = s.stacks[seat] & stacks
        while rest:
            stack = seat << 10 | first(rest) << 4 | s.spare[first(rest)]
            one, other = hash64(one ^ stack), hash64(other + stack)
            rest &= rest - 1
    return empty, empty, one, other


@compiled
def gets_moves(
    s: State, ply: int, empty: int, mover: int, seat: int, need: int, helped: bool
) -> bool:
    """Whether the seat makes `need` more moves. Needs `s.every_split`.

    A move that cannot affect the seat is not searched: its player may pass instead, as often as
    they like. That only adds to the others' choices. So True is a proof when they oppose the seat,
    and False is a proof when they help it.
    """
    count_node(s)
    mine, others = s.stacks[seat], empty & 0
    if need <= 0 or most_moves(s, empty, mine) < need:
        return need <= 0
    for other in range(s.seats):
        others |= s.stacks[other] if other != seat else 0
    open_land = flood(s, around(s, others), empty)
    if not around(s, mine) & open_land:
        return moves_alone(s, ply, empty, mine, need) >= need
    if least_moves(s, empty ^ open_land, mine) >= need:
        return True

    unblocked = around(s, empty)
    mover = seat_to_move(s, unblocked, mover)
    near = linked(s, mine & unblocked, empty, (mine | others) & unblocked)
    may_pass = 0
    for other in range(s.seats):
        may_pass |= 1 << other if s.stacks[other] & unblocked & ~near else 0
    about = may_pass << 5 | mover << 3 | seat << 1 | int(helped)
    key, nodes = _key(s, flood(s, around(s, near), empty), near, about), s.nodes
    lower, upper = probe(s, key, 0)
    if lower >= need or upper < need:
        return lower >= need

    wanted = helped or mover == seat
    found = not wanted
    rivals = others if mover == seat else mine
    for remaining in range(list_moves(s, ply, empty, s.stacks[mover] & near, rivals), 0, -1):
        move = next_move(s, ply, remaining)
        left = empty ^ play_for(s, mover, move)
        found = gets_moves(s, ply + 1, left, mover + 1, seat, need - int(mover == seat), helped)
        take_back_for(s, mover, move)
        if found == wanted:
            break
    if found != wanted and may_pass >> mover & 1:
        found = gets_moves(s, ply, empty, mover + 1, seat, need, helped)
    store(s, key, 0, need if found else -INF, INF if found else need - 1, s.nodes - nodes)
    return found
