"""Estimates a position's result by iterative deepening."""

from typing import NamedTuple

from games.sheep import Board, Move
from games.sheep.search.clock import Clock, ignoring_overflow
from games.sheep.search.lookahead import HEX, UNBOUNDED, alpha_beta
from games.sheep.search.workspace import Workspace


class Forecast(NamedTuple):
    """Each seat's final hexes. `line` is the rest of the game if proven, or else the best move."""

    hexes: tuple[float, ...]
    line: tuple[Move, ...]
    proven: bool


def search_to_depth(workspace: Workspace, board: Board, depth: int) -> Forecast:
    """Look a fixed number of moves ahead in a game that is not over."""
    s, seat = workspace.state, board.turn
    assert seat is not None
    alpha_beta(s, 0, workspace.load(board), seat, seat, depth, -UNBOUNDED, UNBOUNDED)
    hexes = tuple(parts / HEX for parts in s.expected[0, : board.players].tolist())
    return Forecast(hexes, (workspace.move(s.best_move[0]),), proven=False)


def estimate(workspace: Workspace, board: Board, clock: Clock, share: float) -> Forecast:
    """Search deeper until time runs out. Depth 1 is searched even if there is no time left."""
    found = [ignoring_overflow(lambda: search_to_depth(workspace, board, 1))]

    def deepen() -> None:
        for depth in range(2, len(workspace.hexes) - len(board.stacks) + 1):
            found.append(search_to_depth(workspace, board, depth))

    clock.run(deepen, share)
    # A search overrates whoever moved last, so average over one depth per player.
    last_round = [forecast.hexes for forecast in found[-board.players :]]
    hexes = tuple(round(sum(seat) / len(seat), 2) for seat in zip(*last_round, strict=True))
    return found[-1]._replace(hexes=hexes)
