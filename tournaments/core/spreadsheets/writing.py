"""Writes CSV and XLSX files, escaping text that a spreadsheet would run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

Cell = str | int | Decimal | None
# The start of a formula. Leading apostrophes match too, so that escaping can be reversed.
FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]|[\t\r\n]")
NOT_IN_XML = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "trf": "text/plain; charset=us-ascii",
    "zip": "application/zip",
}


class Download(NamedTuple):
    title: str  # any text; the file's name is made from it
    extension: str
    content: bytes

    def response(self) -> HttpResponse:
        return HttpResponse(self.content, headers=_headers(file_name(self.title, self.extension)))


def file_name(title: str, extension: str) -> str:
    return f"{slugify(title, allow_unicode=True)[-100:]}.{extension}"


def large_file_headers(name: str, size: int) -> dict[str, Any]:
    """Gzip would drop the length, by which a client notices a download that is cut short."""
    return _headers(name) | {"Content-Length": size, "Content-Encoding": "identity"}


def _headers(name: str) -> dict[str, Any]:
    return {
        "Content-Type": TYPES[name.rpartition(".")[2]],
        "Content-Disposition": content_disposition_header(True, name),
        "Cache-Control": "private, no-store",
    }


def guarded(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def spreadsheet(
    owner: object, what: str, extension: str, rows: Iterable[Sequence[Cell]]
) -> Download:
    """The first row is the header."""
    content = _xlsx(what, rows) if extension == "xlsx" else _csv(rows)
    return Download(f"{owner} {what}", extension, content)


def _csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    out = io.StringIO()
    # Where Excel splits cells at semicolons, only quotation marks keep "x;=1+1" in one cell.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([guarded(c) if isinstance(c, str) else c for c in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")  # without the BOM, Excel garbles accents


def _xlsx(title: str, rows: Iterable[Sequence[Cell]]) -> bytes:
    # Imported here, because it is slow to load.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    def text(value: str, bold: bool) -> Any:
        cell = WriteOnlyCell(sheet, NOT_IN_XML.sub("", value))
        cell.data_type = "s"
        if FORMULA.match(value):
            cell.quotePrefix = True  # so that it stays text when it is edited
        if bold:
            cell.font = Font(bold=True)
        return cell

    rows = list(rows)
    book = Workbook(write_only=True)
    sheet = book.create_sheet(title.capitalize())
    sheet.freeze_panes = "A2"
    for number, column in enumerate(zip(*rows[:200], strict=True), 1):
        longest = max(len(str(cell or "")) for cell in column)
        sheet.column_dimensions[get_column_letter(number)].width = min(longest, 40) + 3
    for number, row in enumerate(rows):
        sheet.append(
            [(text(c, not number) if c else None) if isinstance(c, str) else c for c in row]
        )
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
