"""Evaluates every position of a game, and finds the losing move."""

from functools import partial

from games.sheep import Board, Move
from games.sheep.moves import PASS, TIME
from games.sheep.search.clock import Clock
from games.sheep.search.estimate import Forecast, estimate
from games.sheep.search.proof import prove
from games.sheep.search.results import Mistake, Review, Step
from games.sheep.search.workspace import Workspace

_PROOF_SHARE = 0.7
# A smaller difference between two estimates may be noise.
_MIN_LOSS = 0.5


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
    proven = [action for action, forecast in enumerate(forecasts) if forecast.proven]
    mistake = _losing_move(final, steps, forecasts)
    return Review(steps, mistake, min(proven, default=None), int(workspace.state.nodes))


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


def _lead(forecast: Forecast, seat: int, resigned: frozenset[int]) -> float:
    """A seat's hexes minus those of its best opponent."""
    rivals = [hexes for n, hexes in enumerate(forecast.hexes) if n != seat and n not in resigned]
    return forecast.hexes[seat] - max(rivals, default=0)


def _step(action: int, move: Move, board: Board, before: Forecast, after: Forecast) -> Step:
    seat, best, loss = board.turn, None, 0.0
    if move.target is not None and seat is not None:
        best = str(before.line[0])
        if move != before.line[0]:
            drop = _lead(before, seat, board.resigned) - _lead(after, seat, board.resigned)
            loss = round(max(0.0, drop), 2)
    margin = round(after.hexes[0] - after.hexes[1], 2) if board.players == 2 else None
    actor = None if move in (PASS, TIME) else seat
    return Step(action, actor, str(move), after.hexes, margin, after.proven, best, loss)


def _losing_move(final: Board, steps: tuple[Step, ...], found: list[Forecast]) -> Mistake | None:
    """Return the last move proven to lose, or else a loser's worst before the game was lost."""
    lead = partial(_lead, resigned=final.resigned)
    outcome = final.outcome()
    candidates = []
    for step in steps:
        if step.seat is None or step.best is None or step.loss < _MIN_LOSS:
            continue
        before, after = found[step.action - 1], found[step.action]
        lost = outcome.places[step.seat] > 1 if outcome else lead(found[-1], step.seat) < 0
        had, has = lead(before, step.seat), lead(after, step.seat)
        if not lost or (before.proven and had < 0) or (after.proven and has > 0):
            continue
        proven = before.proven and has < 0
        mistake = Mistake(step.action, step.seat, step.move, step.best, step.loss, proven)
        priority = (proven, had >= 0 >= has, step.action if proven else step.loss)
        candidates.append((priority, mistake))
    return max(candidates, key=lambda candidate: candidate[0])[1] if candidates else None
