"""Reads an uploaded table as rows of text. Every importer uses this."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.core.spreadsheets import limits, text, workbooks

Rows = list[list[str]]


class Book(NamedTuple):
    """A text file has one sheet, without a name; a workbook has no encoding or separator."""

    sheets: dict[str, Rows]
    encoding: str = ""
    separator: str = ""
    text: str = ""  # of a text file, before it is divided into cells


def read_table(data: bytes, filename: str = "") -> Rows:
    """Return the first sheet that is not empty. `rows[0]` is line 1, and an empty line is `[]`."""
    return next(iter(read_book(data, filename).sheets.values()))


def read_book(data: bytes, filename: str = "", encoding: str = "", separator: str = "") -> Book:
    """Detect the type from the content, since files are often misnamed. Raises `Refused`."""
    limits.check_size(len(data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        message = _("This is an old Excel file, or has a password. Save it as XLSX without one.")
        raise Refused(message, "file")
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        book = Book(workbooks.sheets_of(data))
    else:
        content, encoding = text.decoded(data, encoding)
        rows, separator = text.rows_of(content, separator)
        book = Book({"": rows} if rows else {}, encoding, separator, content)
    if not book.sheets:
        empty = (
            _("%(file)s is empty.") % {"file": filename} if filename else _("The file is empty.")
        )
        raise Refused(empty, "file")
    return book
