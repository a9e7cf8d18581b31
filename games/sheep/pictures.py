"""The data for drawing pastures and positions. A hex is 52 units wide and 60 high."""

from games.parts import Data
from games.record import RecordError
from games.sheep.board import Board
from games.sheep.hexes import Hex, hex_name, hex_names, neighbours
from games.sheep.moves import Move
from games.sheep.pasture import Pasture
from games.viewer import RecordViewer

# Side n, towards the nth neighbour, runs from corner n to the next.
_CORNERS = ((26, -15), (26, 15), (0, 30), (-26, 15), (-26, -15), (0, -30))
_MARGIN = 34
_MAX_DISTANCE = 160  # a hex further than this from the pasture is not drawn


def pasture_picture(pasture: Pasture, also: tuple[Hex, ...] = ()) -> Data:
    xs, ys = zip(*map(_centre, (*pasture.hexes, *also)), strict=True)
    width, height = max(xs) - min(xs) + 2 * _MARGIN, max(ys) - min(ys) + 2 * _MARGIN
    return {
        "box": f"{min(xs) - _MARGIN} {min(ys) - _MARGIN} {width} {height}",
        "hexes": [
            {**_spot(cell), "tile": number}
            for number, tile in enumerate(pasture.tiles, 1)
            for cell in tile
        ],
        "tiles": [hex_names(tile) for tile in pasture.tiles],
        "seams": "".join(_outline(tile) for tile in pasture.tiles),
    }


class BoardViewer(RecordViewer[Board]):
    def picture(self, position: Board, refused: str, last: bool) -> Data:
        move = _parse_or_empty(refused) if refused else next(reversed(position.moves), Move())
        ends = {"origin": move.origin, "target": move.target}
        shown = {end: cell for end, cell in ends.items() if cell and _near(cell, position.pasture)}
        count = position.standing()
        return {
            **pasture_picture(position.pasture, tuple(shown.values())),
            "stacks": [
                {**_spot(cell), "seat": seat, "sheep": sheep}
                for cell, (seat, sheep) in sorted(position.stacks.items())
            ],
            "move": {"illegal": bool(refused), **{end: _spot(cell) for end, cell in shown.items()}},
            "seats": [
                {"hexes": hexes, "herd": herd, "resigned": seat in position.resigned}
                for seat, (hexes, herd) in enumerate(zip(count.scores, count.herds, strict=True))
            ],
            "turn": position.turn,
        }


def _parse_or_empty(action: str) -> Move:
    try:
        return Move.parse(action)
    except RecordError:
        return Move()


def _centre(cell: Hex) -> tuple[int, int]:
    return 52 * cell[0] + 26 * cell[1], 45 * cell[1]


def _spot(cell: Hex) -> Data:
    x, y = _centre(cell)
    return {"name": hex_name(cell), "x": x, "y": y}


def _near(cell: Hex, pasture: Pasture) -> bool:
    x, y = _centre(cell)
    return any(abs(x - a) + abs(y - b) <= _MAX_DISTANCE for a, b in map(_centre, pasture.hexes))


def _outline(tile: tuple[Hex, ...]) -> str:
    sides = []
    for cell in tile:
        x, y = _centre(cell)
        for side, near in enumerate(neighbours(cell)):
            if near not in tile:
                (ax, ay), (bx, by) = _CORNERS[side], _CORNERS[(side + 1) % 6]
                sides.append(f"M{x + ax} {y + ay}L{x + bx} {y + by}")
    return "".join(sides)
