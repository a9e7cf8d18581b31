"""The exact search for two players.

A position's value is the moves that the mover has yet to make, less the other player's.
"""

from games.sheep.search.alone import moves_alone
from games.sheep.search.bits import count, only
from games.sheep.search.compiler import compiled
from games.sheep.search.moves import play, take_back, unpack, visit
from games.sheep.search.ordering import list_moves, next_move, note_result
from games.sheep.search.regions import around, flood, linked, most_moves, moves_in_turn, ways_out
from games.sheep.search.state import State
from games.sheep.search.table import FAR, position_key, recall, remember


class HurtByMoving(Exception):
    """A player would be better off blocked, so wasting sheep might be a good move."""


@compiled
def _set_aside(s: State, ply: int, reach: int, shared: int, stacks: int) -> tuple[int, int, int]:
    """Count the moves of stacks that have nothing more to do with the shared regions.

    Gives that count, the stacks that are still in play, and the private land that these can use.
    """
    in_play = stacks & around(s, shared)
    private = reach ^ shared
    if not private:
        return 0, in_play, 0
    if in_play:
        in_play = linked(s, in_play, private, stacks)
    if in_play == stacks:
        return 0, in_play, private
    banked = moves_alone(s, ply, private, stacks ^ in_play, FAR)
    return banked, in_play, flood(s, around(s, in_play), private)


@compiled
def _sure_lead(
    s: State, shared: int, land: int, stacks: int, rival_land: int, rival_most: int, head_start: int
) -> int:
    """A lower bound on a player's moves less the rival's. `head_start` is 1 for the mover."""
    private = moves_in_turn(s, land, stacks)
    won = (ways_out(s, shared, stacks) + head_start) // 2
    return private + won - min(rival_most, count(shared | rival_land) - won)


@compiled
def solve(s: State, ply: int, empty: int, mine: int, theirs: int, passes: int, need: int) -> int:
    """A lower bound on the value if that is at least `need`, and otherwise an upper bound.

    A move that has been counted and set aside can still be made at any time, so it is a pass in
    hand. Passes cancel in pairs, and `passes` is how many more the mover has.
    """
    visit(s)
    my_reach = flood(s, around(s, mine), empty)
    their_reach = flood(s, around(s, theirs), empty)
    shared = my_reach & their_reach
    my_bank, mine, my_land = _set_aside(s, ply, my_reach, shared, mine)
    their_bank, theirs, their_land = _set_aside(s, ply, their_reach, shared, theirs)
    bank = my_bank - their_bank
    if not shared:
        return bank
    need -= bank
    empty = shared | my_land | their_land

    their_most = most_moves(s, empty, theirs)
    lower = _sure_lead(s, shared, my_land, mine, their_land, their_most, 1)
    if lower >= need:
        return bank + lower
    my_most = most_moves(s, empty, mine)
    upper = -_sure_lead(s, shared, their_land, theirs, my_land, my_most, 0)
    if upper < need:
        return bank + upper

    passes = max(-my_most, min(their_most, passes + bank))
    key = position_key(s, empty, mine, theirs)
    lower, upper = recall(s, key, passes)
    if lower >= need or upper < need:
        return bank + (lower if lower >= need else upper)

    nodes = s.nodes
    best = -FAR
    for remaining in range(list_moves(s, ply, empty, mine, theirs), 0, -1):
        move = next_move(s, ply, remaining)
        after, moved = empty ^ only(unpack(move)[1]), play(s, mine, move)
        best = max(best, 1 - solve(s, ply + 1, after, theirs, moved, -passes, 2 - need))
        take_back(s, move)
        note_result(s, ply, move, best >= need)
        if best >= need:
            break
    if best < need and passes > 0:
        best = max(best, -solve(s, ply + 1, empty, theirs, mine, 1 - passes, 1 - need))
    if best < need and not s.every_split:
        # Splits that waste sheep were left out. That is sound if even never moving again fails.
        best = max(best, -moves_alone(s, ply, empty, theirs, -best))
        if best >= need:
            raise HurtByMoving
    lower, upper = (best, FAR) if best >= need else (-FAR, best)
    remember(s, key, passes, lower, upper, s.nodes - nodes)
    return bank + best
