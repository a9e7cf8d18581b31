"""Opening an archive, and checking each of its values. Nothing here touches the database."""

import io
import json
import re
import zipfile
from collections import namedtuple
from typing import Any

from django.utils.translation import gettext as _

from tournaments.core.commands import command_line
from tournaments.core.errors import Refused
from tournaments.core.long_work import Progress, batches, counted
from tournaments.core.spreadsheets import limits
from tournaments.files.archive import format
from tournaments.files.archive.upgrades import Tables
from tournaments.files.archive.values import readers

Rows = dict[str, list[Any]]  # named tuples, by table

# Limits on uploads. Counting brackets and commas bounds the memory that the parsed JSON takes.
MAX_UNPACKED = 100 * 2**20
MAX_VALUES = 12_000_000
MAX_ROWS = 600_000
SMALL = 2**19  # bytes of JSON
NUL = re.compile(r"(?<!\\)(\\\\)*\\u0000")


def damaged(table: str, number: int, cause: str) -> Refused:
    message = _(
        "This archive is damaged, and nothing was imported. In “%(table)s”, row %(row)d %(cause)s."
    )
    return Refused(message % {"table": table, "row": number, "cause": cause}, "file")


def is_small(data: bytes) -> bool:
    """Whether it takes no more than a second or so to import, or to refuse."""
    if not zipfile.is_zipfile(file := io.BytesIO(data)):
        return len(data) < SMALL or data.lstrip()[:1] != b"{"
    try:
        with zipfile.ZipFile(file) as packed:
            return not SMALL <= packed.getinfo(format.PART).file_size <= MAX_UNPACKED
    except (KeyError, *limits.ZIP_ERRORS):
        return True


def unpack(data: bytes, uploaded: bool, progress: Progress) -> Rows:
    tables = _tables(_document(data, uploaded))
    counts = {name: len(table["rows"]) for name, table in tables.items()}
    if uploaded and sum(counts.values()) > MAX_ROWS:
        raise _too_large()
    listed = counted(list(readers(counts).items()), progress)
    rows = {name: _rows(name, tables[name], fields) for name, fields in listed}
    if len(rows["olympiad"]) != 1:
        raise _unreadable()
    return rows


def _unreadable() -> Refused:
    return Refused(_("This is not a Flockmaster archive, or it is damaged."), "file")


def _too_large() -> Refused:
    message = _("This archive is too large to upload. Use the command `%(command)s`.")
    return Refused(message % {"command": command_line("unarchive FILE NAME")}, "file")


def _document(data: bytes, uploaded: bool) -> Any:
    if uploaded:
        limits.check_size(len(data))
    try:
        # Some browsers unzip what they download.
        part = data if data.lstrip()[:1] == b"{" else _part(data, uploaded)
        if uploaded and part.count(b",") + 2 * (part.count(b"[") + part.count(b"{")) > MAX_VALUES:
            raise _too_large()
        # A hook in Python lets other threads run, such as those that save results.
        document = json.loads(part, parse_int=lambda digits: int(digits))
        _check_storable(document)
    except (KeyError, *limits.ZIP_ERRORS):
        raise _unreadable() from None
    return document


def _check_storable(value: Any, depth: int = 0) -> None:
    """Raises ValueError for what a database cannot store: NaN, half a surrogate pair, and NUL."""
    if isinstance(value, dict) and depth < 3:  # the document, its tables, and one table
        for part in (*value, *value.values()):
            _check_storable(part, depth + 1)
        return
    for part in batches(value, 1000) if isinstance(value, list) else [value]:
        text = json.dumps(part, ensure_ascii=False, allow_nan=False)
        text.encode()
        if "\\u0000" in text and NUL.search(text):
            raise ValueError


def _part(data: bytes, uploaded: bool) -> bytes:
    try:
        return limits.unzipped(data, MAX_UNPACKED if uploaded else None)[format.PART]
    except Refused:
        raise _too_large() from None


def _tables(document: Any) -> Tables:
    """Returns the document's tables, upgraded to the current version."""
    if not isinstance(document, dict) or document.get("format") != format.NAME:
        raise _unreadable()
    version, tables = document.get("version"), document.get("tables")
    if type(version) is int and version > format.VERSION:
        message = _("This archive was made by a newer Flockmaster. Upgrade this one to import it.")
        raise Refused(message, "file")
    if type(version) is not int or version < 1 or not isinstance(tables, dict):
        raise _unreadable()
    for table in tables.values():
        if not isinstance(table, dict):
            raise _unreadable()
        if type(table.get("fields")) is not list or type(table.get("rows")) is not list:
            raise _unreadable()
    try:
        for step in range(version, format.VERSION):
            format.UPGRADES[step](tables)
    except (AttributeError, LookupError, TypeError, ValueError):
        raise _unreadable() from None
    if tables.keys() != set(format.TABLE_OF.values()):
        raise _unreadable()
    return tables


def _rows(name: str, table: dict[str, list], fields: dict[str, Any]) -> list[Any]:
    if sorted(map(str, table["fields"])) != sorted(fields):
        raise _unreadable()
    shape = namedtuple("Row", list(fields))  # type: ignore[misc]
    order = [(table["fields"].index(field), field, read) for field, read in fields.items()]
    rows = table["rows"]
    for index, row in enumerate(rows):
        if type(row) is not list or len(row) != len(order):
            raise damaged(name, index + 1, _("has the wrong number of values"))
        values = []
        for at, field, read in order:
            try:
                values.append(read(row[at]))
            except ValueError:
                cause = _("has “%(value).40s” as its %(field)s")
                raise damaged(name, index + 1, cause % {"value": row[at], "field": field}) from None
        rows[index] = shape(*values)
    return rows
