"""Days as people write them in a programme. What one leaves open is settled by the others."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from babel import Locale

from games.messages import _
from tournaments.rules.names import fold

ORDERS = ("dmy", "mdy")
LANGUAGES = ("en", "es", "fr", "de", "pt", "nl", "it")
SERIAL_ZERO = date(1899, 12, 30)  # spreadsheets count days from here
MAX_TEXT = 80
RECENT = timedelta(30)  # without a year, a programme that ended longer ago is next year's
CALENDAR_REPEATS = 12  # years, in which a day falls on every weekday
NUMBERED_DAY = re.compile(r"^(?:day|tag|jour|dia) ?\d{1,2} ?[:(,-]|\((?:day|tag|jour|dia) \d+\)")
FILLER = re.compile(r"(?<=\d)(?:st|nd|rd|th|er|o)\b|\b(?:the|of|on|de|del|den|der|am|le|feira)\b")
CHINESE_WEEKDAY = re.compile(r"(?:星期|周|週|礼拜)([一二三四五六日天])")
# In these patterns, a number of up to two digits is "n", one of four "y", and a month's name "m".
LAYOUTS = {
    "ynn": {"": "ymd"},
    "ymn": {"": "ymd"},
    "nm": {"": "dm"},
    "nmy": {"": "dmy"},
    "nmn": {"": "dmy"},
    "mn": {"": "md"},
    "mny": {"": "mdy"},
    "nn": {"dmy": "dm", "mdy": "md"},
    "nny": {"dmy": "dmy", "mdy": "mdy"},
    "nnn": {"dmy": "dmy", "mdy": "mdy"},
}


class Parts(NamedTuple):
    year: int | None
    month: int
    day: int

    def in_year(self, year: int) -> date | None:
        try:
            return date(year, self.month, self.day)
        except ValueError:
            return None


class WrittenDay(NamedTuple):
    text: str
    day_first: Parts | None  # None if no such day exists
    month_first: Parts | None
    weekdays: frozenset[int]  # that its weekday's name can mean, from 0 for Monday

    def parts(self, order: str) -> Parts | None:
        return self.day_first if order == "dmy" else self.month_first

    def falls_on(self, day: date | None) -> bool:
        return day is not None and (not self.weekdays or day.weekday() in self.weekdays)


@cache
def _names() -> tuple[dict[str, set[int]], dict[str, set[int]]]:
    """Returns the months and the weekdays that each word, or start of a word, can mean."""
    months: dict[str, set[int]] = {"mrz": {3}, "mrt": {3}, "maerz": {3}}
    weekdays: dict[str, set[int]] = {"weds": {2}, "sonnabend": {5}}
    for language in LANGUAGES:
        locale = Locale(language)
        for known, names in ((months, locale.months), (weekdays, locale.days)):
            shortest = 2 if known is weekdays and language in ("en", "de", "nl") else 3
            for number, name in names["format"]["wide"].items():
                word = fold(name).partition("-")[0]
                for length in range(shortest, len(word) + 1):
                    known.setdefault(word[:length], set()).add(number)
    return months, weekdays


def weekdays_named(text: str) -> frozenset[int]:
    text = FILLER.sub("", fold(text[:MAX_TEXT])).strip(" .,-")
    if chinese := CHINESE_WEEKDAY.fullmatch(text):
        return frozenset({min("一二三四五六日天".index(chinese[1]), 6)})
    return frozenset(_names()[1].get(text, ()))


def written_day(text: str) -> WrittenDay | None:
    """Takes "Sun 21 Aug", "21/08/2016" or "August 21st" apart. None if it is not one day."""
    if len(text) > MAX_TEXT:
        return None
    rest = FILLER.sub(" ", NUMBERED_DAY.sub(" ", fold(text))).strip()
    if serial := re.fullmatch(r"([0-9]{5})(?:[.,]0*)?", rest):
        rest = str(SERIAL_ZERO + timedelta(int(serial[1])))
    rest = re.sub(r"^(20\d\d)(\d\d)(\d\d)$", r"\1-\2-\3", rest)
    weekdays: frozenset[int] = frozenset()
    if chinese := CHINESE_WEEKDAY.search(rest):
        weekdays, rest = weekdays_named(chinese[0]), rest.replace(chinese[0], " ")
    month_first = "月" in rest
    tokens = re.findall(r"[0-9]+|[^\W0-9]+", re.sub("[年月日号號]", " ", rest))
    # "Mar" is March or a Tuesday, so a word is tried as the month before it is a weekday.
    words = [at for at, token in enumerate(tokens) if not token.isdecimal()]
    for at in (None, *words):
        named = weekdays if at is None else weekdays_named(tokens[at])
        others = [token for index, token in enumerate(tokens) if index != at]
        if (at is None or named) and (readings := _readings(others)):
            either = readings.get("") or (readings.get("mdy") if month_first else None)
            day = WrittenDay(text, readings.get("dmy", either), readings.get("mdy", either), named)
            return day._replace(day_first=either) if month_first else day
    return None


def _readings(tokens: Sequence[str]) -> dict[str, Parts | None]:
    """Returns the parts for each order, or under "" if the spelling fixes the order."""
    layout, numbers = "", []
    for token in tokens:
        if token.isascii() and token.isdecimal() and len(token) in (1, 2, 4):
            layout += "y" if len(token) == 4 else "n"
            numbers.append(int(token))
        elif len(months := _names()[0].get(token, ())) == 1:
            layout += "m"
            numbers += months
        else:
            return {}
    readings = {}
    for order, fields in LAYOUTS.get(layout, {}).items():
        values = dict(zip(fields, numbers, strict=True))
        year = values.get("y")
        if year is not None and "y" not in layout:
            if len(tokens[-1]) == 1:
                return {}
            year += 2000
        parts = Parts(year, values["m"], values["d"])
        readings[order] = parts if parts.in_year(2000 if year is None else year) else None
    return readings if any(readings.values()) else {}


class YearHints(NamedTuple):
    """What suggests the year of a programme that has none, the strongest first."""

    in_title: int | None
    near: date | None  # a day that the olympiad has already
    in_name: int | None
    today: date


class Reading(NamedTuple):
    """All of a programme's days, in one order of day and month."""

    dates: dict[WrittenDay, date | None]
    guessed_year: int | None = None
    unlikely_year: bool = False  # only the weekdays suggest it

    @property
    def doubt(self) -> tuple[int, bool]:
        return sum(not day.falls_on(on) for day, on in self.dates.items()), self.unlikely_year


class Days:
    """The days of one programme, in the order in which it lists them."""

    def __init__(self, days: Iterable[WrittenDay], hints: YearHints, order: str = "") -> None:
        listed = list(dict.fromkeys(days))
        readings = [_reading(listed, one, hints) for one in ([order] if order else ORDERS)]
        least = min(reading.doubt for reading in readings)
        self._best, *rivals = [reading for reading in readings if reading.doubt == least]
        self.guessed_year = self._best.guessed_year
        # The first day that both orders fit differently, with the two dates.
        self.ambiguous: tuple[WrittenDay, date, date] | None = None
        for rival in rivals:
            for day in reversed(listed):
                one, other = self._best.dates[day], rival.dates[day]
                if one and other and one != other and day.day_first != day.month_first:
                    self.ambiguous = day, one, other

    def date_of(self, day: WrittenDay) -> date:
        """Raises ValueError, which says why it is no date."""
        found, values = self._best.dates[day], {"text": day.text}
        if found is None and day.day_first == day.month_first:
            raise ValueError(_("There is no “%(text)s” in that year.") % values)
        if found is None:
            raise ValueError(_("“%(text)s” has the day and month the other way round.") % values)
        if not day.falls_on(found):
            message = _("“%(text)s” has the wrong weekday for %(date)s. Correct one of them.")
            raise ValueError(message % {**values, "date": found})
        return found


def _reading(days: Sequence[WrittenDay], order: str, hints: YearHints) -> Reading:
    parts = {day: one for day in days if (one := day.parts(order))}
    dates: dict[WrittenDay, date | None] = dict.fromkeys(days)
    whole = [one.in_year(one.year) for one in parts.values() if one.year is not None]
    if not parts or whole:
        before = whole[0] if whole else None
        for day, one in parts.items():
            assert before
            dates[day] = _nearest(one, before) if one.year is None else one.in_year(one.year)
            before = dates[day] or before
        return Reading(dates)
    first, last = _span(list(parts.values()))
    likely, others = _years(first, last, hints)
    readings = (
        Reading(
            dates | {day: one.in_year(year + (one < first)) for day, one in parts.items()},
            year,
            year not in likely,
        )
        for year in (*likely, *others)
    )
    return min(readings, key=lambda reading: reading.doubt)


def _nearest(parts: Parts, near: date) -> date | None:
    years = range(near.year - 1, near.year + 2)
    year = min(years, key=lambda year: _days_apart(parts, year, near))
    return parts.in_year(year)


def _days_apart(parts: Parts, year: int, other: date) -> int:
    return abs(365 * (year - other.year) + 30 * (parts.month - other.month) + parts.day - other.day)


def _span(listed: Sequence[Parts]) -> tuple[Parts, Parts]:
    """Returns the first and last of days that have no year, and may run over New Year."""
    days = sorted(set(listed))
    leap = {one: date(2000, one.month, one.day) for one in days}
    gaps = [((leap[after] - leap[one]).days, after, one) for one, after in pairwise(days)]
    gap, after, before = max(gaps, default=(0, days[0], days[0]))
    over_new_year = 366 - (leap[days[-1]] - leap[days[0]]).days
    if gap > 300 or (gap > over_new_year and listed[0] >= after):
        return after, before
    return days[0], days[-1]


def _years(first: Parts, last: Parts, hints: YearHints) -> tuple[list[int], list[int]]:
    """Returns the likely years of the first day, and the others, each with the best first."""
    since = hints.today - RECENT
    coming = since.year + ((last.month, last.day) < (since.month, since.day)) - (last < first)
    near = _nearest(first, hints.near) if hints.near else None
    hinted = [year for year in (hints.in_title, near and near.year, hints.in_name) if year]
    likely = hinted or [coming]
    around = range(likely[0] - CALENDAR_REPEATS, likely[0] + CALENDAR_REPEATS)
    return likely, sorted(around, key=lambda year: abs(year - likely[0]))
