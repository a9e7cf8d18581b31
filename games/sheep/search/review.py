"""Goes through a game to see who stood better, and where it was lost."""

from functools import partial

from games.sheep import Board, Move
from games.sheep.moves import PASS, TIME
from games.sheep.search.clock import Clock
from games.sheep.search.estimate import Forecast, estimate
from games.sheep.search.field import Field
from games.sheep.search.proof import prove
from games.sheep.search.results import Mistake, Review, Step

_PROOF_SHARE = 0.7
# A smaller loss than this, between two estimates, is as likely to be noise.
_NOTICEABLE = 0.5


def review_game(field: Field, final: Board, clock: Clock) -> Review:
    boards = [final.copy()]
    for _move in final.moves:
        boards.insert(0, boards[0].copy())
        boards[0].pop()
    forecasts = _forecasts(field, boards, clock)
    steps = tuple(
        _step(action, move, boards[action - 1], forecasts[action - 1], forecasts[action])
        for action, move in enumerate(final.moves, 1)
    )
    proven = [action for action, forecast in enumerate(forecasts) if forecast.proven]
    mistake = _losing_move(final, steps, forecasts)
    return Review(steps, mistake, min(proven, default=None), int(field.state.nodes))


def _forecasts(field: Field, boards: list[Board], clock: Clock) -> list[Forecast]:
    """Prove backwards from the end, each proof feeding the next, then estimate the rest."""
    found: list[Forecast] = []
    if boards[-1].turn is None:
        found.append(Forecast(boards[-1].standing().scores, (), proven=True))

    def prove_backwards() -> None:
        while len(found) < len(boards) and (proof := prove(field, boards[-1 - len(found)])):
            found.append(proof)

    clock.run(prove_backwards, _PROOF_SHARE)
    for left in range(len(boards) - len(found), 0, -1):
        found.append(estimate(field, boards[left - 1], clock, 1 / left))
    return found[::-1]


def _lead(forecast: Forecast, seat: int, resigned: frozenset[int]) -> float:
    """A seat's hexes less those of its strongest rival."""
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
    """The last move proven to lose the game, or else a loser's costliest while still in it."""
    lead = partial(_lead, resigned=final.resigned)
    outcome = final.outcome()
    suspects = []
    for step in steps:
        if step.seat is None or step.best is None or step.loss < _NOTICEABLE:
            continue
        before, after = found[step.action - 1], found[step.action]
        lost = outcome.places[step.seat] > 1 if outcome else lead(found[-1], step.seat) < 0
        had, has = lead(before, step.seat), lead(after, step.seat)
        if not lost or (before.proven and had < 0) or (after.proven and has > 0):
            continue
        proven = before.proven and has < 0
        mistake = Mistake(step.action, step.seat, step.move, step.best, step.loss, proven)
        suspects.append(((proven, had >= 0 >= has, step.action if proven else step.loss), mistake))
    return max(suspects, key=lambda suspect: suspect[0])[1] if suspects else None
