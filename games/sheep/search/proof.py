"""Proves a game's hexes: first the exact value, then a line of play that achieves it."""

from functools import partial
from itertools import combinations

from games.sheep import Board
from games.sheep.search.clock import Clock
from games.sheep.search.estimate import Forecast, estimate
from games.sheep.search.lines import line_keeping
from games.sheep.search.margin import best_lead, lead_bound, played
from games.sheep.search.regions import around, flood
from games.sheep.search.workspace import Workspace


def prove(workspace: Workspace, board: Board) -> Forecast | None:
    """Returns None if more than two players still compete. Raises `Stopped` when time runs out."""
    if board.players == 2 and (turn := board.turn) is not None:
        lead = best_lead(workspace, board)
        leads = {turn: lead, 1 - turn: -lead}
    elif board.turn is None or _separated(workspace, board):
        leads = {seat: lead_bound(workspace, board, seat, 0) for seat in range(board.players)}
    else:
        return None
    line = line_keeping(
        workspace,
        board,
        lambda seat, at: lead_bound(workspace, at, seat, leads[seat]) >= leads[seat],
    )
    return Forecast(played(board, *line).standing().scores, line, proven=True)


def forecast(
    workspace: Workspace, board: Board, clock: Clock, to_prove: float, to_estimate: float
) -> Forecast:
    """Try to prove the result, or else estimate it. Each step gets a share of the time left."""
    if board.turn is None:
        return Forecast(board.standing().scores, (), proven=True)
    proof = clock.run(partial(prove, workspace, board), to_prove)
    return proof or estimate(workspace, board, clock, to_estimate)


def _separated(workspace: Workspace, board: Board) -> bool:
    s, empty = workspace.state, workspace.load(board)
    reach = [flood(s, around(s, stacks), empty) for stacks in s.stacks]
    return not board.starting and not any(one & other for one, other in combinations(reach, 2))
