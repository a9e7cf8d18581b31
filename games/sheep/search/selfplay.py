"""Self-play on a pasture, to see whether it favours a seat."""

from random import Random

from games.chance import wilson
from games.sheep import Board, Outcome
from games.sheep.analysis_results import Fairness, SeatRecord
from games.sheep.search.clock import Clock
from games.sheep.search.estimate import search_to_depth
from games.sheep.search.workspace import Workspace

_DEPTH = 3


def self_play(
    workspace: Workspace, start: Board, clock: Clock, seed: int | str, herd_rule: bool
) -> Fairness:
    """The seed fixes the games and their order; the time only decides how many are played."""
    rng = Random(seed)
    outcomes: list[Outcome] = []
    seen: set[int] = set()

    def play_on() -> None:
        while True:
            board = start.copy()
            while (outcome := board.outcome(herd_rule)) is None:
                # Add up to two hexes of noise to each evaluation, so that the games differ.
                workspace.state.noise_seed = rng.getrandbits(62) | 1
                board.push(search_to_depth(workspace, board, _DEPTH).line[0])
            outcomes.append(outcome)
            seen.add(hash(tuple(board.moves)))

    clock.run(play_on)
    seats = tuple(_record(outcomes, seat) for seat in range(start.players))
    return Fairness(len(outcomes), len(seen), seats)


def _record(outcomes: list[Outcome], seat: int) -> SeatRecord:
    wins = sum(1 / game.places.count(1) for game in outcomes if game.places[seat] == 1)
    hexes = sum(game.scores[seat] for game in outcomes)
    games = max(1, len(outcomes))
    return SeatRecord(wins, wins / games, *wilson(wins, len(outcomes)), hexes / games)
