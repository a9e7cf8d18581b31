"""Rows from an XLSX or ODS workbook, with every cell as text."""

import datetime
import io
import zipfile
from decimal import Decimal
from xml.parsers.expat import ExpatError

from django.utils.translation import gettext as _
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from tournaments.core.errors import Refused
from tournaments.core.spreadsheets import limits
from tournaments.core.spreadsheets.extent import Extent


class Figure(str):
    """The text of a numeric cell, in which a point is always a decimal point."""


def sheets_of(data: bytes) -> dict[str, list[list[str]]]:
    """Return the visible sheets that are not empty, by name."""
    damaged = Refused(_("This file is damaged, or is not an XLSX or ODS spreadsheet."), "file")
    try:
        book = CalamineWorkbook.from_filelike(_measured(limits.unzipped(data, limits.MAX_UNPACKED)))
        if len(book.sheet_names) > limits.MAX_SHEETS:
            raise limits.unpacks_too_far()
        sheets, cells, characters = {}, 0, 0
        for sheet in book.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
                rows = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                sheets[sheet.name] = _as_text(rows)
                # Several sheet names can refer to one part, which was measured only once.
                cells += sum(map(len, rows))
                characters += sum(len(cell) for row in sheets[sheet.name] for cell in row)
                if cells > limits.MAX_CELLS or characters > limits.MAX_UNPACKED:
                    raise limits.unpacks_too_far()
    except PasswordError:
        raise Refused(_("This file has a password. Save a copy without one."), "file") from None
    except (CalamineError, ExpatError, OverflowError, *limits.ZIP_ERRORS):
        raise damaged from None
    except BaseException as error:
        if type(error).__name__ == "PanicException":  # from Rust, and not importable
            raise damaged from None
        raise
    return {name: rows for name, rows in sheets.items() if rows}


def _measured(parts: dict[str, bytes]) -> io.BytesIO:
    """Check the workbook's size, and zip it again with only the parts that were checked."""
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise PasswordError
    extent, packed = Extent(), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as copy:
        for name, part in parts.items():
            if name == "mimetype":
                copy.writestr(name, part[:100])
            elif name == "META-INF/manifest.xml":  # it may have a DOCTYPE, and holds no cells
                copy.writestr(name, b"")
            elif name.lower().endswith((".xml", ".rels")):
                extent.scan(part)
                # An error such as #N/A would be read as an empty cell.
                copy.writestr(name, part.replace(b' t="e"', b' t="str"'))
    extent.finish()
    packed.seek(0)
    return packed


def _as_text(cells: list[list]) -> list[list[str]]:
    rows = [[_text(cell) for cell in row] for row in cells]
    rows = [row if any(row) else [] for row in rows]
    if sum(map(bool, rows)) > limits.MAX_ROWS + limits.MAX_PREAMBLE:
        raise limits.too_many_rows()
    while rows and not rows[-1]:
        rows.pop()
    return rows


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return cell.replace("\0", "").strip()
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, int | float):
        return Figure(f"{Decimal(f'{cell:.15g}'):f}")
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return str(cell.date())
    return str(cell)
