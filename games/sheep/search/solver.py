"""The exact search for two players.

A position's value is the moves that the mover has yet to make, less the other player's.
"""

from games.sheep.search.alone import moves_alone
from games.sheep.search.bits import count, only
from games.sheep.search.compiler import compiled
from games.sheep.search.moves import play, take_back, unpack, visit
from games.sheep.search.ordering import list_moves, next_move
from games.sheep.search.regions import around, flood, linked, most_moves, sure_moves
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
def solve(s: State, ply: int, empty: int, mine: int, theirs: int, passes: int, need: int) -> int:
    """A lower bound on the value if that is at least `need`, and otherwise an upper bound."""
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

    my_most = most_moves(s, empty, mine)
    their_most = most_moves(s, empty, theirs)
    my_least, my_free = sure_moves(s, my_land, mine)
    their_least, their_free = sure_moves(s, their_land, theirs)
    lower = my_least - their_most
    if around(s, my_free) & shared:
        lower = my_least + 1 - min(their_most, count(shared | their_land) - 1)
    if lower >= need:
        return bank + lower
    upper = my_most - their_least
    if count(around(s, their_free) & shared) > 1:
        upper = min(my_most, count(shared | my_land) - 1) - their_least - 1
    if upper < need:
        return bank + upper

    passes = max(-my_most, min(their_most, passes + bank))
    key = position_key(s, empty, mine, theirs)
    lower, upper, hint = recall(s, key, passes)
    if lower >= need:
        return bank + lower
    if upper < need:
        return bank + upper

    nodes = s.nodes
    best = -FAR
    for remaining in range(list_moves(s, ply, empty, mine, theirs), 0, -1):
        move = next_move(s, ply, remaining)
        after, moved = empty ^ only(unpack(move)[1]), play(s, mine, move)
        best = max(best, 1 - solve(s, ply + 1, after, theirs, moved, -passes, 2 - need))
        take_back(s, move)
        if best >= need:
            remember(s, key, passes, best, FAR, move, s.nodes - nodes)
            return bank + best
    if passes > 0:
        best = max(best, -solve(s, ply + 1, empty, theirs, mine, 1 - passes, 1 - need))
        if best >= need:
            remember(s, key, passes, best, FAR, 0, s.nodes - nodes)
            return bank + best
    if not s.every_split:
        best = max(best, -moves_alone(s, ply, empty, theirs, -best))
        if best >= need:
            raise HurtByMoving
    remember(s, key, passes, -FAR, best, 0, s.nodes - nodes)
    return bank + best
