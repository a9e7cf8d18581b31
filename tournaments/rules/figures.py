"""Exact figures: making them cheaply, placing by them, and writing them for people."""

from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import Any, TypeVar

T = TypeVar("T")

Figure = Fraction | int | None  # None: the data for it is missing


@lru_cache(maxsize=16384)
def exact(numerator: int, denominator: int) -> Fraction:
    """Making a fraction is slow, and standings need the same few over and over."""
    return Fraction(numerator, denominator)


def sort_key(figure: Fraction | int) -> tuple[float, Fraction | int]:
    """Floats compare quickly, and the exact figure decides whatever they cannot."""
    return figure.numerator / figure.denominator, figure


def level_groups(
    items: Iterable[T], key: Callable[[T], Any], *, lowest_first: bool = False
) -> list[list[T]]:
    """The items in groups of equal key, best first. Each group keeps the order given."""
    return [
        list(group) for _, group in groupby(sorted(items, key=key, reverse=not lowest_first), key)
    ]


def ranked(groups: Iterable[list[T]]) -> Iterator[tuple[int, T]]:
    """Each item with its place. Places skip after a shared one: 1, 2, 2, 4."""
    ahead = 0
    for group in groups:
        for item in group:
            yield ahead + 1, item
        ahead += len(group)


def average_position(ahead: int, level: int) -> Fraction:
    """The mean of the places that `level` entrants fill behind `ahead` others."""
    return exact(2 * ahead + level + 1, 2)


def written(figure: Fraction | Decimal | int | None, decimals: int = 3) -> str:
    if figure is None:
        return "–"
    return _written(*figure.as_integer_ratio(), decimals)


@lru_cache(maxsize=4096)
def _written(numerator: int, denominator: int, decimals: int) -> str:
    rounded = Decimal(round(Fraction(numerator, denominator) * 10**decimals)).scaleb(-decimals)
    return f"{rounded.normalize():f}"
