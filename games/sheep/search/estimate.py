"""The best guess at a position that there is time for."""

from typing import NamedTuple

from games.sheep import Board, Move
from games.sheep.search.clock import Clock, wrapping
from games.sheep.search.field import Field
from games.sheep.search.lookahead import HEX, UNBOUNDED, look


class Forecast(NamedTuple):
    """Each seat's final hexes, and the play that leads there: all of it if proven, else a move."""

    hexes: tuple[float, ...]
    line: tuple[Move, ...]
    proven: bool


def glance(field: Field, board: Board, depth: int) -> Forecast:
    """Look a fixed number of moves ahead in a game that is not over."""
    s, seat = field.state, board.turn
    assert seat is not None
    look(s, 0, field.load(board), seat, seat, depth, -UNBOUNDED, UNBOUNDED)
    hexes = tuple(parts / HEX for parts in s.outlook[0, : board.players].tolist())
    return Forecast(hexes, (field.move(s.favourite[0]),), proven=False)


def estimate(field: Field, board: Board, clock: Clock, share: float) -> Forecast:
    """Look ever deeper. One move ahead is looked at even when there is no time left."""
    found = [wrapping(lambda: glance(field, board, 1))]

    def deepen() -> None:
        for depth in range(2, len(field.hexes) - len(board.stacks) + 1):
            found.append(glance(field, board, depth))

    clock.run(deepen, share)
    # Whoever moved last looks better off than they are, so take a whole round of depths.
    last_round = [forecast.hexes for forecast in found[-board.players :]]
    hexes = tuple(round(sum(seat) / len(seat), 2) for seat in zip(*last_round, strict=True))
    return found[-1]._replace(hexes=hexes)
