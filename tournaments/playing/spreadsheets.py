"""Reading and writing equipment that is a table, such as a deck, as a spreadsheet."""

from collections.abc import Iterable, Sequence

from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from games.parts import KitError, Kits
from tournaments.core.errors import Refused
from tournaments.core.spreadsheets.reading import read_table
from tournaments.core.spreadsheets.writing import spreadsheet, unguarded
from tournaments.models import Equipment, Event
from tournaments.playing.queries.equipment import equipment_rules

MAX_BYTES = 1024 * 1024


def text_of_upload(rules: Kits, upload: UploadedFile) -> str:
    if not rules.columns:
        raise Refused(_("This game takes no spreadsheets."), "file")
    if len(upload) > MAX_BYTES:
        raise Refused(_("The file can be at most 1 MiB."), "file")
    rows = read_table(upload.read(), upload.name or "")
    return text_of_rows(rules, ([unguarded(cell) for cell in row] for row in rows), "file")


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
