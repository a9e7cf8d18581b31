"""The exact search for two players.

A position's value is the moves that the mover has yet to make, minus the other player's.
"""

from games.sheep.search.alone import moves_alone
from games.sheep.search.bits import bit, count
from games.sheep.search.compiler import compiled
from games.sheep.search.moves import count_node, play, take_back, unpack
from games.sheep.search.ordering import list_moves, next_move, update_history
from games.sheep.search.regions import around, count_exits, flood, least_moves, linked, most_moves
from games.sheep.search.state import State
from games.sheep.search.table import INF, position_key, probe, store


class Zugzwang(Exception):
    """A player would be better off unable to move, so wasting sheep might be a good move."""


@compiled
def _set_aside(s: State, ply: int, reach: int, shared: int, stacks: int) -> tuple[int, int, int]:
    """Count the moves of stacks that can no longer affect the shared regions.

    Returns that count, the other stacks, and the private hexes that those stacks can reach.
    """
    in_play = stacks & around(s, shared)
    private = reach ^ shared
    if not private:
        return 0, in_play, 0
    if in_play:
        in_play = linked(s, in_play, private, stacks)
    if in_play == stacks:
        return 0, in_play, private
    counted = moves_alone(s, ply, private, stacks ^ in_play, INF)
    return counted, in_play, flood(s, around(s, in_play), private)


@compiled
def _sure_lead(
    s: State, shared: int, land: int, stacks: int, rival_land: int, rival_most: int, head_start: int
) -> int:
    """A lower bound on a player's moves minus the opponent's. `head_start` is 1 for the mover."""
    private = least_moves(s, land, stacks)
    won = (count_exits(s, shared, stacks) + head_start) // 2
    return private + won - min(rival_most, count(shared | rival_land) - won)


@compiled
def solve(s: State, ply: int, empty: int, mine: int, theirs: int, passes: int, need: int) -> int:
    """Return a lower bound on the value if it is at least `need`, and otherwise an upper bound.

    A move counted by `_set_aside` can be made at any time, so it works as a pass. The players'
    passes cancel out, and `passes` is how many more the mover has.
    """
    count_node(s)
    my_reach = flood(s, around(s, mine), empty)
    their_reach = flood(s, around(s, theirs), empty)
    shared = my_reach & their_reach
    my_private, mine, my_land = _set_aside(s, ply, my_reach, shared, mine)
    their_private, theirs, their_land = _set_aside(s, ply, their_reach, shared, theirs)
    private_lead = my_private - their_private
    if not shared:
        return private_lead
    need -= private_lead
    empty = shared | my_land | their_land

    their_most = most_moves(s, empty, theirs)
    lower = _sure_lead(s, shared, my_land, mine, their_land, their_most, 1)
    if lower >= need:
        return private_lead + lower
    my_most = most_moves(s, empty, mine)
    upper = -_sure_lead(s, shared, their_land, theirs, my_land, my_most, 0)
    if upper < need:
        return private_lead + upper

    passes = max(-my_most, min(their_most, passes + private_lead))
    key = position_key(s, empty, mine, theirs)
    lower, upper = probe(s, key, passes)
    if lower >= need or upper < need:
        return private_lead + (lower if lower >= need else upper)

    nodes = s.nodes
    best = -INF
    for remaining in range(list_moves(s, ply, empty, mine, theirs), 0, -1):
        move = next_move(s, ply, remaining)
        after, moved = empty ^ bit(unpack(move)[1]), play(s, mine, move)
        best = max(best, 1 - solve(s, ply + 1, after, theirs, moved, -passes, 2 - need))
        take_back(s, move)
        update_history(s, ply, move, best >= need)
        if best >= need:
            break
    if best < need and passes > 0:
        best = max(best, -solve(s, ply + 1, empty, theirs, mine, 1 - passes, 1 - need))
    if best < need and not s.every_split:
        # Splits that waste sheep were skipped. That is safe only if never moving again fails too.
        best = max(best, -moves_alone(s, ply, empty, theirs, -best))
        if best >= need:
            raise Zugzwang
    lower, upper = (best, INF) if best >= need else (-INF, best)
    store(s, key, passes, lower, upper, s.nodes - nodes)
    return private_lead + best
