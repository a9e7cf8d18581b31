"""An olympiad's prices, as named cells that can each be changed alone."""

from typing import Any, NamedTuple

from tournaments.models import Event, Olympiad
from tournaments.models.awards import Group

FIELDS = {
    Olympiad: ("currency", "fee_cap", "concession_cap"),
    Group: ("concession",),
    Event: ("fee", "concession_fee"),
}


class Cell(NamedTuple):
    row: Olympiad | Group | Event
    field: str

    @property
    def value(self) -> Any:
        return getattr(self.row, self.field)


def cells_of(olympiad: Olympiad) -> dict[str, Cell]:
    """The names are such as `fee_cap`, `concession_3` for a group, and `fee_12` for an event."""
    cells = {field: Cell(olympiad, field) for field in FIELDS[Olympiad]}
    rows: list[Group | Event] = [*olympiad.groups.all(), *olympiad.events.all()]
    for row in rows:
        cells |= {cell_name(field, row.pk): Cell(row, field) for field in FIELDS[type(row)]}
    return cells


def cell_name(field: str, pk: int) -> str:
    return f"{field}_{pk}"
