"""Proves the herd tie-break of a two-player game whose hexes are level with best play.

A move that gives up a hex loses outright, so only the others are tried. Herds depend on who holds
every hex, so none of the solver's short cuts apply to them.
"""

from games.sheep.search.bits import count, first
from games.sheep.search.compiler import compiled
from games.sheep.search.moves import count_node, play_for, take_back_for
from games.sheep.search.ordering import list_moves, next_move
from games.sheep.search.regions import around, count_regions, flood, most_moves
from games.sheep.search.solver import solve
from games.sheep.search.state import INF, UNKNOWN, Position, State
from games.sheep.search.table import Key, probe, store


@compiled
def _herd_range(s: State, empty: int, seat: int) -> tuple[int, int]:
    """A herd never shrinks, and grows only over hexes that its sheep can reach."""
    flock, stacks = s.flock[seat], s.stacks[seat]
    joined = count_regions(s, flock | flood(s, around(s, stacks), empty))[1]
    return count_regions(s, flock)[1], min(joined, count(flock) + most_moves(s, empty, stacks))


@compiled
def _key(s: State, empty: int, seat: int) -> Key:
    """Its second word overlaps its first, which no key of the solver's does."""
    stacks = (s.stacks[0] | s.stacks[1]) & around(s, empty)
    heights, rest = empty & 0, stacks
    while rest:
        heights = heights << 4 | s.spare[first(rest)]
        rest &= rest - 1
    return empty, empty | s.flock[seat], stacks, heights


@compiled
def _stays_level(s: State, ply: int, empty: int, seat: int) -> bool:
    """Whether the seat that has just moved still gets as many hexes as the other."""
    to_win = count(s.flock[seat]) - count(s.flock[1 - seat]) + 1
    return (
        solve(s, ply, Position(empty, s.stacks[1 - seat], s.stacks[seat], 0, to_win, UNKNOWN)) < 0
    )


@compiled
def leads_on_herds(s: State, ply: int, empty: int, seat: int, lead: int) -> bool:
    """Whether the seat, to move or blocked, can keep the hexes level and get this lead in herds.

    Needs `s.every_split`, and no limit in `s.give_up_at`.
    """
    count_node(s)
    my_least, my_most = _herd_range(s, empty, seat)
    their_least, their_most = _herd_range(s, empty, 1 - seat)
    if my_least - their_most >= lead or my_most - their_least < lead:
        return my_least - their_most >= lead
    mine, theirs = s.stacks[seat], s.stacks[1 - seat]
    if not around(s, mine) & empty:
        return not leads_on_herds(s, ply, empty, 1 - seat, 1 - lead)
    key, nodes = _key(s, empty, seat), s.nodes
    lower, upper = probe(s, key, 0)
    if lower >= lead or upper < lead:
        return lower >= lead

    leads = False
    for remaining in range(list_moves(s, ply, empty, mine, theirs), 0, -1):
        move = next_move(s, ply, remaining)
        left = empty ^ play_for(s, seat, move)
        if _stays_level(s, ply + 1, left, seat):
            leads = not leads_on_herds(s, ply + 1, left, 1 - seat, 1 - lead)
        take_back_for(s, seat, move)
        if leads:
            break
    store(s, key, 0, lead if leads else -INF, INF if leads else lead - 1, s.nodes - nodes)
    return leads
