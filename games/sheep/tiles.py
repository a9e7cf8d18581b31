"""Tiles: diamonds of four hexes."""

from collections.abc import Collection

from games.sheep.hexes import Hex, neighbours

Tile = tuple[Hex, ...]

# The three orientations, each sorted and measured from its least hex.
_ORIENTATIONS: tuple[Tile, ...] = (
    ((0, 0), (0, 1), (1, 0), (1, 1)),
    ((0, 0), (0, 1), (1, -1), (1, 0)),
    ((0, 0), (1, -1), (1, 0), (2, -1)),
)
TILE_HEXES = 4


def tiles_from(cell: Hex) -> list[Tile]:
    """The three tiles whose least hex is this one."""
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
    """A division of a joined-up pasture into tiles, in an order in which they can be laid."""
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
    # The least hex left can only be the least hex of its tile. That leaves three tries at each
    # of at most 16 steps, and no remainder is tried twice.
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
