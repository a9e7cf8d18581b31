"""Tiles: diamonds of four hexes."""

from collections.abc import Collection

from games.sheep.hexes import Hex, neighbours

Tile = tuple[Hex, ...]

# The three orientations, each sorted and relative to its lowest hex.
_ORIENTATIONS: tuple[Tile, ...] = (
    ((0, 0), (0, 1), (1, 0), (1, 1)),
    ((0, 0), (0, 1), (1, -1), (1, 0)),
    ((0, 0), (1, -1), (1, 0), (2, -1)),
)
TILE_HEXES = 4


def tiles_from(cell: Hex) -> list[Tile]:
    """Return the three tiles whose lowest hex, in sorted order, is this one."""
    q, r = cell
    return [tuple([(q + dq, r + dr) for dq, dr in offsets]) for offsets in _ORIENTATIONS]


def tiles_over(cell: Hex) -> list[Tile]:
    """The twelve tiles that cover this hex."""
    q, r = cell
    return [
        tuple([(q - aq + dq, r - ar + dr) for dq, dr in offsets])
        for offsets in _ORIENTATIONS
        for aq, ar in offsets
    ]


def is_tile(cells: Tile) -> bool:
    """Whether these sorted hexes form a diamond."""
    return bool(cells) and cells in tiles_from(cells[0])


def contacts(tile: Tile, cells: Collection[Hex]) -> int:
    """How many hex sides a tile shares with these hexes."""
    return sum(near in cells for cell in tile for near in neighbours(cell))


def touches(tile: Tile, cells: set[Hex]) -> bool:
    return any(not cells.isdisjoint(neighbours(cell)) for cell in tile)


def divide(cells: frozenset[Hex]) -> list[Tile] | None:
    """Divide connected hexes into tiles, in a legal order for laying. None if it is impossible."""
    loose = _cover(cells, set())
    if loose is None:
        return None
    laid: list[Tile] = []
    covered: set[Hex] = set()
    while loose:
        tile = next(tile for tile in loose if not laid or touches(tile, covered))
        loose.remove(tile)
        laid.append(tile)
        covered.update(tile)
    return laid


def _cover(cells: frozenset[Hex], dead_ends: set[frozenset[Hex]]) -> list[Tile] | None:
    # The lowest remaining hex must be the lowest of its tile, so each of at most 16 steps has
    # three choices. `dead_ends` stops the same remainder from being tried twice.
    if not cells:
        return []
    if cells not in dead_ends:
        for tile in tiles_from(min(cells)):
            if cells.issuperset(tile):
                rest = _cover(cells.difference(tile), dead_ends)
                if rest is not None:
                    return [tile, *rest]
        dead_ends.add(cells)
    return None
