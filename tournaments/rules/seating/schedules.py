"""All-play-all schedules for players numbered from 0. A round is worked out only when asked for."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count, takewhile
from typing import NamedTuple

from tournaments.rules.seating.covering import MOST_SEARCHED, cover
from tournaments.rules.seating.designs import design
from tournaments.rules.seating.planes import orders, rounds_on_plane, row_on_line
from tournaments.rules.seating.sizes import LARGEST_SMALL_TABLE

Seats = tuple[int, ...]


class Schedule(NamedTuple):
    rounds: int
    tables: Callable[[int], Iterable[Seats]]  # of a round counted from 0; anyone else sits out


def listed(rounds: Sequence[Sequence[Seats]]) -> Schedule:
    return Schedule(len(rounds), rounds.__getitem__)


def full_schedule(players: int, table_size: int, cycles: int = 1) -> Schedule:
    """Everyone meets everyone at least once in each cycle."""
    once = _berger(players) if table_size == 2 else _larger_tables(players, table_size)

    def tables(number: int) -> Iterator[Seats]:
        cycle, number = divmod(number, once.rounds)
        return (seats[::-1] if cycle % 2 else seats for seats in once.tables(number))

    return Schedule(once.rounds * cycles if players > 1 else 0, tables)


def _berger(players: int) -> Schedule:
    """In an odd field, whoever is drawn against the missing last number sits out."""
    last = players - 1 + players % 2

    def tables(number: int) -> Iterator[Seats]:
        pivot = number * (last + 1) // 2 % last
        if last < players:
            yield (last, pivot) if number % 2 else (pivot, last)
        for step in range(1, (last + 1) // 2):
            yield (pivot + step) % last, (pivot - step) % last

    return Schedule(last, tables)


@lru_cache(maxsize=256)
def _larger_tables(players: int, size: int) -> Schedule:
    if players <= size:
        return listed([[tuple(range(players))]])
    if size > LARGEST_SMALL_TABLE:
        return _five_or_more(players, size)
    # A field with no design uses the next larger one, and leaves the extra seats empty.
    for seats in range(players, players + size):
        if rounds := design(seats, size):
            return listed([[_present(t, players) for t in tables] for tables in rounds])
    rows = next(n for n in count(-(-players // size)) if n % 4 != 2 and (size == 3 or n % 3))
    return _by_columns(players, size, rows, _slid)


def _five_or_more(players: int, size: int) -> Schedule:
    """The shortest of a few constructions. Of equals, the search has the most even tables."""
    found, unevenness = [], 2 if size < 7 else 3
    for order in takewhile(lambda order: order <= size + 1, orders(2)):
        rounds = rounds_on_plane(players, size, order) if players <= size * size else []
        sizes = [len(table) for tables in rounds for table in tables]
        if sizes and max(sizes) <= size and min(sizes) >= max(2, max(sizes) - unevenness):
            found.append(listed(rounds))
    if players > MOST_SEARCHED or players > size * size:
        rows = next(n for n in orders(-(-players // size)) if n * n >= players)
        found.append(_by_columns(players, size, rows, row_on_line))
    if players <= MOST_SEARCHED:
        most = min((schedule.rounds for schedule in found), default=None)
        if searched := cover(players, size, {}, 1, most):
            found.insert(0, listed(searched))
    return min(found, key=lambda schedule: schedule.rounds)


def _by_columns(
    players: int, size: int, rows: int, slid: Callable[[int, int, int, int], int]
) -> Schedule:
    """Deal the field into one column per seat, and slide the columns past each other.

    Each player so meets all those in other columns once. Then each column plays among itself.
    """
    heights = [min(rows, players - first) for first in range(0, players, rows)]
    columns = range(len(heights))
    if size > LARGEST_SMALL_TABLE and heights[-1] < size // 2:
        heights[-2:] = [sum(heights[-2:])]  # too few for a table of their own
    within = [_larger_tables(height, size) for height in heights]

    def tables(number: int) -> Iterator[Seats]:
        if number < rows:
            for row in range(rows):
                seats = (c * rows + slid(row, c, number, rows) for c in columns)
                yield _present(seats, players)
            return
        for column, schedule in enumerate(within):
            for table in schedule.tables((number - rows) % schedule.rounds):
                yield tuple(column * rows + seat for seat in table)

    return Schedule(rows + max(schedule.rounds for schedule in within), tables)


def _slid(row: int, speed: int, number: int, rows: int) -> int:
    """The row that a column of this speed brings to `row` in round `number`.

    The difference of any two speeds must be invertible. In the odd part of `rows` the
    speeds are 0, 1, 2, 3; in its power of two they are the polynomials 0, 1, x, x + 1, modulo
    x^k + x + 1. Hence `rows` cannot be twice an odd number nor, with four columns, a multiple of 3.
    """
    twos = rows & -rows
    (high, low), (high_step, low_step) = divmod(row, twos), divmod(number, twos)
    times_x = 2 * low_step if 2 * low_step < twos else 2 * low_step ^ twos ^ 3
    low ^= (0, low_step, times_x, times_x ^ low_step)[speed]
    return (high + speed * high_step) % (rows // twos) * twos + low


def _present(seats: Iterable[int], players: int) -> Seats:
    return tuple(seat for seat in seats if seat < players)
