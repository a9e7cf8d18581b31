"""Checking a column's cells against its heading, where a heading has several meanings."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import islice

from tournaments.files.imports import headings
from tournaments.files.imports.columns import BORN, COUNTRY, NAME, POINTS, RANK, RATING, STATUS
from tournaments.files.imports.heading_words import normalised
from tournaments.files.imports.headings import Headings
from tournaments.files.imports.notes import MAX_NOTE, Numbered, mostly
from tournaments.rules.names import fold

SAMPLE = 200  # rows
LOWEST_CHESS_GRADE = 50
GO_GRADE = re.compile(r"(?i)\d{1,2} ?(?:[kdp段级級]|kyu|dan|pro)")
YEAR = re.compile(r"(?:19|20)\d\d(?:[.,]0+|[-/.]00[-/.]00)?")
NUMBER = re.compile(r"[-+−]?[\d.,' ]*[\d½](?:[eE][-+]?\d+)?")
EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
PERSONAL_NAME = re.compile(r"[^\W\d][^\s\d]*(?: +[^\s\d]+)+|[\u3400-\u9fff]{2,4}")
TEAM_DETAILS = "captain, team captain, members, team members, coach, city, town, title, 队长, 队员"
FIRST_TIEBREAK = "tb1, tie break 1, wtg1, des1, desp1, dep1"
# As chess-results explains its columns: "Tie Break1: points (game-points)".
POINTS_LEGEND = re.compile(
    r"[^\d:]{2,25}1 ?: ?(?:match ?|game[- ]?)?(?:points|punkte|puntos|pontos)(?: ?\([^()]*\))?"
)


def keys_by_contents(
    known: Headings, header: Sequence[str], rows: Numbered, skipped: Numbered
) -> list[str]:
    """Returns each heading's column key, leaving out columns whose cells are something else."""
    keys = known.keys_of(header, Contents(known, header, rows).suits)
    if POINTS.key in known.keys and POINTS.key not in keys and _first_tiebreak_is_points(skipped):
        for at, heading in enumerate(header):
            if not keys[at] and normalised(heading) in headings.spellings(FIRST_TIEBREAK):
                keys[at] = POINTS.key
    return keys


def _first_tiebreak_is_points(skipped: Numbered) -> bool:
    notes = (fold(" ".join(row)[:MAX_NOTE]) for _number, row in skipped)
    return any(map(POINTS_LEGEND.fullmatch, notes))


def cells_at(rows: Numbered, at: int) -> list[str]:
    """Returns a column's first cells that hold a letter or a digit, cut to a name's length."""
    cells = (row[at][:120] for _number, row in rows if at < len(row) and row[at])
    return [cell for cell in islice(cells, SAMPLE) if any(map(str.isalnum, cell))]


class Contents:
    def __init__(self, known: Headings, header: Sequence[str], rows: Numbered) -> None:
        self.known, self.header, self.rows = known, header, rows

    def suits(self, at: int, key: str) -> bool:
        heading = normalised(self.header[at])
        if key == NAME.key and headings.is_a_stand_in_for_names(self.header[at]):
            return not (mostly(EMAIL.fullmatch, cells_at(self.rows, at)) or self._has_other_names)
        if key == COUNTRY.key and heading == "co":  # also a county or a company
            return mostly(lambda cell: len(cell) == 2, cells_at(self.rows, at))
        if key not in (RANK.key, RATING.key, BORN.key, POINTS.key, STATUS.key):
            return True
        cells = cells_at(self.rows, at)
        match key:
            case RATING.key if "grade" in heading and "ecf" not in heading:
                return mostly(_is_chess_grade, [cell for cell in cells if cell != "0"])
            case RANK.key | RATING.key:
                return not mostly(GO_GRADE.fullmatch, cells)
            case BORN.key:
                return not cells or not all(YEAR.fullmatch(cell) for cell in cells if cell != "0")
            case POINTS.key:
                return not cells or any(map(NUMBER.match, cells))
        # "Estado" is also a state, such as SP.
        return heading != "estado" or not mostly(lambda cell: len(cell) == 2, cells)

    @cached_property
    def _has_other_names(self) -> bool:
        """Whether people's names may stand under a heading that was not recognised."""
        return any(
            mostly(PERSONAL_NAME.fullmatch, cells_at(self.rows, at))
            for at, key in enumerate(self.known.keys_of(self.header))
            if not key
            and normalised(self.header[at]) not in headings.spellings(TEAM_DETAILS)
            and not headings.is_a_stand_in_for_names(self.header[at])
        )


def _is_chess_grade(cell: str) -> bool:
    digits = re.match(r"[0-9]{1,5}", re.sub(r"[,. ](?=[0-9]{3}$)", "", cell))
    return bool(digits and int(digits[0]) >= LOWEST_CHESS_GRADE)
