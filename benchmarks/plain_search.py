"""The baseline for the solver: compiled alpha-beta with no table, bounds or move ordering."""

from games.sheep import Board
from games.sheep.search.bits import count
from games.sheep.search.compiler import compiled
from games.sheep.search.moves import list_all, play_for, seat_to_move, take_back_for
from games.sheep.search.regions import around
from games.sheep.search.state import HEXES, State
from games.sheep.search.workspace import Workspace


@compiled
def _alpha_beta(s: State, ply: int, empty: int, seat: int, alpha: int, beta: int) -> int:
    s.nodes += 1
    seat = seat_to_move(s, around(s, empty), seat)
    if seat < 0:
        return count(s.flock[0]) - count(s.flock[1])
    for index in range(list_all(s, ply, empty, seat)):
        move = s.moves[ply, index]
        margin = _alpha_beta(s, ply + 1, empty ^ play_for(s, seat, move), seat + 1, alpha, beta)
        take_back_for(s, seat, move)
        if seat == 0:
            alpha = max(alpha, margin)
        else:
            beta = min(beta, margin)
        if alpha >= beta:
            break
    return alpha if seat == 0 else beta


def plain_value(s: State, empty: int, seat: int) -> int:
    """The same for a position that is already set up, with this seat to move."""
    return int(_alpha_beta(s, 0, empty, seat, -HEXES, HEXES))


def plain_margin(board: Board) -> tuple[int, int]:
    """Seat 1's final hexes minus seat 2's, and the nodes searched."""
    workspace = Workspace(board.pasture)
    margin = plain_value(workspace.state, workspace.load(board), board.turn or 0)
    return margin, int(workspace.state.nodes)
