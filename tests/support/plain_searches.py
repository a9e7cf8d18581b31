"""Compiled alpha-beta searches with no short cuts, for herds and for three or four players."""

from games.sheep.search.bits import count
from games.sheep.search.compiler import compiled
from games.sheep.search.moves import list_all, play_for, seat_to_move, take_back_for
from games.sheep.search.regions import around
from games.sheep.search.state import State

PLACES = -1  # in place of a seat: the two players' order, by hexes and then by herds


@compiled
def _standing(s: State, flock: int) -> int:
    largest, rest = 0, flock
    while rest:
        herd = rest & -rest
        while around(s, herd) & rest & ~herd:
            herd |= around(s, herd) & rest
        largest, rest = max(largest, count(herd)), rest ^ herd
    return 100 * count(flock) + largest


@compiled
def _search(
    s: State, ply: int, empty: int, mover: int, seat: int, helped: bool, alpha: int, beta: int
) -> int:
    mover = seat_to_move(s, around(s, empty), mover)
    if mover < 0 and seat == PLACES:
        return max(-1, min(1, _standing(s, s.flock[0]) - _standing(s, s.flock[1])))
    if mover < 0:
        return count(s.flock[seat])
    raises = helped or mover == max(seat, 0)
    for index in range(list_all(s, ply, empty, mover)):
        move = s.moves[ply, index]
        left = empty ^ play_for(s, mover, move)
        value = _search(s, ply + 1, left, mover + 1, seat, helped, alpha, beta)
        take_back_for(s, mover, move)
        alpha, beta = (max(alpha, value), beta) if raises else (alpha, min(beta, value))
        if alpha >= beta:
            break
    return alpha if raises else beta


def plain_places(workspace, board):
    """1 if the first seat wins with best play, -1 if the second does, and 0 for a tie."""
    return _search(workspace.state, 0, workspace.load(board), board.turn, PLACES, False, -1, 1)


def plain_hexes(workspace, board, seat, helped):
    """The most that a seat can get, with all the others helping it or all against it."""
    return _search(workspace.state, 0, workspace.load(board), board.turn, seat, helped, 0, 64)
