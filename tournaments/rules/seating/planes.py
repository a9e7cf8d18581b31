"""Finite planes, from which all-play-all schedules at tables of five to ten are made.

A plane of order q has q × q points. Its lines fall into q + 1 sets of parallels, and any two points
lie on just one line. With players on the points, a line is a table and a set of parallels a round.
"""

from collections.abc import Iterator
from functools import cache
from itertools import count, cycle
from math import isqrt

# Orders that are powers of a prime p. A number's digits in base p are the coefficients of a
# polynomial. Each order has its p, and the polynomial that replaces a power of x that overflows.
_POWERS = {4: (2, 3), 8: (2, 3), 9: (3, 2), 16: (2, 3), 25: (5, 3), 27: (3, 5), 32: (2, 5)}


def orders(least: int) -> Iterator[int]:
    """The orders of the planes that are known here, from `least` upwards."""
    for order in count(max(2, least)):
        if order in _POWERS or all(order % n for n in range(2, isqrt(order) + 1)):
            yield order


def row_on_line(start: int, slope: int, column: int, order: int) -> int:
    """`start + slope × column`, in the finite field of this order."""
    if order not in _POWERS:
        return (start + slope * column) % order
    return _sum(start, _product(slope, column, order), _POWERS[order][0])


def rounds_on_plane(players: int, size: int, order: int) -> list[list[tuple[int, ...]]]:
    """Rounds in which everyone meets. The caller must check the sizes of the tables.

    Players share a point if there are more of them than points, and then meet in every round.
    """
    # One parabola is filled after another, since no line has more than two points of each.
    points = [
        (column, row)
        for start in range(order)
        for column in range(min(order, size))
        if (row := row_on_line(start, column, column, order)) < size
    ]
    rounds: list[list[list[int]]] = [[[] for _ in range(order)] for _ in range(order + 1)]
    for player, (column, row) in zip(range(players), cycle(points)):
        rounds[order][column].append(player)
        for slope in range(order):
            rounds[slope][row_on_line(row, slope, column, order)].append(player)
    return [[tuple(table) for table in tables if table] for tables in rounds]


@cache
def _sum(one: int, other: int, prime: int) -> int:
    if not (one and other):
        return one + other
    return (one + other) % prime + prime * _sum(one // prime, other // prime, prime)


@cache
def _product(one: int, other: int, order: int) -> int:
    if not other:
        return 0
    prime, overflow = _POWERS[order]
    if other % prime:
        return _sum(one, _product(one, other - 1, order), prime)
    carried, product = divmod(prime * _product(one, other // prime, order), order)
    for _ in range(carried):
        product = _sum(product, overflow, prime)
    return product
