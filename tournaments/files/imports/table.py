"""Finding the header and the data rows in a file, which may also have titles, notes and totals."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import accumulate, islice
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.core.errors import Refused
from tournaments.core.spreadsheets import limits
from tournaments.core.spreadsheets.damage import damage_warnings
from tournaments.core.spreadsheets.reading import Book, Rows, read_book
from tournaments.core.spreadsheets.writing import unguarded
from tournaments.files.imports import lists
from tournaments.files.imports.aligned import aligned_rows
from tournaments.files.imports.columns import CLUB, RANK, Column, holds_names
from tournaments.files.imports.contents import keys_by_contents
from tournaments.files.imports.headings import Headings
from tournaments.files.imports.notes import Notes, title_lines

MAX_SEARCHED = 10 * limits.MAX_PREAMBLE * limits.MAX_COLUMNS  # cells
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
    # Typed names, of which any may be "Total" or "Player". A line that is not taken as a name is
    # always listed in `Table.skipped`, even a header of one cell.
    typed: bool = False
    # Corrects the keys that were recognised, given the header.
    revise: Callable[[Sequence[str], list[str]], list[str]] | None = None


@dataclass
class Table:
    choices: Choices  # with the detected values filled in
    sheets: list[str]
    headings: list[str]
    rows: list[tuple[int, list[str]]]
    skipped: list[tuple[int, list[str]]] = field(default_factory=list)  # titles, notes, totals
    warnings: list[str] = field(default_factory=list)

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
    headings = Headings(shape.columns)
    if rows := _aligned(book, shape, headings, choices):
        book = Book({"": rows}, book.encoding, "none")
    table = _best_sheet(book, shape, headings, choices)
    if book.separator not in ("", "none") and not choices.separator and _is_one_column(table):
        return table_in(data, filename, shape, replace(choices, separator="none"))
    if len(table.rows) > limits.MAX_ROWS:
        raise limits.too_many_rows()
    table.warnings += damage_warnings(_names_in(table), book.encoding)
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
    if line := _second_ranking(table):
        message = _("Line %(line)d starts a second ranking. Import one ranking at a time.")
        raise Refused(message % {"line": line}, "file")


def _second_ranking(table: Table) -> int | None:
    """Returns the line at which the places start again from 1, below a sub-heading."""
    if RANK.key not in table.keys or not table.skipped:
        return None
    skipped, before, has_winner = {number for number, _row in table.skipped}, 0, False
    for line in table.lines():
        if lists.FIRST_PLACE.fullmatch(line.get(RANK.key)):
            if has_winner and not skipped.isdisjoint(range(before, line.number)):
                return line.number
            has_winner = True
        before = line.number
    return None


def _names_in(table: Table) -> Iterator[tuple[int, str]]:
    """Yields the cells that hold names, with their lines; every cell, if none is known to."""
    columns = [at for at, key in enumerate(table.keys) if holds_names(key) or key == CLUB.key]
    for number, row in table.rows:
        cells = [row[at] for at in columns if at < len(row)] if columns else row
        yield from ((number, cell) for cell in cells if cell)


def _aligned(book: Book, shape: Shape, headings: Headings, choices: Choices) -> Rows | None:
    """Returns the rows of a text file whose columns are lined up with spaces."""
    if book.separator in ("", "tab") or choices.separator not in ("", "none"):
        return None
    rows = book.sheets[""]
    if (header := _header(rows, shape, headings)) and len(rows[header - 1]) > 1:
        return None
    return aligned_rows(book.text, partial(_header_keys, shape, headings))


def _is_one_column(table: Table) -> bool:
    """Whether the detected separator is really just part of some names, as in "Lovelace, Ada"."""
    if table.headings:
        return len(table.headings) == 1
    return 2 * sum(len(row) > 1 for _number, row in table.rows) <= len(table.rows)


def _best_sheet(book: Book, shape: Shape, headings: Headings, choices: Choices) -> Table:
    """Reads the chosen sheet, or else the first with a header, so a sheet of notes is skipped."""
    names = list(book.sheets)
    if choices.sheet and choices.sheet not in names:
        message = _("This file has no sheet named “%(name)s” that holds anything.")
        raise Refused(message % {"name": choices.sheet}, "sheet")
    tried = [choices.sheet] if choices.sheet else _searched_sheets(book)
    headers = ((name, _header(book.sheets[name], shape, headings)) for name in tried)
    sheet, header = next((found for found in headers if found[1]), (tried[0], 0))
    rows = book.sheets[sheet]
    if choices.header is not None:
        header = choices.header
    if header > len(rows) or (header and not rows[header - 1]):
        message = _("Line %(line)d is empty, so it cannot be the header.")
        raise Refused(message % {"line": header}, "header")
    detected = replace(
        choices, sheet=sheet, encoding=book.encoding, separator=book.separator, header=header
    )
    filled = [(number, row) for number, row in enumerate(rows, 1) if any(row)]
    table = Table(detected, names, rows[header - 1] if header else [], filled)
    if header:
        keys = _read_under_header(table, shape, headings)
    else:
        keys = _read_list(table, shape, title_lines(rows) if choices.header is None else None)
    table.skipped.sort()
    width = max([len(table.headings), *(len(row) for _number, row in table.rows)])
    table.choices = replace(detected, columns=[*keys, *[""] * width][:width])
    return table


def _searched_sheets(book: Book) -> list[str]:
    """Returns the sheets to look for a header in, which takes time for each cell near the top."""
    tops = (islice(filter(None, rows), limits.MAX_PREAMBLE) for rows in book.sheets.values())
    cells = accumulate(sum(len(row) - row.count("") for row in top) for top in tops)
    return [name for name, count in zip(book.sheets, cells, strict=True) if count <= MAX_SEARCHED]


def _header_keys(shape: Shape, headings: Headings, row: Sequence[str]) -> list[str]:
    """Returns the keys of the row's cells, or [] if it lacks what a header needs."""
    keys = headings.keys_of(row)
    return keys if any(keys) and not shape.lacks(set(keys) - {""}) else []


def _header(rows: Rows, shape: Shape, headings: Headings) -> int:
    """Returns the number of the line near the top that names the most columns, or 0."""
    best, most, before = 0, 0, 0
    filled = ((number, row) for number, row in enumerate(rows, 1) if row)
    for number, row in islice(filled, limits.MAX_PREAMBLE):
        count = len(set(_header_keys(shape, headings, row)) - {""})
        # A title such as "Players" can stand right above the header "Name".
        follows = count == most and before == best and _is_one_cell(rows[best - 1])
        if count and (count > most or follows):
            best, most = number, count
        before = number
    if most != 1:
        return best
    above = [row for row in rows[: best - 1] if row]
    if len(above) > 3 and all(len(row) == 1 for row in rows[:best]):
        return 0  # a list of names, one of which is "Player"
    if shape.typed and _is_one_cell(rows[best - 1]):
        is_first = not any(rows[title_lines(rows) : best - 1])
        return best if is_first and any(rows[best:]) else 0
    return best


def _is_one_cell(row: Sequence[str]) -> bool:
    return sum(map(bool, row)) == 1


def _skip(table: Table, lines: Collection[int]) -> None:
    table.skipped += [row for row in table.rows if row[0] in lines]
    table.rows = [row for row in table.rows if row[0] not in lines]


def _read_under_header(table: Table, shape: Shape, headings: Headings) -> Sequence[str]:
    """Sets aside the lines that are not rows, and returns the columns' keys."""
    header, chosen = table.choices.header or 0, table.choices.columns
    if not (shape.typed and _is_one_cell(table.headings)):
        table.rows = [row for row in table.rows if row[0] != header]
    _skip(table, range(header + 1))
    keys = headings.keys_of(table.headings) if chosen is None else chosen
    _skip(table, Notes(table.rows, table.headings, keys).lines(totals=not shape.typed))
    if chosen is not None:
        return chosen
    found = keys_by_contents(headings, table.headings, table.rows, table.skipped)
    return shape.revise(table.headings, found) if shape.revise else found


def _read_list(table: Table, shape: Shape, titles: int | None) -> Sequence[str]:
    """Like `_read_under_header`. `titles` is None if the organiser said that there is no header."""
    chosen = table.choices.columns
    if titles is not None:
        _skip(table, range(titles + 1))
    notes = Notes(table.rows, [], chosen or []).lines(totals=not shape.typed)
    if titles is None:  # every line counts, down to the last one that is plainly a row
        last = max((number for number, _row in table.rows if number not in notes), default=0)
        notes = {number for number in notes if number > last}
    _skip(table, notes)
    if titles is not None:
        count = lists.titles_above_items(table.rows, any_text=not shape.typed)
        _skip(table, {number for number, _row in table.rows[:count]})
    table.rows = lists.split_items(table.rows)
    if chosen is not None:
        return chosen
    if shape.lacks({"name", shape.counter}):
        return []
    keys = lists.guessed_keys(table.rows, shape.counter, table.choices.separator != "comma")
    if keys and any(c and at not in keys for _n, row in table.rows for at, c in enumerate(row)):
        message = _("There is no header, so some columns were left out. Say what they hold.")
        table.warnings.append(message)
    return [keys.get(at, "") for at in range(max(keys, default=-1) + 1)]
