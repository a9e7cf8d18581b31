"""Lays out one day's sessions as rows of a table whose columns are quarters of an hour."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

STEP = 15  # minutes
PER_HOUR = 60 // STEP
# However short a session is, it gets this part of the day's width, so that its name fits.
LEAST_PART = 12


class Cell(NamedTuple):
    span: int
    session: int | None  # its index, or None for free time
    on_the_hour: bool


@dataclass(frozen=True)
class Grid:
    first: int  # the first column, counted from midnight
    end: int
    places: Sequence[tuple[int, int]]  # each session's first column, and the one after its last

    @property
    def columns(self) -> int:
        return self.end - self.first

    @property
    def hours(self) -> list[tuple[int, int]]:
        """Each hour on the clock, with its number of columns."""
        starts = range(self.first, self.end, PER_HOUR)
        return [(at // PER_HOUR % 24, min(PER_HOUR, self.end - at)) for at in starts]

    @property
    def narrowest(self) -> int:
        return min(end - start for start, end in self.places)

    def rows(self, sessions: Sequence[int]) -> list[list[Cell]]:
        """The fewest rows in which none of these sessions overlap."""
        rows: list[list[int]] = []
        for session in sorted(sessions, key=lambda index: self.places[index][0]):
            start = self.places[session][0]
            if row := next((row for row in rows if self.places[row[-1]][1] <= start), None):
                row.append(session)
            else:
                rows.append([session])
        return [self._cells(row) for row in rows]

    def _cells(self, row: Sequence[int]) -> list[Cell]:
        starting = {self.places[session][0]: session for session in row}
        cells, at = [], self.first
        while at < self.end:
            if (session := starting.get(at)) is not None:
                until = self.places[session][1]
            else:
                next_hour = at + PER_HOUR - at % PER_HOUR
                until = min(next_hour, self.end, *(start for start in starting if start > at))
            cells.append(Cell(until - at, session, at % PER_HOUR == 0))
            at = until
        return cells


def lay_out(times: Sequence[tuple[int, int]]) -> Grid:
    """`times` are starts and ends in minutes from the day's midnight, so an end may pass 1440."""
    columns = [(round(start / STEP), round(end / STEP)) for start, end in times]
    first = min(start for start, _end in times) // 60 * PER_HOUR
    least = max(1, (max(end for _start, end in columns) - first) // LEAST_PART)
    places = [(start, max(end, start + least)) for start, end in columns]
    return Grid(first, max(end for _start, end in places), places)
