"""The grid, in axial coordinates: column q and row r, both from 0, so that (0, 0) is a1."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from games.record import RecordError
from games.sheep.sentences import sheep_message
from games.text import quoted

Hex = tuple[int, int]

DIRECTIONS: tuple[Hex, ...] = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
HEX_PATTERN = "[a-z]{1,3}[1-9][0-9]{0,3}"
_HEX = re.compile(HEX_PATTERN)


def hex_name(cell: Hex) -> str:
    column, letters = cell[0] + 1, ""
    while column > 0:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("a") + letter) + letters
    return f"{letters}{cell[1] + 1}"


@lru_cache(maxsize=2048)
def parse_hex(name: str) -> Hex:
    """Raises `RecordError`."""
    text = name.lower()
    if not _HEX.fullmatch(text):
        raise RecordError(sheep_message("not_a_hex", text=quoted(name)))
    letters = text.rstrip("0123456789")
    column = 0
    for letter in letters:
        column = column * 26 + ord(letter) - ord("a") + 1
    return column - 1, int(text[len(letters) :]) - 1


def hex_names(cells: Iterable[Hex]) -> str:
    """The names in reading order, row by row."""
    return " ".join(map(hex_name, sorted(cells, key=lambda cell: cell[::-1])))


@lru_cache(maxsize=2048)
def neighbours(cell: Hex) -> tuple[Hex, ...]:
    q, r = cell
    return tuple((q + dq, r + dr) for dq, dr in DIRECTIONS)


def fringe(cells: Collection[Hex]) -> set[Hex]:
    """The hexes that touch these and are not among them."""
    return set().union(*map(neighbours, cells)).difference(cells)


def regions(cells: Iterable[Hex]) -> Iterator[list[Hex]]:
    """Yield the groups of connected hexes, starting with the one that has the lowest hex."""
    left = set(cells)
    while left:
        region = [min(left)]
        left.remove(region[0])
        for cell in region:
            for near in neighbours(cell):
                if near in left:
                    left.remove(near)
                    region.append(near)
        yield region


def direction(origin: Hex, target: Hex) -> Hex | None:
    """The step that leads from one hex to another, if they are in a straight line."""
    dq, dr = target[0] - origin[0], target[1] - origin[1]
    if origin == target or (dq and dr and dq != -dr):
        return None
    length = max(abs(dq), abs(dr))
    return dq // length, dr // length


def shape(cells: Collection[Hex]) -> frozenset[Hex]:
    """Return the hexes shifted so that their lowest column and row are both 0."""
    left, top = min(q for q, _r in cells), min(r for _q, r in cells)
    return frozenset((q - left, r - top) for q, r in cells)
