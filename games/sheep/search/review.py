"""Evaluates every position of a game, and finds the losing move."""

from games.sheep import Board, Move
from games.sheep.analysis_results import Review, Step
from games.sheep.losing_move import ending, lead, losing_move
from games.sheep.moves import PASS, TIME
from games.sheep.search.clock import Clock
from games.sheep.search.estimate import Forecast, estimate
from games.sheep.search.proof import prove
from games.sheep.search.workspace import Workspace

_PROOF_SHARE = 0.7


def review_game(workspace: Workspace, final: Board, clock: Clock) -> Review:
    boards = [final.copy()]
    for _move in final.moves:
        boards.insert(0, boards[0].copy())
        boards[0].pop()
    forecasts = _forecasts(workspace, boards, clock)
    steps = tuple(
        _step(action, move, boards[action - 1], forecasts[action - 1], forecasts[action])
        for action, move in enumerate(final.moves, 1)
    )
    proven_from = next((action for action, one in enumerate(forecasts) if one.proven), None)
    mistake, end = losing_move(steps, proven_from), ending(steps, final.turn is None)
    return Review(steps, mistake, proven_from, workspace.nodes, end)


def _forecasts(workspace: Workspace, boards: list[Board], clock: Clock) -> list[Forecast]:
    """Prove backwards from the end, reusing earlier proofs, then estimate the rest."""
    found: list[Forecast] = []
    if boards[-1].turn is None:
        found.append(Forecast(boards[-1].standing().scores, (), proven=True))

    def prove_backwards() -> None:
        while len(found) < len(boards) and (proof := prove(workspace, boards[-1 - len(found)])):
            found.append(proof)

    clock.run(prove_backwards, _PROOF_SHARE)
    for left in range(len(boards) - len(found), 0, -1):
        found.append(estimate(workspace, boards[left - 1], clock, 1 / left))
    return found[::-1]


def _step(action: int, move: Move, board: Board, before: Forecast, after: Forecast) -> Step:
    seat, best, loss = board.turn, None, 0.0
    if move.target is not None and seat is not None:
        best = str(before.line[0])
        if move != before.line[0]:
            drop = lead(before.hexes, seat, board.resigned) - lead(
                after.hexes, seat, board.resigned
            )
            loss = round(max(0.0, drop), 2)
    margin = round(after.hexes[0] - after.hexes[1], 2) if board.players == 2 else None
    actor = None if move in (PASS, TIME) else seat
    return Step(action, actor, str(move), after.hexes, margin, after.proven, best, loss)
