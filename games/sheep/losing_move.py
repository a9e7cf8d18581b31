"""How a reviewed game ended, and which move lost it. It needs only the steps, and no numba."""

from collections.abc import Collection, Sequence

from games.sheep.analysis_results import Ending, Mistake, Step
from games.sheep.moves import RESIGN, TIME

# A smaller difference between two estimates may be noise.
_MIN_LOSS = 0.5
_CLEAR_LEAD = 2  # by an estimate, at which an earlier mistake counts as made good


def lead(hexes: Sequence[float], seat: int, resigned: Collection[int | None] = ()) -> float:
    """A seat's hexes minus those of its best opponent."""
    rivals = [held for other, held in enumerate(hexes) if other != seat and other not in resigned]
    return hexes[seat] - max(rivals, default=0)


def ending(steps: Sequence[Step], is_over: bool) -> Ending | None:
    """None if the game was played out and won on hexes, or is not over."""
    for stop in steps:
        if stop.move == str(TIME) or (stop is steps[-1] and stop.move == str(RESIGN)):
            before = steps[stop.action - 2]
            return Ending(stop.move, stop.seat, before.hexes, before.proven)
    if not is_over:
        return None
    last, resigned = steps[-1], _resigned(steps)
    seats = [seat for seat in range(len(last.hexes)) if seat not in resigned]
    is_level = max(lead(last.hexes, seat, resigned) for seat in seats) == 0
    return Ending("level", None, last.hexes, last.proven) if is_level else None


def losing_move(steps: Sequence[Step], proven_from: int | None) -> Mistake | None:
    """The move that is proven to have lost the game for good, or else a loser's costliest."""
    resigned, candidates = _resigned(steps), []
    for step in steps:
        if (seat := step.seat) is None or step.best is None or step.loss < _MIN_LOSS:
            continue
        if seat not in resigned and lead(steps[-1].hexes, seat, resigned) >= 0:
            continue
        since = _until_stopped(steps[step.action - 1 :], seat)
        if any(lead(s.hexes, seat, resigned) >= 0 for s in since if s.proven or s is since[-1]):
            continue
        if any(lead(s.hexes, seat, resigned) >= _CLEAR_LEAD for s in since):
            continue
        has = lead(step.hexes, seat, resigned)
        had, proven = has + step.loss, proven_from is not None and proven_from < step.action
        if had >= 0 or not proven:
            mistake = Mistake(step.action, seat, step.move, step.best, step.loss, proven)
            candidates.append(((proven, had >= 0 >= has, step.loss), mistake))
    return max(candidates, key=lambda candidate: candidate[0])[1] if candidates else None


def _resigned(steps: Sequence[Step]) -> set[int | None]:
    return {step.seat for step in steps if step.move == str(RESIGN)}


def _until_stopped(steps: Sequence[Step], seat: int) -> Sequence[Step]:
    """Without the count after time was called or this seat resigned, which is not best play's."""
    for index, step in enumerate(steps):
        if step.move == str(TIME) or (step.move, step.seat) == (str(RESIGN), seat):
            return steps[:index]
    return steps
