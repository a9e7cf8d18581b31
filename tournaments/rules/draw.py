"""The draw of a knockout: which seed or qualifier goes to which slot of a round."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import TypeVar

T = TypeVar("T")


def seed_order(places: int) -> list[int]:
    """Return the seeds, from 0, in bracket order. For 8 places: 0, 7, 3, 4, 1, 6, 2, 5."""
    order = [0]
    while len(order) < places:
        order = [seed for upper in order for seed in (upper, 2 * len(order) - 1 - upper)]
    return order


def seeded_pairs(field: Sequence[T]) -> list[list[T]]:
    """Standard seeding, best first in `field`. The top seeds are alone if they have a bye."""
    order = seed_order(max(2, len(field)))
    return [
        [field[seed] for seed in order[i : i + 2] if seed < len(field)]
        for i in range(0, len(order), 2)
    ]


def neighbouring_pairs(field: Sequence[T]) -> list[list[T]]:
    """Pair neighbours in the bracket. After a round seated by hand, some may need byes."""
    waiting = iter(field)
    return [[next(waiting) for _ in pair] for pair in seeded_pairs(field)]


def larger_tables(
    field: Sequence[T], size: int, advance: int, origin: Callable[[T], Hashable]
) -> list[list[T]]:
    """Return the fewest tables, evenly seeded, separating players who come from one table."""
    count = -(-len(field) // size)
    if count > 1 and len(field) < count * (advance + 1):
        count -= 1  # one table would knock nobody out, so the top seeds get byes instead
    byes = max(0, len(field) - count * size)
    tables: list[list[T]] = [[] for _ in range(count)]
    for lap, start in enumerate(range(byes, len(field), count)):
        row = field[start : start + count]
        snake = tables[::-1] if lap % 2 else tables
        # A short row goes to the weakest tables, so that the top seeds have the smaller ones.
        targets = snake[-len(row) :] if lap % 2 == 0 else snake[: len(row)]
        turns = [targets[turn:] + targets[:turn] for turn in range(min(size, len(row)))]
        best = min(turns, key=partial(_rematches, row, origin))
        for table, seat in zip(best, row, strict=True):
            table.append(seat)
    return [[seat] for seat in field[:byes]] + tables


def _rematches(row: Sequence[T], origin: Callable[[T], Hashable], tables: list[list[T]]) -> int:
    return sum(
        origin(seat) == origin(other)
        for table, seat in zip(tables, row, strict=True)
        for other in table
    )
