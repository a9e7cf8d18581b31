"""When each line's session is. Its day may be in the line, in one above, or in a heading."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.core.dates import local_date
from tournaments.core.errors import Refused
from tournaments.files.imports.heading_words import normalised
from tournaments.files.imports.headings import spellings
from tournaments.files.imports.plan import Fault, Plan
from tournaments.files.imports.table import Line
from tournaments.files.imports.values import quoted
from tournaments.programme.reading.cells import filled, heading_of, in_column
from tournaments.programme.reading.columns import DAY, DURATION, END, END_DAY, START, WEEKDAY
from tournaments.rules import written_times as times
from tournaments.rules.written_days import Days, WrittenDay, YearHints, weekdays_named, written_day
from tournaments.rules.written_times import Clock, Period

NOT_SCHEDULED = "TBA"
UNSCHEDULED = f"{NOT_SCHEDULED}, tbc, tbd, to be announced, to be confirmed, not scheduled, 待定"
MAX_HEADING_CELLS = 3  # commas may have divided "Sunday, August 21, 2016"


class LocalTimes(NamedTuple):
    """An end before the start is on the next day."""

    day: date
    start: time
    end: time


@dataclass
class _Written:
    line: Line
    day: WrittenDay | None = None
    day_column: str = DAY.key
    day_line: int = 0  # where the day is written
    end_day: WrittenDay | None = None
    clocks: list[tuple[Clock, Clock | int]] = field(default_factory=list)


def day_heading(cells: Sequence[str]) -> WrittenDay | None:
    """Returns the day of a line that holds nothing else."""
    texts = list(dict.fromkeys(filter(None, cells)))
    if len(texts) > MAX_HEADING_CELLS or any(times.day_and_times(text)[1] for text in texts):
        return None
    return written_day(" ".join(texts))


def times_by_line(
    plan: Plan, lines: Sequence[Line], headings: dict[int, WrittenDay], hints: YearHints
) -> dict[int, list[LocalTimes]]:
    """A line that is refused has no key, and one that is not yet scheduled has an empty list."""
    written = []
    for line in lines:
        with plan.at(line):
            written.append(_written(plan, line))
    refused = {line.number for line in lines} - {one.line.number for one in written}
    dated = list(_with_days_from_above(plan, written, headings, refused))
    named = (day for one in dated for day in (one.day, one.end_day) if day)
    days = Days(named, hints, plan.table.choices.dates)
    if days.ambiguous:
        plan.faults.append(_order_needed(plan, dated, *days.ambiguous))
        return {}
    if days.guessed_year:
        message = _("The dates have no year, so %(year)s is taken. To change it, give one a year.")
        plan.warnings.append(message % {"year": days.guessed_year})
    clocks = (clock for one in dated for pair in one.clocks for clock in pair)
    in_24_hours = times.uses_24_hours(clock for clock in clocks if isinstance(clock, Clock))
    found: dict[int, list[LocalTimes]] = {one.line.number: [] for one in written if not one.clocks}
    guesses = []
    for one in dated:
        with plan.at(one.line):
            day, periods = _resolved(plan, one, days, in_24_hours)
            found[one.line.number] = [_local(day, period) for period in periods]
            guesses += [(one.line.number, period) for period in periods if period.guessed]
    for number, period in guesses[:1]:
        message = _(
            "Some times have no am or pm, and are taken to be after noon: "
            "line %(line)d is from %(start)s to %(end)s."
        )
        start, end = map(times.clock_text, period[:2])
        plan.warnings.append(message % {"line": number, "start": start, "end": end})
    return found


def _written(plan: Plan, line: Line) -> _Written:
    one, table = _Written(line, day_line=line.number), plan.table
    with in_column(table, DAY.key):
        day, time_in_day = times.day_and_times(filled(line, DAY.key))
    with in_column(table, START.key):
        day_in_start, start = _divided(filled(line, START.key))
    if any(normalised(text) in spellings(UNSCHEDULED) for text in (day, start)):
        return one
    if day_in_start and not written_day(day):  # which may be just a weekday
        day, one.day_column = day_in_start, START.key
    with in_column(table, one.day_column):
        one.day = _day(day, filled(line, WEEKDAY.key))
    with in_column(table, DAY.key if time_in_day and not start else START.key):
        if not (start or time_in_day):
            message = _("It has no time. For an event that has none yet, write %(word)s.")
            raise Refused(message % {"word": NOT_SCHEDULED})
        periods = times.read_clocks(start or time_in_day)
    with in_column(table, END.key):
        day_in_end, end = _divided(filled(line, END.key))
        last = times.read_clock(end) if end else None
    with in_column(table, END_DAY.key):
        one.end_day = _day(day_in_end or times.day_and_times(filled(line, END_DAY.key))[0])
    one.clocks = [(begins, ends or last or _duration(plan, line)) for begins, ends in periods]
    return one


def _divided(text: str) -> tuple[str, str]:
    """Returns the day, if there is one, and the times of a cell that should hold times."""
    day, clocks = times.day_and_times(text)
    if clocks and (not day or written_day(day)):
        with suppress(ValueError):
            times.read_clocks(text)  # "10.15 - 1.30pm" does not begin with October 15
            return "", text
        return day, clocks
    return "", text


def _day(text: str, weekday: str = "") -> WrittenDay | None:
    if not text:
        return None
    if (day := written_day(text)) is None:
        raise quoted(
            _("“%(value)s” is not a date. Write one day, like 2027-08-21 or 21 Aug."), text
        )
    if not day.weekdays and (named := weekdays_named(weekday)):
        return day._replace(text=f"{weekday} {text}", weekdays=named)
    return day


def _duration(plan: Plan, line: Line) -> int:
    keys = plan.table.keys
    with in_column(plan.table, DURATION.key):
        if text := filled(line, DURATION.key):
            return times.read_duration(text)
    with in_column(
        plan.table, next(k for k in (END.key, DURATION.key, START.key, DAY.key) if k in keys)
    ):
        raise Refused(_("It has no end. Give the time at which it ends, or a duration."))


def _with_days_from_above(
    plan: Plan, written: Sequence[_Written], headings: dict[int, WrittenDay], refused: set[int]
) -> Iterator[_Written]:
    """Yields the lines that have times, and gives a day to those without."""
    timed = {one.line.number: one for one in written if one.clocks}
    days = [one.day for one in timed.values()]
    empty = days.count(None)
    repeats = sum(bool(day) and day == before for before, day in pairwise(days))
    # Where most lines repeat their day, an empty cell is an omission.
    carries = repeats < empty
    above, is_heading, follows_refused = None, False, False
    for number in sorted({*timed, *headings, *refused}):
        if number in headings:
            above, is_heading = _Written(Line(number, {}), headings[number], day_line=number), True
        elif number in refused:
            follows_refused = True
        elif (one := timed[number]).day:
            above, is_heading = one, False
            yield one
        elif above and (carries or is_heading):
            one.day, one.day_column, one.day_line = above.day, above.day_column, above.day_line
            if not is_heading and 2 * empty < len(days):
                message = _("Line %(line)d has no date, and takes that of line %(above)d.")
                plan.warnings.append(message % {"line": number, "above": above.day_line})
            yield one
        elif above or not follows_refused:
            with plan.at(one.line), in_column(plan.table, DAY.key):
                raise Refused(_("It has no date."))


def _order_needed(
    plan: Plan, dated: Sequence[_Written], day: WrittenDay, one: date, other: date
) -> Fault:
    first = next(written for written in dated if day in (written.day, written.end_day))
    message = _(
        "Column “%(heading)s”: “%(text)s” could be %(one)s or %(other)s, and no other date in the "
        "file settles it. Say whether the day or the month comes first."
    )
    values = {"heading": heading_of(plan.table, first.day_column), "text": day.text}
    values |= {"one": local_date(one, "j F"), "other": local_date(other, "j F")}
    return Fault(first.day_line or first.line.number, message % values, "dates")


def _resolved(
    plan: Plan, one: _Written, days: Days, in_24_hours: bool
) -> tuple[date, list[Period]]:
    assert one.day
    with in_column(plan.table, one.day_column):
        day = days.date_of(one.day)
    keys = plan.table.keys
    with in_column(plan.table, END.key if END.key in keys else START.key):
        later = (days.date_of(one.end_day) - day).days if one.end_day else 0
        if later not in (0, 1):
            raise Refused(_("A session lasts less than 24 hours. Give each day a line of its own."))
        clocks = [(start, _days_later(end, later)) for start, end in one.clocks]
        return day, [times.period_of(start, end, in_24_hours) for start, end in clocks]


def _days_later(end: Clock | int, days: int) -> Clock | int:
    if isinstance(end, int) or not days:
        return end
    return Clock(end.minutes % times.DAY + times.DAY, "24")


def _local(day: date, period: Period) -> LocalTimes:
    start, end = (time(*divmod(minutes % times.DAY, times.HOUR)) for minutes in period[:2])
    return LocalTimes(
        min(day, date.max - timedelta(2)) + timedelta(period.start // times.DAY), start, end
    )


def year_in(texts: Sequence[str]) -> int | None:
    """Returns the year that a title names, unless it is in a date such as that of printing."""
    years = re.findall(r"(?<![\d/.-])20\d\d(?!\d|[-.]\d\d[-.])", " ".join(texts))
    return int(years[0]) if years else None
