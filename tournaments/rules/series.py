"""The names of events that are held again and again, such as "Week 1" and "Week 2"."""

import re
from collections.abc import Collection
from datetime import date

from tournaments.rules.names import fold

# A counter stands at the end, or before a word for "week" in Chinese, and is the only number.
COUNTED = re.compile(r"(\D*)(\d{1,3})([周轮期场次]?)")
LONGEST_STEM = 100  # which leaves room for a date in an event's name


def series_of(name: str) -> str:
    """What the names of one series have in common: the words before their number or date."""
    return fold(_stem(name))


def next_name(last: str, taken: Collection[str], today: date) -> str:
    """Count on from "Week 3". Any other name gets today's date, in place of one that it has."""
    used = set(map(fold, taken))
    if counted := COUNTED.fullmatch(last):
        before, number, after = counted.groups()
        names = (f"{before}{n:0{len(number)}}{after}" for n in range(int(number) + 1, 10**6))
    else:
        dated = f"{_stem(last)[:LONGEST_STEM]} {today.isoformat()}".strip()
        names = (dated if n == 1 else f"{dated} ({n})" for n in range(1, 10**6))
    return next(name for name in names if fold(name) not in used)


def _stem(name: str) -> str:
    return re.split(r"\d", name, maxsplit=1)[0].rstrip(" ,:#(-–")
