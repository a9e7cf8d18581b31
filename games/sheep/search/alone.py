"""How many moves a player gets from regions that nobody else can reach."""

from games.sheep.search.bits import only
from games.sheep.search.compiler import compiled
from games.sheep.search.moves import play, take_back, unpack, visit
from games.sheep.search.ordering import list_moves, next_move
from games.sheep.search.regions import around, flood, linked, most_moves, moves_in_turn
from games.sheep.search.state import State
from games.sheep.search.table import FAR, position_key, recall, remember


@compiled
def moves_alone(s: State, ply: int, empty: int, stacks: int, enough: int) -> int:
    """The most moves that the stacks can make; or, if they can make `enough`, at least that."""
    stacks &= around(s, empty)
    best = moves_in_turn(s, empty, stacks)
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
    lower, upper = recall(s, key, 0)
    if lower >= min(upper, enough):
        return lower
    nodes = s.nodes
    visit(s)
    goal = min(most, enough)
    for remaining in range(list_moves(s, ply, empty, stacks, 0), 0, -1):
        move = next_move(s, ply, remaining)
        after, moved = empty ^ only(unpack(move)[1]), play(s, stacks, move)
        if most_moves(s, after, moved) >= best:
            best = max(best, 1 + moves_alone(s, ply + 1, after, moved, goal - 1))
        take_back(s, move)
        if best >= goal:
            break
    remember(s, key, 0, best, best if best < enough or best == most else FAR, s.nodes - nodes)
    return best
