"""A TRF's lines, each of which is a record whose first three characters say what it holds."""

import re
from collections import defaultdict
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from games.messages import _
from tournaments.rules.figures import with_thousands

MAX_PLAYERS = 9_999
MAX_LINES = 50_000
# FIDE's codes for the tie-breaks that it defines as we do.
TIEBREAK_CODES = {
    "buchholz": "BH",
    "buchholz-cut-1": "BH/C1",
    "buchholz-median": "BH/M1",
    "sonneborn-berger": "SB",
    "progressive": "PS",
    "wins": "WON",
}
# TRF has no record for these, so our export lists their start numbers in comments.
WITHDRAWN, DISQUALIFIED = "### Withdrawn:", "### Disqualified:"

PLAYER_LINE = re.compile(r"(?m)^[ \t]{0,8}001 [ 0-9]{3}[0-9] .*")
POINTS = re.compile(r"-?(?:[0-9]{1,4}(?:[.,][0-9]{0,3})?|[.,][0-9]{1,3})")


class TrfError(Exception):
    """The file cannot be imported. The message names the line, if one is at fault."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        message = _("Line %(line)d: %(cause)s") % {"line": line, "cause": cause} if line else cause
        super().__init__(message)


class Record(NamedTuple):
    line: int
    text: str

    @property
    def value(self) -> str:
        return self.text[3:].strip()

    def points(self, text: str) -> Fraction:
        if not POINTS.fullmatch(text := text.strip()):
            message = _("“%(value)s” is not a number of points.")
            raise TrfError(message % {"value": text[:20]}, self.line)
        return Fraction(text.replace(",", "."))

    def numbers(self, text: str) -> list[int]:
        words = text.replace(",", " ").split()
        for word in words:
            if not re.fullmatch(r"[0-9]{1,4}", word):
                message = _("“%(value)s” is not a whole number of up to four digits.")
                raise TrfError(message % {"value": word[:20]}, self.line)
        return list(map(int, words))


class Records:
    def __init__(self, text: str) -> None:
        """`text` has Unix line ends."""
        if text.count("\n") > MAX_LINES:
            raise TrfError(
                _("A TRF can have %(most)s lines at most.") % {"most": with_thousands(MAX_LINES)}
            )
        self._by_code: defaultdict[str, list[Record]] = defaultdict(list)
        for number, line in enumerate(text.replace("\xa0", " ").split("\n"), 1):
            line = line.strip()
            self._by_code[line[:3].upper()].append(Record(number, line))

    def of(self, *codes: str) -> list[Record]:
        """The records that have one of these codes and are not empty, in the file's order."""
        return sorted(record for code in codes for record in self._by_code[code] if record.value)


def is_trf(text: str) -> bool:
    """A numbered list can have one line that starts with 001, but not two, nor one so long."""
    found = [line[0] for line in islice(PLAYER_LINE.finditer(text), 2)]
    return len(found) == 2 or any(len(line) >= 84 for line in found)
