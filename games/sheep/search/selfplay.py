"""Plays a pasture against itself, to see whether it favours a seat."""

from random import Random

from games.chance import wilson
from games.sheep import Board, Outcome
from games.sheep.search.clock import Clock
from games.sheep.search.estimate import glance
from games.sheep.search.field import Field
from games.sheep.search.results import Fairness, SeatRecord

_DEPTH = 3


def self_play(
    field: Field, start: Board, clock: Clock, seed: int | str, herd_rule: bool
) -> Fairness:
    """The seed fixes the games and their order; the time only decides how many are played."""
    chance = Random(seed)
    outcomes: list[Outcome] = []
    seen: set[int] = set()

    def play_on() -> None:
        while True:
            board = start.copy()
            while (outcome := board.outcome(herd_rule)) is None:
                # Each position is misjudged by up to two hexes, differently at every move.
                field.state.whim = chance.getrandbits(62) | 1
                board.push(glance(field, board, _DEPTH).line[0])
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
