"""A kit that is a table, such as a deck, from a spreadsheet and back to one."""

from collections.abc import Iterable, Sequence

from django.http import Http404
from django.utils.translation import gettext as _

from games.parts import KitError, Kits
from tournaments.core.errors import Refused
from tournaments.core.spreadsheets.reading import read_table
from tournaments.core.spreadsheets.writing import Download, spreadsheet, unguarded
from tournaments.models import Equipment

MAX_BYTES = 1024 * 1024


def text_of_upload(kits: Kits, data: bytes, filename: str) -> str:
    """Pass at most `MAX_BYTES + 1` bytes."""
    if not kits.columns:
        raise Refused(_("This game takes no spreadsheets."), "file")
    if len(data) > MAX_BYTES:
        raise Refused(_("The file can be at most 1 MiB."), "file")
    rows = read_table(data, filename)
    return text_of_rows(kits, ([unguarded(cell) for cell in row] for row in rows), "file")


def text_of_rows(kits: Kits, rows: Iterable[Sequence[str]], field: str | None = None) -> str:
    try:
        return kits.from_rows(rows)
    except KitError as error:
        raise Refused(str(error), field) from error


def download(kits: Kits, kit: Equipment, extension: str) -> Download:
    if not kits.columns or extension not in ("csv", "xlsx"):
        raise Http404
    rows = [list(kits.columns), *kits.rows(kit.text)]
    return spreadsheet(kit.name, kits.noun.lower(), extension, rows)
