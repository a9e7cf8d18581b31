"""What can be said of a two-player position without searching it."""

from games.sheep.search.alone import moves_alone
from games.sheep.search.bits import count
from games.sheep.search.compiler import compiled
from games.sheep.search.moves import count_node
from games.sheep.search.regions import around, count_exits, flood, least_moves, linked, most_moves
from games.sheep.search.state import INF, UNKNOWN, Position, State
from games.sheep.search.table import position_key, probe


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
def look_up(s: State, ply: int, p: Position) -> Position:
    """Return the position with its surplus, if its bounds or the table give that.

    Otherwise, return the same question about only the stacks that are still in play, and leave
    `s.room` set for them.
    """
    count_node(s)
    my_reach = flood(s, around(s, p.mine), p.empty)
    their_reach = flood(s, around(s, p.theirs), p.empty)
    shared = my_reach & their_reach
    my_private, mine, my_land = _set_aside(s, ply, my_reach, shared, p.mine)
    their_private, theirs, their_land = _set_aside(s, ply, their_reach, shared, p.theirs)
    empty, lead = shared | my_land | their_land, my_private - their_private
    passes, need = p.passes + lead, p.need - lead
    if not shared:
        return Position(empty, mine, theirs, passes, need, -need)

    their_most = most_moves(s, empty, theirs)
    lower = _sure_lead(s, shared, my_land, mine, their_land, their_most, 1)
    if lower >= need:
        return Position(empty, mine, theirs, passes, need, lower - need)
    my_most = most_moves(s, empty, mine)
    upper = -_sure_lead(s, shared, their_land, theirs, my_land, my_most, 0)
    if upper < need:
        return Position(empty, mine, theirs, passes, need, upper - need)

    passes = max(-my_most, min(their_most, passes))
    lower, upper = probe(s, position_key(s, empty, mine, theirs), passes)
    surplus = lower - need if lower >= need else upper - need if upper < need else UNKNOWN
    return Position(empty, mine, theirs, passes, need, surplus)
