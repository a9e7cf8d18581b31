"""Finding the header and the data rows in a file, which may also have titles, notes and totals."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.core.errors import Refused
from tournaments.core.spreadsheets import limits
from tournaments.core.spreadsheets.reading import Book, Rows, read_book
from tournaments.core.spreadsheets.writing import unguarded
from tournaments.files.imports.headings import Column, Headings, normalised

TITLE = re.compile(
    r"(?i):$|\b(19|20)\d\d\b|\b(entries|entrants|players|people|participants|list|ranking"
    r"|standings|results|export(ed)?|report|club|tournament|olympiad|championships?|open|cup)\b"
)
REMARK = re.compile(r"^# |:( |$)|\b(19|20)\d\d-\d\d-\d\d\b")  # none of these occurs in a name
ITEM = re.compile(r"(?:([0-9]+[.)=])|[-*•])\s+(.+)")
TOTALS = {"total", "totals", "grandtotal"}
DATE_ORDERS = {"dmy": gettext_lazy("Day first"), "mdy": gettext_lazy("Month first")}
DECIMAL_MARKS = {
    "point": gettext_lazy("A point, as in 1,234.5"),
    "comma": gettext_lazy("A comma, as in 1.234,5"),
}


@dataclass(frozen=True)
class Choices:
    """How to read a file. Whatever is left empty is worked out from the file itself."""

    sheet: str = ""
    encoding: str = ""
    separator: str = ""
    header: int | None = None  # its line, or 0 if there is none
    columns: Sequence[str] | None = None  # each column's key, or "" to leave it out
    dates: str = ""
    decimal: str = ""


class Line(NamedTuple):
    number: int
    cells: dict[str, str]  # those that are filled, by their column's key
    overflows: bool = False  # it has more cells than the header

    def get(self, key: str) -> str:
        return self.cells.get(key, "")


class Shape(NamedTuple):
    """The columns that one kind of import takes."""

    columns: Sequence[Column]
    lacks: Callable[[set[str]], str]  # returns an error message if a required key is missing
    counter: str = ""  # the key of a leading column of numbers, in a file without a header


@dataclass
class Table:
    choices: Choices  # with the detected values filled in
    sheets: list[str]
    headings: list[str]
    rows: list[tuple[int, list[str]]]
    skipped: list[tuple[int, list[str]]] = field(default_factory=list)  # titles and totals

    @property
    def keys(self) -> Sequence[str]:
        return self.choices.columns or ()

    def lines(self) -> Iterator[Line]:
        # A comma in an unquoted name pushes the other cells along.
        width = len(self.headings) if self.choices.separator and self.headings else None
        for number, row in self.rows:
            cells = {key: unguarded(c) for key, c in zip(self.keys, row, strict=False) if key and c}
            yield Line(number, cells, width is not None and any(row[width:]))

    def examples(self, column: int) -> list[str]:
        filled = (row[column] for _number, row in self.rows if any(row[column : column + 1]))
        return list(islice(filled, 3))


def table_in(data: bytes, filename: str, shape: Shape, choices: Choices) -> Table:
    book = read_book(data, filename, choices.encoding, choices.separator)
    table = _best_sheet(book, shape, choices)
    if book.separator not in ("", "none") and not choices.separator and _is_one_column(table):
        return table_in(data, filename, shape, replace(choices, separator="none"))
    if len(table.rows) > limits.MAX_ROWS:
        raise limits.too_many_rows()
    return table


def check_columns(table: Table, shape: Shape) -> None:
    """Refuses unknown or repeated columns, missing required ones, and a table without rows."""
    labels = {column.key: column.label for column in shape.columns}
    keys = [key for key in table.keys if key]
    for key in keys:
        if key not in labels:
            message = _("There is no column “%(key)s”. Choose from: %(keys)s.")
            raise Refused(message % {"key": key, "keys": ", ".join(labels)}, "columns")
        if keys.count(key) > 1:
            message = _("More than one column is read as “%(label)s”. Say which one to use.")
            raise Refused(message % {"label": labels[key]}, "columns")
    if lacking := shape.lacks(set(keys)):
        if not table.headings and not keys:
            message = _("No header was recognised: add one, or say what each column holds.")
            lacking = f"{message} {lacking}"
        raise Refused(lacking, "columns")
    if not table.rows:
        raise Refused(_("There are no rows below the header."), "file")


def _is_one_column(table: Table) -> bool:
    """Whether the detected separator is really just part of some names, as in "Lovelace, Ada"."""
    if table.headings:
        return len(table.headings) == 1
    return 2 * sum(len(row) > 1 for _number, row in table.rows) <= len(table.rows)


def _best_sheet(book: Book, shape: Shape, choices: Choices) -> Table:
    """Reads the chosen sheet, or else the first with a header, so a sheet of notes is skipped."""
    names = list(book.sheets)
    if choices.sheet and choices.sheet not in names:
        message = _("This file has no sheet named “%(name)s” that holds anything.")
        raise Refused(message % {"name": choices.sheet}, "sheet")
    headings = Headings(shape.columns)
    headed = (name for name in names if _header(book.sheets[name], shape, headings))
    sheet = choices.sheet or next(headed, names[0])
    rows = book.sheets[sheet]
    header = _header(rows, shape, headings) if choices.header is None else choices.header
    if header > len(rows) or (header and not rows[header - 1]):
        message = _("Line %(line)d is empty, so it cannot be the header.")
        raise Refused(message % {"line": header}, "header")
    detected = replace(
        choices, sheet=sheet, encoding=book.encoding, separator=book.separator, header=header
    )
    table = Table(detected, names, rows[header - 1] if header else [], [])
    _separate_data_rows(table, rows, titled=choices.header is None)
    if not header:
        table.rows = _split_list_items(table.rows)
    keys = choices.columns
    if keys is None:
        keys = headings.keys_of(table.headings) if header else _guessed(table, shape)
    width = max([len(table.headings), *(len(row) for _number, row in table.rows)])
    table.choices = replace(detected, columns=[*keys, *[""] * width][:width])
    return table


def _header(rows: Rows, shape: Shape, headings: Headings) -> int:
    """Returns the number of the line near the top that names the most columns, or 0."""
    best, most, before = 0, 0, 0
    filled = ((number, row) for number, row in enumerate(rows, 1) if row)
    for number, row in islice(filled, limits.MAX_PREAMBLE):
        keys = set(headings.keys_of(row)) - {""}
        # A title such as "Players" can stand right above the header "Name".
        follows = len(keys) == most and before == best
        if keys and not shape.lacks(keys) and (len(keys) > most or follows):
            best, most = number, len(keys)
        before = number
    above = [row for row in rows[: max(best - 1, 0)] if row]
    if most == 1 and len(above) > 3 and all(len(row) == 1 for row in rows[:best]):
        return 0  # a list of names, one of which is "Player"
    return best


def _separate_data_rows(table: Table, rows: Rows, titled: bool) -> None:
    header = table.choices.header or (_title_lines(rows) if titled else 0)
    again = _normalised_cells(table.headings)
    first = next((at for at, cell in enumerate(table.headings) if cell), 0)
    for number, row in enumerate(rows, 1):
        if not row or number == table.choices.header:
            continue
        repeats = again and normalised("".join(row[first : first + 1])) == again[0]
        skip = number <= header or (repeats and _normalised_cells(row) == again)
        (table.skipped if skip else table.rows).append((number, row))
    if len(table.rows) > 1 and _normalised_cells(table.rows[-1][1])[0] in TOTALS:
        table.skipped.append(table.rows.pop())


def _normalised_cells(row: Sequence[str]) -> list[str]:
    return [normalised(cell) for cell in row if cell]


def _title_lines(rows: Rows) -> int:
    """Counts the lines above a list without a header: remarks, or titles followed by a gap."""
    above = 0
    for number, row in enumerate(rows[: limits.MAX_PREAMBLE], 1):
        cells = list(filter(None, row))
        if not cells or (len(cells) == 1 and REMARK.search(cells[0])):
            above = number
        elif len(cells) > 1 or not TITLE.search(cells[0]):
            break
    return above


def _split_list_items(rows: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
    """If every row is a list item, removes the bullets and gives the numbers their own column."""
    items = [
        (number, list(item.groups("")))
        for number, row in rows
        if len(row) == 1 and (item := ITEM.fullmatch(row[0]))
    ]
    return items if len(items) == len(rows) else rows


def _guessed(table: Table, shape: Shape) -> list[str]:
    """Guesses the columns of a file without a header: names, perhaps after numbers or places."""
    if shape.lacks({"name", shape.counter}):
        return []
    used = sorted({at for _number, row in table.rows for at, cell in enumerate(row) if cell})
    firsts = ["".join(row[used[0] : used[0] + 1]) for _number, row in table.rows]
    counts = firsts[:1] and re.fullmatch(r"\D?1\D{0,3}", firsts[0])
    if len(used) == 1:
        keys = {used[0]: "name"}
    elif len(used) == 2 and counts and all(len(cell) <= 12 for cell in firsts):
        keys = {used[0]: shape.counter, used[1]: "name"}
    else:
        return []
    return [keys.get(at, "") for at in range(used[-1] + 1)]
