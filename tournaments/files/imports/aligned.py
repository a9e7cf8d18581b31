"""Reading a text table whose columns are lined up with spaces, such as a Go tournament's .h9."""

import re
from collections.abc import Callable, Sequence
from itertools import islice, pairwise

from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.core.spreadsheets import limits
from tournaments.core.spreadsheets.reading import Rows
from tournaments.files.imports.lists import ITEM
from tournaments.files.imports.notes import TITLE, is_footnote, mostly

MAX_WIDTH = 500  # characters; the rest of a line belongs to its last column
# Spaces beside a separator only pad its cells.
GAP = re.compile(r"(?<=[^\s,;|]) {2,}(?=[^\s,;|])")
COMMENT_MARK = re.compile(r"^[;#]")

# Returns the column keys of a row's cells if it can be the header, and otherwise [].
HeaderKeys = Callable[[Sequence[str]], list[str]]


def aligned_rows(text: str, header_keys: HeaderKeys) -> Rows | None:
    """Returns the rows of such a table, or None if it is not one. Raises `Refused`."""
    lines = [line.rstrip() for line in text.replace("\xa0", " ").split("\n")]
    filled = [at for at, line in enumerate(lines) if line and not line.startswith("```")]
    for at in islice(filled, limits.MAX_PREAMBLE):
        header = COMMENT_MARK.sub(" ", lines[at])[:MAX_WIDTH]
        if GAP.search(header) and _is_header(header, header_keys):
            body = [n for n in filled if n > at and not _is_note(lines[n])]
            return _under_header([*lines[:at], header, *lines[at + 1 :]], at, body, header_keys)
    return _without_header(lines, [at for at in filled if not _is_note(lines[at])])


def _is_header(line: str, header_keys: HeaderKeys) -> bool:
    by_gaps = header_keys(GAP.split(line.strip()))
    return (
        sum(map(bool, by_gaps)) > 1
        or len(by_gaps) > 2
        or sum(map(bool, header_keys(line.split()))) > 2
    )


def _is_note(line: str) -> bool:
    if GAP.search(line[:MAX_WIDTH]) and not COMMENT_MARK.match(line):
        return not line.strip("-=+ ")
    return bool(COMMENT_MARK.match(line)) or is_footnote(line)


def _under_header(lines: list[str], header: int, body: list[int], header_keys: HeaderKeys) -> Rows:
    table = [header, *body]
    starts = _column_starts(lines[header], [lines[at] for at in table])
    if len(starts) * len(table) > limits.MAX_CELLS:
        raise limits.unpacks_too_far()
    rows = _whole(lines)
    spans = list(pairwise([*starts, None]))
    for at in table:
        rows[at] = [lines[at][start:end].strip() for start, end in spans]
    keys = header_keys(rows[header])
    # A heading that has run into its neighbour would not be recognised, or be misread.
    if not keys or GAP.search("\n".join(rows[header])):
        raise _not_lined_up(header + 1)
    for at in body:
        if any(key and "   " in cell for key, cell in zip(keys, rows[at], strict=True)):
            raise _not_lined_up(at + 1)
    return rows


def _column_starts(header: str, lines: list[str]) -> list[int]:
    """A column starts after a position that is blank in every line."""
    used = {at for line in lines for at, mark in enumerate(line[:MAX_WIDTH]) if mark != " "}
    marks = "".join("x" if at in used else " " for at in range(MAX_WIDTH))
    blocks = list(re.finditer("x+", marks))
    starts = [0]
    for before, block in pairwise(blocks):
        # One space without a new heading after it lies inside a name.
        if block.start() - before.end() > 1 or header[block.start() : block.end()].strip():
            starts.append(block.start())
    return starts


def _without_header(lines: list[str], body: list[int]) -> Rows | None:
    cells = {at: _cells(lines[at].strip()) for at in body}
    if len(body) < 2:
        return None
    if mostly(_has_figures_inside, [row[0] for _place, row in cells.values()]):
        raise _not_lined_up(next(at for at in body if _has_figures_inside(cells[at][1][0])) + 1)
    wide = [at for at in body if len(cells[at][1]) > 1]
    divided = [row for _place, row in cells.values() if _is_divided(row)]
    # Some programs put two spaces between a surname and a given name.
    padded = any("   " in lines[at].strip()[len(cells[at][0]) + 3 :] for at in wide)
    if len(divided) < 2 and not (padded and 2 * len(wide) > len(body)):
        return None
    rows, width = _whole(lines), len(cells[wide[0]][1])
    numbered = any(place for place, _row in cells.values())
    for at in body:
        place, row = cells[at]
        if at < wide[0] and not place and TITLE.search(row[0]):
            continue
        if len(row) != width:  # nothing says which of its cells is empty
            raise _not_lined_up(at + 1)
        rows[at] = [place, *row] if numbered else row
    return rows


def _cells(line: str) -> tuple[str, list[str]]:
    item = ITEM.match(line)
    cells = GAP.split(line[item.end() :] if item else line, limits.MAX_COLUMNS - 2)
    return item["place"] if item else "", cells


def _is_divided(cells: list[str]) -> bool:
    return any(cell[0].isdigit() for cell in cells[1:])


def _has_figures_inside(cell: str) -> bool:
    """Whether it is several cells with single spaces between them, as in "Ada Lowe 1850 4"."""
    if re.search(r"[;|]|,\S| ?, ?\d", cell[:MAX_WIDTH]):
        return False
    words = cell[:MAX_WIDTH].split()[1:]
    return any(one[0].isdigit() and other[0].isdigit() for one, other in pairwise(words))


def _whole(lines: list[str]) -> Rows:
    return [[line.strip()] if line and not line.startswith("```") else [] for line in lines]


def _not_lined_up(line: int) -> Refused:
    message = _(
        "This table's columns are divided by spaces, and it is not clear where they end in line "
        "%(line)d. Export it as CSV, or divide it into columns in a spreadsheet."
    )
    return Refused(message % {"line": line}, "file")
