"""Size limits for uploaded files, before and after unzipping."""

import io
import zipfile
import zlib

from django.conf import settings
from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.rules.figures import with_thousands

MAX_ROWS = 50_000
MAX_PREAMBLE = 30  # a title, notes and the header, above the rows
MAX_LINES = 2 * (MAX_ROWS + MAX_PREAMBLE)  # empty ones included
MAX_COLUMNS = 256
MAX_CELLS = 2_000_000
MAX_UNPACKED = 60 * 2**20
MAX_SHEETS = 200
MAX_PARTS = 2_000

# What the standard library raises for a damaged, encrypted or unusual zip file.
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


def check_size(size: int) -> None:
    if size > settings.UPLOAD_LIMIT:
        message = _("An upload can be %(limit)d MB at most, and this one is larger.")
        raise Refused(message % {"limit": settings.UPLOAD_LIMIT // 2**20}, "file")


def too_many_rows() -> Refused:
    message = _("A file can have %(most)s rows at most, and this one has more. Split it up.")
    return Refused(message % {"most": with_thousands(MAX_ROWS)}, "file")


def too_wide(line: int) -> Refused:
    message = _("Line %(line)d has a cell beyond column %(most)d. Delete the columns not needed.")
    return Refused(message % {"line": line, "most": MAX_COLUMNS}, "file")


def unpacks_too_far() -> Refused:
    return Refused(_("This file unpacks to far more than can be imported."), "file")


def unzipped(data: bytes, most: int | None) -> dict[str, bytes]:
    """Return a zip file's parts, up to `most` bytes in total. May raise one of `ZIP_ERRORS`."""
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        parts = packed.infolist()
        if len(parts) > MAX_PARTS or (most and sum(part.file_size for part in parts) > most):
            raise unpacks_too_far()
        found = {}
        for part in parts:
            # Other compression methods ignore the read size, and would unzip without limit.
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile(part.filename)
            with packed.open(part) as opened:
                found[part.filename] = opened.read(min(part.file_size + 1, 2**31))
        return found
