"""A pasture: the tiles that a game is played on."""

from collections.abc import Iterable
from functools import cached_property
from random import Random

from games.record import RecordError, RuleError
from games.sheep.hexes import Hex, fringe, hex_name, hex_names, parse_hex, regions, shape
from games.sheep.sentences import sheep_message
from games.sheep.tiles import (
    TILE_HEXES,
    Tile,
    contacts,
    divide,
    is_tile,
    tiles_from,
    tiles_over,
    touches,
)

MAX_HEXES = 64
MAX_TILES = MAX_HEXES // TILE_HEXES
TILES_PER_PLAYER = 4


class Pasture:
    """Tiles in the order laid. Immutable, and equal to any pasture with the same hexes.

    `Pasture()` is empty, ready for `lay`. Hexes left of column a or above row 1 have no name, so a
    tile laid there shifts the whole pasture. Raises `RecordError` or `RuleError`.
    """

    def __init__(self, tiles: Iterable[Iterable[Hex]] = ()) -> None:
        laid = [tuple(sorted(tile)) for tile in tiles]
        cells = [cell for tile in laid for cell in tile]
        _check_size(len(cells))
        left = min([0, *(q for q, _r in cells)])
        top = min([0, *(r for _q, r in cells)])
        if left or top:
            laid = [tuple((q - left, r - top) for q, r in tile) for tile in laid]
        self.tiles: tuple[Tile, ...] = tuple(laid)
        self.hexes: tuple[Hex, ...] = tuple(sorted(_covered(self.tiles)))
        self.order_known = True  # False if only the hexes were given, and the tiles worked out

    @classmethod
    def from_hexes(cls, hexes: Iterable[Hex]) -> "Pasture":
        listed = list(hexes)
        _check_size(len(listed))
        cells = frozenset(listed)
        if len(cells) < len(listed):
            twice = next(cell for cell in listed if listed.count(cell) > 1)
            raise RuleError(sheep_message("hex_twice", hex=hex_name(twice)))
        parts = sorted(regions(cells), key=len)
        if len(parts) > 1:
            raise RuleError(sheep_message("cut_off", hex=hex_name(parts[0][0])))
        tiles = divide(cells)
        if tiles is None:
            raise RuleError(sheep_message("not_tiles", hexes=len(cells)))
        pasture = cls(tiles)
        pasture.order_known = len(tiles) == 1
        return pasture

    @classmethod
    def parse(cls, text: str) -> "Pasture":
        """Read a list of hexes, or of tiles separated by commas."""
        _check_size(len(text.replace(",", " ").split(maxsplit=MAX_HEXES)))
        groups = [list(map(parse_hex, part.split())) for part in text.split(",") if part.strip()]
        if not groups:
            raise RecordError(sheep_message("no_hexes"))
        if len(groups) == 1 or all(len(group) == 1 for group in groups):
            return cls.from_hexes(cell for group in groups for cell in group)
        return cls(groups)

    @classmethod
    def random(cls, seed: int | str, tiles: int = 8, holes: bool = True) -> "Pasture":
        """Generate a pasture, always the same for a seed. `holes` allows holes but forces none."""
        if not 1 <= tiles <= MAX_TILES:
            raise RecordError(sheep_message("tile_count", most=MAX_TILES))
        rng = Random(seed)
        pasture = cls()
        while len(pasture.tiles) < tiles:
            cells = set(pasture.hexes)
            choices = pasture.placements()
            # Favour tiles with many shared sides, so that the pasture is compact, like a real one.
            weights = [max(1, contacts(tile, cells)) ** 2 for tile in choices]
            grown = pasture.lay(rng.choices(choices, weights)[0])
            while grown.has_holes and not holes:
                grown = pasture.lay(rng.choices(choices, weights)[0])
            pasture = grown
        return pasture

    def placements(self) -> list[Tile]:
        """Everywhere that the next tile may go. Coordinates may be negative."""
        if not self.tiles:
            return tiles_from((0, 0))
        if len(self.tiles) == MAX_TILES:
            return []
        cells = set(self.hexes)
        touching = {tile for cell in fringe(cells) for tile in tiles_over(cell)}
        return sorted(tile for tile in touching if cells.isdisjoint(tile))

    def lay(self, tile: Iterable[Hex] | str) -> "Pasture":
        """This pasture with one more tile."""
        cells = map(parse_hex, tile.split()) if isinstance(tile, str) else tile
        return Pasture([*self.tiles, cells])

    @property
    def text(self) -> str:
        """What `parse` reads: the tiles if their order is known, else the hexes."""
        return ", ".join(map(hex_names, self.tiles)) if self.order_known else hex_names(self.hexes)

    @cached_property
    def outer_edge(self) -> frozenset[Hex]:
        """The hexes that border the outside, as opposed to a hole."""
        outside = next(regions(fringe(self.hexes)), [])
        return frozenset(fringe(outside).intersection(self.hexes))

    @property
    def has_holes(self) -> bool:
        return len(list(regions(fringe(self.hexes)))) > 1

    def same_shape(self, other: "Pasture") -> bool:
        """Whether the pastures match after shifting and rotating. Mirror images do not match."""
        if not self.hexes or len(self.hexes) != len(other.hexes):
            return self == other
        wanted, cells = shape(other.hexes), list(self.hexes)
        for _rotation in range(6):
            if shape(cells) == wanted:
                return True
            cells = [(-r, q + r) for q, r in cells]
        return False

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pasture) and self.hexes == other.hexes

    def __hash__(self) -> int:
        return hash(self.hexes)

    def __repr__(self) -> str:
        return f"Pasture.parse({self.text!r})" if self.tiles else "Pasture()"


def _check_size(hexes: int) -> None:
    if hexes > MAX_HEXES:
        raise RecordError(sheep_message("too_many_hexes", most=MAX_HEXES))


def _covered(tiles: Iterable[Tile]) -> set[Hex]:
    covered: set[Hex] = set()
    for number, tile in enumerate(tiles, 1):
        if not is_tile(tile):
            raise RuleError(sheep_message("not_a_diamond", number=number, hexes=hex_names(tile)))
        if not covered.isdisjoint(tile):
            raise RuleError(sheep_message("tile_overlaps", number=number, hexes=hex_names(tile)))
        if covered and not touches(tile, covered):
            raise RuleError(sheep_message("tile_apart", number=number, hexes=hex_names(tile)))
        covered.update(tile)
    return covered
