"""Exact numbers for points and tie-breaks: creating, sorting and formatting them."""

from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import Any, TypeVar

from games.messages import catalogue, gettext_noop

T = TypeVar("T")

# Messages, so that a figure in a stored sentence follows its reader's language too.
number_message = catalogue(
    "number",
    decimal=gettext_noop("%(whole)s.%(decimals)s"),
    thousands=gettext_noop("%(thousands)s,%(units)s"),
)

Figure = Fraction | int | None  # None: the data for it is missing


@lru_cache(maxsize=16384)
def exact(numerator: int, denominator: int) -> Fraction:
    """Return a cached Fraction. Creating one is slow, and standings reuse a few values."""
    return Fraction(numerator, denominator)


def sort_key(figure: Fraction | int) -> tuple[float, Fraction | int]:
    """Compare by float first, for speed, and by the exact value if the floats are equal."""
    return figure.numerator / figure.denominator, figure


def tied_groups(
    items: Iterable[T], key: Callable[[T], Any], *, lowest_first: bool = False
) -> list[list[T]]:
    """The items in groups of equal key, best first. Each group keeps the order given."""
    ordered = sorted(items, key=key, reverse=not lowest_first)
    return [list(group) for _, group in groupby(ordered, key)]


def ranked(groups: Iterable[list[T]]) -> Iterator[tuple[int, T]]:
    """Each item with its place. Places skip after a shared one: 1, 2, 2, 4."""
    ahead = 0
    for group in groups:
        for item in group:
            yield ahead + 1, item
        ahead += len(group)


def average_position(ahead: int, tied: int) -> Fraction:
    """Return the mean of the places shared by `tied` entrants, with `ahead` above them."""
    return exact(2 * ahead + tied + 1, 2)


def written(figure: Fraction | Decimal | float | None, decimals: int = 3) -> str:
    """Like `rounded`, for display in the reader's language. None is a dash."""
    whole, point, rest = ("–" if figure is None else rounded(figure, decimals)).partition(".")
    return number_message("decimal", whole=whole, decimals=rest) if point else whole


def rounded(figure: Fraction | Decimal | float, decimals: int = 3) -> str:
    """A number as programs read it: with a point, and without trailing zeros."""
    return _rounded(*figure.as_integer_ratio(), decimals)


def with_thousands(number: int | Decimal) -> str:
    return f"{number:,}".replace(",", number_message("thousands", thousands="", units=""))


@lru_cache(maxsize=4096)
def _rounded(numerator: int, denominator: int, decimals: int) -> str:
    nearest = Decimal(round(Fraction(numerator, denominator) * 10**decimals)).scaleb(-decimals)
    return f"{nearest.normalize():f}"
