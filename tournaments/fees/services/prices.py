"""Changing many prices at once. Charges are derived, so they change for everyone."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.db.models import F
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, fill, log, renew_event_versions
from tournaments.core.errors import Conflict, Refused
from tournaments.core.log import in_words
from tournaments.core.money import check_payable
from tournaments.core.permissions import Right, require
from tournaments.events.services.olympiads import change_olympiad
from tournaments.fees.queries.prices import Cell, cell_name, cells_of
from tournaments.models import Event, Olympiad, User
from tournaments.models.awards import Group


def change_prices(
    actor: User, olympiad: Olympiad, wanted: Mapping[str, Any], seen: Mapping[str, Any]
) -> int:
    """Sets these cells of `cells_of`, even where medals are awarded. Returns how many changed.

    `seen` holds the values that the sender last read. Raises `Conflict` if one of the `wanted`
    cells has changed since.
    """
    require(actor, Right.FRONT_DESK, olympiad)
    if not wanted:
        return 0
    with changing(actor, Right.FRONT_DESK, olympiad):
        cells = cells_of(olympiad)
        if unknown := sorted(wanted.keys() - cells.keys()):
            message = _("Number %(id)s does not belong here.")
            raise Refused(message % {"id": unknown[0].rpartition("_")[2]}, unknown[0])
        changed = {name: cells[name] for name in wanted if cells[name].value != wanted[name]}
        _check_fresh(changed, seen)
        by_row: dict[Any, dict[str, Any]] = defaultdict(dict)
        for name, (row, field) in changed.items():
            by_row[row][field] = wanted[name]
        own = by_row.pop(olympiad, {})
        for row, values in by_row.items():
            _save(actor, olympiad, row, values)
        if own:  # after the fees, which a new currency checks
            change_olympiad(actor, olympiad, None, **own)
        for name, cell in changed.items():
            if isinstance(cell.row, Event):
                check_payable(wanted[name], olympiad, name)
        events = [row.pk for row in by_row if isinstance(row, Event)]
        renew_event_versions(olympiad.events.filter(pk__in=events))
    return len(changed)


def _check_fresh(cells: Mapping[str, Cell], seen: Mapping[str, Any]) -> None:
    stale = {name: cell for name, cell in cells.items() if seen.get(name, cell.value) != cell.value}
    if stale:
        now = "; ".join(in_words({_label(cell): cell.value}) for cell in stale.values())
        message = _("Someone else changed these while you were editing. They are now %(values)s.")
        raise Conflict(message % {"values": now}, {name: c.value for name, c in stale.items()})


def _label(cell: Cell) -> str:
    field: Any = cell.row._meta.get_field(cell.field)
    if isinstance(cell.row, Olympiad):
        return capfirst(str(field.verbose_name))
    return f"{cell.row}, {field.verbose_name}"


def _save(actor: User, olympiad: Olympiad, row: Event | Group, values: dict[str, Any]) -> None:
    before = {field: getattr(row, field) for field in values}
    try:
        fill(row, values)
    except Refused as refusal:
        raise Refused(refusal.message, cell_name(refusal.field or "", row.pk)) from refusal
    type(row).objects.filter(pk=row.pk).update(**values, revision=F("revision") + 1)
    text = gettext_noop("Changed the prices for {name}.")
    log(actor, olympiad, text, before=before, after=values, name=row)
