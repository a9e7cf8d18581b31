"""Counts a player's moves in regions that no opponent can reach."""

from games.sheep.search.bits import bit
from games.sheep.search.compiler import compiled
from games.sheep.search.moves import count_node, play, take_back, unpack
from games.sheep.search.ordering import list_moves, next_move
from games.sheep.search.regions import around, flood, least_moves, linked, most_moves
from games.sheep.search.state import INF, State
from games.sheep.search.table import position_key, probe, store


@compiled
def moves_alone(s: State, ply: int, empty: int, stacks: int, enough: int) -> int:
    """Return the most moves that the stacks can make. May stop early on reaching `enough`."""
    stacks &= around(s, empty)
    best = least_moves(s, empty, stacks)
    if best >= enough or not stacks & stacks - 1:
        return best
    most = most_moves(s, empty, stacks)
    if best == most:
        return best
    group = linked(s, stacks & -stacks, empty, stacks)
    if group != stacks:
        best = moves_alone(s, ply, empty, group, enough)
        return best + moves_alone(s, ply, empty, stacks ^ group, enough - best)

    empty = flood(s, around(s, stacks), empty)
    key = position_key(s, empty, stacks, 0)
    lower, upper = probe(s, key, 0)
    if lower >= min(upper, enough):
        return lower
    nodes = s.nodes
    count_node(s)
    goal = min(most, enough)
    for remaining in range(list_moves(s, ply, empty, stacks, 0), 0, -1):
        move = next_move(s, ply, remaining)
        after, moved = empty ^ bit(unpack(move)[1]), play(s, stacks, move)
        if most_moves(s, after, moved) >= best:
            best = max(best, 1 + moves_alone(s, ply + 1, after, moved, goal - 1))
        take_back(s, move)
        if best >= goal:
            break
    store(s, key, 0, best, best if best < enough or best == most else INF, s.nodes - nodes)
    return best
