"""Reading and writing equipment that is a table, such as a deck, as a spreadsheet."""

from collections.abc import Iterable, Sequence
from itertools import islice

from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from games.parts import KitError, Kits
from games.text import squeezed
from tournaments.core.errors import Refused
from tournaments.core.spreadsheets.limits import MAX_PREAMBLE
from tournaments.core.spreadsheets.reading import Rows, read_book
from tournaments.core.spreadsheets.writing import spreadsheet, unguarded
from tournaments.models import Equipment, Event
from tournaments.playing.queries.equipment import equipment_rules

MAX_BYTES = 1024 * 1024


def text_of_upload(rules: Kits, upload: UploadedFile) -> str:
    if not rules.columns:
        raise Refused(_("This game takes no spreadsheets."), "file")
    if len(upload) > MAX_BYTES:
        raise Refused(_("The file can be at most 1 MiB."), "file")
    sheets = read_book(upload.read(), upload.name or "").sheets.values()
    rows = max(sheets, key=lambda rows: _columns_named(rules, rows))  # the first wins a tie
    return text_of_rows(rules, ([unguarded(cell) for cell in row] for row in rows), "file")


def _columns_named(rules: Kits, rows: Rows) -> int:
    """Counts the equipment's columns in the sheet's header, so that a sheet of notes is skipped."""
    top = islice(filter(None, rows), MAX_PREAMBLE)
    wanted = set(map(squeezed, rules.columns))
    return max(len(wanted.intersection(map(squeezed, row))) for row in top)


def text_of_rows(rules: Kits, rows: Iterable[Sequence[str]], field: str | None = None) -> str:
    try:
        return rules.from_rows(rows)
    except KitError as error:
        raise Refused(str(error), field) from error


def download(event: Event, equipment: Equipment, extension: str) -> HttpResponse:
    rules = equipment_rules(event)
    if not rules.columns or extension not in ("csv", "xlsx"):
        raise Http404
    rows = [list(rules.columns), *rules.rows(equipment.text)]
    return spreadsheet(equipment.name, rules.noun.lower(), extension, rows).response()
