"""Sets of numbers as people write them: "1-20, 25"."""

import re
from collections.abc import Iterable
from itertools import groupby

from games.messages import _

_DASH = re.compile(r"\s*(?:[-–—−]|\bto\b)\s*", re.IGNORECASE)
_PART = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")


def read_ranges(text: str, highest: int, most: int) -> list[int]:
    """Return the numbers in rising order. Raises `ValueError` with a message for the user.

    >>> read_ranges("7 to 8, 1-3", highest=99, most=10)
    [1, 2, 3, 7, 8]
    """
    numbers: set[int] = set()
    for part in re.findall(r"[^\s,;]+", _DASH.sub("-", text)):
        values = {"part": part[:40], "highest": highest, "most": most}
        if not (found := _PART.fullmatch(part)):
            raise ValueError(_("“%(part)s” is not a number, or a range such as 1-20.") % values)
        first, last = int(found[1]), int(found[2] or found[1])
        if first > last:
            raise ValueError(_("“%(part)s” runs backwards. Put the lower number first.") % values)
        if first < 1 or last > highest:
            raise ValueError(_("“%(part)s” is outside 1 to %(highest)d.") % values)
        numbers.update(range(first, min(last, first + most) + 1))
        if len(numbers) > most:
            raise ValueError(_("With “%(part)s” there are more than %(most)d numbers.") % values)
    return sorted(numbers)


def write_ranges(numbers: Iterable[int]) -> str:
    """
    >>> write_ranges([7, 1, 2, 3])
    '1–3, 7'
    """
    parts = []
    for _offset, pairs in groupby(enumerate(sorted(set(numbers))), lambda at: at[1] - at[0]):
        run = [number for _index, number in pairs]
        parts.append(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]))
    return ", ".join(parts)
