"""Times of day and durations as people write them. Both are counted in minutes."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from games.messages import _
from tournaments.rules.names import fold

HOUR, NOON, DAY = 60, 12 * 60, 24 * 60
MAX_TEXT = 120
LONGEST_NIGHT = 12 * HOUR  # an earlier end that would make a session longer is likely a slip
LONGEST_GUESS = 10 * HOUR
LAST_AFTERNOON_START = 7  # without am or pm, 7.30 is in the evening, and 8.30 in the morning
NAMED = {
    **dict.fromkeys(["noon", "12 noon", "midday", "midi", "mittag", "mediodia", "中午"], NOON),
    **dict.fromkeys(["midnight", "12 midnight", "minuit", "mitternacht", "medianoche"], DAY),
}
CLOCK = re.compile(
    r"(?P<chinese>上午|早上|中午|下午|晚上)? ?(?P<hour>\d{1,2}?)"
    r"(?: ?[:.,hu时時点點]? ?(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d)(?:[.,]\d+)?)?"
    r"|[.,](?P<tens>[0-4]))?"
    r" ?(?:(?P<half>[ap])\.? ?(?:m\.?)?|(?:uhr|uur|h|hs|hrs?|horas|o'clock|[时時点點分])\.?)?",
    re.A,
)
NEXT_DAY = re.compile(r"^1 day, | ?\(?(?:\+ ?1(?: day)?|next day)\)?$")
TO = re.compile(r" ?(?:[-–—−~→至到]+|\b(?:to|until|till|bis|hasta|ate|as|tot)\b| a (?=\d)) ?")
FROM = re.compile(r"^(?:from|von|de|das|van) ")
AND = re.compile(r", |[;&/]| (?:and|und|et|y|e|\+) ")
# Where the times begin in a cell that may have a day before them.
TIME_IN_DAY = re.compile(
    r"(?i)(?:^|,? (?:at |um |à )?|(?<=\d)T)"
    r"(?=\d\d?(?::\d\d|h\d*\b|(?:\.\d\d)?(?: ?[-–] ?[\d.]+)? ?[ap]\.?m\b|\.\d\d ?[-–] ?\d))"
    r"|(?<=\d{4}),? (?=\d\d?\.\d\d)"
)
DURATION = re.compile(
    r"(?:(?P<hours>\d+(?:[.,]\d+)?) ?(?:h|hrs?|hours?|std|stunden?|heures?|horas?|小时)\.?)?,? ?"
    r"(?:(?P<minutes>\d+) ?(?:m|mins?|minutes?|minuten|minutos|分钟|')?\.?)?",
    re.A,
)


class Clock(NamedTuple):
    minutes: int  # from the midnight at which the day begins, so it may pass a day
    # How it is written. "12" has am or pm, "24" cannot be a 12-hour time, and "" may be either.
    style: str


class Period(NamedTuple):
    start: int
    end: int
    guessed: bool = False  # a time without am or pm was taken to be after noon


def day_and_times(text: str) -> tuple[str, str]:
    """Divides "21 Aug 10:15" in two. A cell without a time of day is all the first part."""
    if serial := re.fullmatch(r"([0-9]{5})[.,]([0-9]*[1-9][0-9]*)", text):
        return serial[1], f"0.{serial[2]:0<3}"
    found = None if text.startswith("1 day, ") else TIME_IN_DAY.search(text[:MAX_TEXT])
    if found is None:
        return text, ""
    day = text[: found.start()]
    # A spreadsheet puts a bare time on its day zero.
    return "" if day.startswith(("1899-", "1900-", "1904-")) else day, text[found.end() :]


def read_clock(text: str) -> Clock:
    """Reads "10:15", "10.15", "10h15", "2pm" or a spreadsheet's part of a day."""
    rest, next_day = NEXT_DAY.subn("", fold(text[:MAX_TEXT]))
    if rest in NAMED:
        return Clock(NAMED[rest], "12")
    if re.fullmatch(r"[01][.,][0-9]{3,}|0[.,](25|5|75)", rest):
        return Clock(round(float(rest.replace(",", ".")) * DAY), "24")
    found = CLOCK.fullmatch(rest)
    hour = int(found["hour"]) if found else 0
    half = found and (found["half"] or found["chinese"])
    if not found or hour > (23 if half else 29) or (half == "a" and hour > 12):
        message = _("“%(text)s” is not a time. Write it like 14:15 or 2.15pm.")
        raise ValueError(message % {"text": text[:40]})
    # A spreadsheet takes 10.30 for a number, and drops its last digit.
    minute = int(found["minute"] or 10 * int(found["tens"] or 0))
    minute += int(found["second"] or 0) >= 30
    if half:
        hour = hour % 12 + 12 * (half not in ("a", "上午", "早上"))
    is_24 = hour > 12 or found["hour"].startswith("0") or found["second"] or next_day
    style = "12" if half else "24" if is_24 else ""
    return Clock(DAY * bool(next_day) + HOUR * hour + minute, style)


def read_clocks(text: str) -> list[tuple[Clock, Clock | None]]:
    """Reads one time, "10:15-13:30", or several such periods."""
    periods: list[tuple[Clock, Clock | None]] = []
    for period in [text] if text.startswith("1 day") else AND.split(fold(text[:MAX_TEXT])):
        start, *end = TO.split(FROM.sub("", period.strip()), maxsplit=1)
        if not start or not (end or periods or AND.search(text)):
            start, end = text, []  # so that an error quotes it as it was written
        periods.append((read_clock(start), read_clock(end[0]) if any(end) else None))
    return periods


def read_duration(text: str) -> int:
    """Reads "3h15", "3:15", "90 min" or "1.5 hours". A bare number is hours up to 12."""
    rest, minutes = fold(text[:MAX_TEXT].replace("½", ".5")), 0.0
    if re.fullmatch(r"0[.,][0-9]{3,}", rest):
        minutes = float(rest.replace(",", ".")) * DAY
    elif re.fullmatch(r"(1[0-2]|[0-9])([.,](0+|25|50?|75))?", rest):
        minutes = float(rest.replace(",", ".")) * HOUR
    elif clock := re.fullmatch(r"([0-9]{1,2})[:.]([0-5][0-9])(?::00)?(?: ?h(?:ou)?r?s?)?", rest):
        is_decimal = "." in rest and clock[2] in ("25", "50")
        minutes = HOUR * int(clock[1]) + int(clock[2]) * (0.6 if is_decimal else 1)
    elif found := DURATION.fullmatch(rest):
        hours = float((found["hours"] or "0").replace(",", "."))
        minutes = HOUR * hours + int(found["minutes"] or 0)
    if not 1 <= minutes <= DAY - 1:
        message = _("“%(text)s” is not a length of under a day. Write it like 3h15 or 90 min.")
        raise ValueError(message % {"text": text[:40]})
    return round(minutes)


def uses_24_hours(clocks: Iterable[Clock | None]) -> bool:
    return any(clock and clock.style == "24" for clock in clocks)


def period_of(start: Clock, end: Clock | int, in_24_hours: bool) -> Period:
    """`end` is a time or a duration. `in_24_hours` is true of the programme as a whole."""
    begins, guessed = start.minutes, False
    is_open = not start.style and HOUR <= begins < NOON
    if is_open and isinstance(end, Clock) and end.style == "12" and end.minutes > NOON:
        begins += NOON * (begins + NOON < end.minutes)  # as in "2-6pm"
    elif is_open and not in_24_hours and begins // HOUR <= LAST_AFTERNOON_START:
        guessed = isinstance(end, int) or end.style != "12" or not begins < end.minutes <= NOON
        begins += NOON * guessed
    if isinstance(end, int):
        return Period(begins, begins + end, guessed)
    length = end.minutes - begins
    may_be_pm = not end.style and (start.style == "12" or not in_24_hours)
    if length < 0 and may_be_pm and 0 < length % NOON < LONGEST_GUESS:
        return Period(begins, begins + length % NOON, guessed or not start.style)
    if length < 0 and length % DAY <= LONGEST_NIGHT:
        length %= DAY
    if not 0 < length < DAY:
        message = _(
            "The end, %(end)s, is not after the start, %(start)s. "
            "If it is on the next day, write “%(end)s +1”. A session lasts less than 24 hours."
        )
        raise ValueError(message % {"start": clock_text(begins), "end": clock_text(end.minutes)})
    return Period(begins, begins + length, guessed)


def clock_text(minutes: int) -> str:
    return f"{minutes // HOUR % 24:02}:{minutes % HOUR:02}"
