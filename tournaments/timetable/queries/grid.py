"""Each day's sessions as a grid of rooms by hours."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tournaments.models import Olympiad
from tournaments.models.schedule import Session
from tournaments.results.queries.rooms import room_key
from tournaments.rules.day_grid import Cell, Grid, lay_out
from tournaments.rules.names import fold
from tournaments.schedule.queries import sessions_of

MINUTE = timedelta(minutes=1)
# In rem. The grid is made wider than a phone if a name or an hour's number would not fit.
LEAST_SESSION, LEAST_HOUR = 3.4, 1.3
WIDTHS = (22, 32, 44, 66)  # `timetable.css` has a class for each
LINES_ON_PAPER = 21  # with more, smaller type keeps a day on one page


class RoomRows(NamedTuple):
    name: str  # empty for the sessions without a room
    rows: list[list[tuple[Cell, Session | None]]]


class Day(NamedTuple):
    date: date
    grid: Grid
    rooms: list[RoomRows]

    @property
    def width(self) -> int:
        grid = self.grid
        needed = max(LEAST_SESSION * grid.columns / grid.narrowest, LEAST_HOUR * len(grid.hours))
        return next((width for width in WIDTHS if width >= needed), WIDTHS[-1])

    @property
    def crowded(self) -> bool:
        return sum(1 + 2 * len(room.rows) for room in self.rooms) > LINES_ON_PAPER


def sessions_by_day(olympiad: Olympiad) -> dict[date, list[Session]]:
    """A session that runs past midnight belongs to the day on which it starts."""
    zone, days = ZoneInfo(olympiad.time_zone), defaultdict(list)
    for session in sessions_of(olympiad):
        days[session.starts_at.astimezone(zone).date()].append(session)
    return dict(days)


def opening_day(days: dict[date, list[Session]], now: datetime, today: date) -> date:
    """The first day with a session that is today or not yet over, or else the first of all."""
    ahead = (day for day in days if day >= today or any(one.ends_at > now for one in days[day]))
    return next(ahead, min(days, default=today))


def day_of(olympiad: Olympiad, day: date, sessions: Sequence[Session]) -> Day:
    zone, midnight = ZoneInfo(olympiad.time_zone), datetime.combine(day, time())

    def on_the_clock(moment: datetime) -> int:
        return (moment.astimezone(zone).replace(tzinfo=None) - midnight) // MINUTE

    grid = lay_out([(on_the_clock(one.starts_at), on_the_clock(one.ends_at)) for one in sessions])
    in_room = defaultdict(list)
    for index, session in enumerate(sessions):
        in_room[room_key(session.room)].append(index)
    rooms = []
    for key in sorted(in_room, key=lambda key: (not key, _with_numbers_in_order(key))):
        rows = [
            [(cell, None if cell.session is None else sessions[cell.session]) for cell in row]
            for row in grid.rows(in_room[key])
        ]
        rooms.append(RoomRows(sessions[in_room[key][0]].room, rows))
    return Day(day, grid, rooms)


def _with_numbers_in_order(name: str) -> list[str]:
    return [word.zfill(9) if word.isdigit() else word for word in fold(name).split()]
