"""A TRF's players as a table, so that any import of people can read them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.core.spreadsheets import limits
from tournaments.core.spreadsheets.text import decoded
from tournaments.files.imports.columns import NAME, RANK
from tournaments.files.imports.headings import Headings
from tournaments.files.imports.table import Choices, Shape, Table
from tournaments.rules.figures import rounded
from tournaments.rules.trf.header import check_individual
from tournaments.rules.trf.players import Player, places_of, players_in
from tournaments.rules.trf.records import Records, TrfError, is_trf

HEADINGS = ("Rank", "Name", "Rating", "Federation", "FIDE ID", "Date of birth", "Points")


@contextmanager
def refusing_trf_errors() -> Iterator[None]:
    try:
        yield
    except TrfError as error:
        raise Refused(str(error), "file") from None


def table_in_trf(data: bytes, shape: Shape, choices: Choices) -> Table | None:
    """Returns None if the file is not a TRF."""
    limits.check_size(len(data))
    try:
        text, encoding = decoded(data, choices.encoding)
    except Refused:  # a workbook, or else the reader of tables refuses it too
        return None
    if not is_trf(text):
        return None
    keys = {column.key for column in shape.columns}
    if NAME.key not in keys:
        message = _(
            "This is a TRF, which holds a whole event. An owner can import it as a new event, with "
            "“Import a TRF” on the main Files tab."
        )
        raise Refused(message, "file")
    with refusing_trf_errors():
        records = Records(text)
        if RANK.key in keys:
            check_individual(records)
        return table_of(players_in(records), shape, replace(choices, encoding=encoding))


def table_of(players: list[Player], shape: Shape, choices: Choices) -> Table:
    """In the order of the places if the import takes them, and else of the start numbers."""
    keys = Headings(shape.columns).keys_of(HEADINGS) if choices.columns is None else choices.columns
    places = places_of(players)
    if RANK.key in keys:
        players = sorted(players, key=lambda player: places[player.start])
    rows = [(player.line, _cells(player, places[player.start])) for player in players]
    columns = [*keys, *[""] * len(HEADINGS)][: len(HEADINGS)]
    read_as = replace(choices, sheet="", separator="", header=0, columns=columns, decimal="point")
    return Table(read_as, [""], list(HEADINGS), rows)


def _cells(player: Player, place: int) -> list[str]:
    born = player.born
    # Programs write 1899/12/30 and the like for a date that they do not have.
    is_real = born and born.year > 1900 and born <= timezone.localdate()
    return [
        str(place),
        player.name,
        str(player.rating or ""),
        player.country,
        player.fide_id,
        str(born) if is_real else "",
        "" if player.points is None else rounded(player.points),
    ]
