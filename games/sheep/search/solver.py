"""The exact depth-first search for two players."""

from games.sheep.search.alone import moves_alone
from games.sheep.search.bits import bit
from games.sheep.search.bounds import look_up
from games.sheep.search.compiler import compiled
from games.sheep.search.moves import is_legal, play, take_back, unpack
from games.sheep.search.ordering import list_moves, next_move, update_history
from games.sheep.search.state import INF, UNKNOWN, Position, State
from games.sheep.search.table import Key, position_key, store

PASS = -1


class Zugzwang(Exception):
    """A player would be better off unable to move, so wasting sheep might be a good move."""


@compiled
def after(s: State, p: Position, move: int) -> Position:
    """Play a move, and return the other player's question. Our surplus is -1 less theirs."""
    if move == PASS:
        return Position(p.empty, p.theirs, p.mine, 1 - p.passes, 1 - p.need, UNKNOWN)
    empty = p.empty ^ bit(unpack(move)[1])
    return Position(empty, p.theirs, play(s, p.mine, move), -p.passes, 2 - p.need, UNKNOWN)


@compiled
def undo(s: State, move: int) -> None:
    if move != PASS:
        take_back(s, move)


@compiled
def conclude(s: State, ply: int, p: Position, key: Key, surplus: int, nodes: int) -> int:
    """Store and return the surplus of a position whose listed moves have given this one."""
    if surplus < 0 and not s.every_split:
        # Splits that waste sheep were skipped. That is safe only if never moving again fails too.
        value = -moves_alone(s, ply, p.empty, p.theirs, -p.need - surplus)
        if value >= p.need:
            raise Zugzwang
        surplus = max(surplus, value - p.need)
    value = p.need + surplus
    store(s, key, p.passes, value if surplus >= 0 else -INF, INF if surplus >= 0 else value, nodes)
    return surplus


@compiled
def _remember_killer(s: State, ply: int, move: int) -> None:
    if move != PASS and move != s.killers[ply, 0]:
        s.killers[ply, 1], s.killers[ply, 0] = s.killers[ply, 0], move


@compiled
def _try_killers(s: State, ply: int, p: Position) -> int:
    """Look up the moves that worked in the positions before. Negative if neither will do."""
    for index in range(2):
        move = s.killers[ply, index]
        if is_legal(s, p.empty, p.mine, move):
            surplus = -1 - look_up(s, ply + 1, after(s, p, move)).surplus
            take_back(s, move)
            if surplus >= 0:
                _remember_killer(s, ply, move)
                return surplus
    return -1


@compiled
def solve(s: State, ply: int, p: Position) -> int:
    """Return the position's surplus, or `UNKNOWN` once `s.give_up_at` nodes have been searched."""
    p = look_up(s, ply, p)
    if p.surplus != UNKNOWN or s.nodes > s.give_up_at:
        return p.surplus
    key, nodes = position_key(s, p.empty, p.mine, p.theirs), s.nodes
    best = _try_killers(s, ply, p)
    if best >= 0:
        return best

    best = -INF
    for remaining in range(list_moves(s, ply, p.empty, p.mine, p.theirs), -int(p.passes > 0), -1):
        move = next_move(s, ply, remaining) if remaining else PASS
        theirs = solve(s, ply + 1, after(s, p, move))
        undo(s, move)
        if theirs == UNKNOWN:
            return UNKNOWN
        best = max(best, -1 - theirs)
        if move != PASS:
            update_history(s, ply, move, best >= 0)
        if best >= 0:
            _remember_killer(s, ply, move)
            break
    return conclude(s, ply, p, key, best, s.nodes - nodes)
