"""The form with all of an olympiad's prices, and that of one extra."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.core.errors import Conflict
from tournaments.core.event_lists import in_programme_order
from tournaments.core.forms.fields import MoneyField, SettingsForm
from tournaments.fees.queries.prices import FIELDS, Cell, cell_name, cells_of
from tournaments.models import Event, Olympiad
from tournaments.models.awards import Group
from tournaments.models.fees import Extra


class PriceField(MoneyField):
    def validate(self, value: Decimal | None) -> None:
        if value is not None and value < 0:
            raise forms.ValidationError(_("This amount cannot be negative."))


class FeeField(PriceField):
    """An event with no fee is free."""

    def to_python(self, value: Any) -> Decimal:
        return super().to_python(value) or Decimal(0)


class CurrencyField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").upper()


class PricesForm(forms.Form):
    """Each cell also sends the value that the page showed, so that only edits are saved."""

    currency = CurrencyField(label=_("Currency"), help_text=_("Its code, such as GBP."))
    fee_cap = PriceField(
        label=_("Cap"), help_text=_("The most that one person pays for all their events.")
    )
    concession_cap = PriceField(label=_("Cap with a concession"))

    def __init__(self, data: Any, olympiad: Olympiad) -> None:
        self.olympiad, self.cells = olympiad, cells_of(olympiad)
        initial = {name: cell.value for name, cell in self.cells.items()}
        super().__init__(data.copy() if data is not None else None, initial=initial)
        self.seen: dict[str, Any] = {}
        self.wanted: dict[str, Any] = {}
        for name, cell in self.cells.items():
            field = self.fields.setdefault(name, _field_for(cell))
            field.required = False
            if self.is_bound and not self._was_edited(name):
                self._show(name, name, f"seen_{name}")

    def _was_edited(self, name: str) -> bool:
        """A cell that the page did not have, such as a new event's, was not."""
        field, shown = self.fields[name], self.data.get(f"seen_{name}")
        if shown is None:
            return False
        try:
            self.seen[name] = field.to_python(shown)
            self.wanted[name] = field.to_python(self[name].data)
        except forms.ValidationError:
            return name in self.seen  # so that what was typed stays, with its error
        if self.wanted[name] == self.seen[name]:
            del self.wanted[name]
        return name in self.wanted

    def _show(self, name: str, *keys: str) -> None:
        """Puts the cell's current value under these keys of the data."""
        for key in keys:
            self.data[key] = _as_text(self.fields[name], self.initial[name])  # type: ignore[index]

    def accept(self, conflict: Conflict) -> None:
        """Saving again will replace the values that someone else has saved."""
        self.conflict = True
        for name, value in conflict.current.items():
            self.initial[name] = value
            self._show(name, f"seen_{name}")

    def shown(self) -> Mapping[str, str]:
        """The hidden fields that hold what the page showed."""
        return {
            f"seen_{name}": self.data.get(f"seen_{name}", _as_text(field, self.initial[name]))
            for name, field in self.fields.items()
        }

    def groups(self) -> list[forms.BoundField]:
        return [self[name] for name, cell in self.cells.items() if isinstance(cell.row, Group)]

    def events(self) -> list[tuple[Any, ...]]:
        """Each row, with its fee and its concession fee."""
        events = {cell.row for cell in self.cells.values() if isinstance(cell.row, Event)}
        return [
            (row, *(self[cell_name(field, row.event.pk)] for field in FIELDS[Event]))
            for row in in_programme_order(self.olympiad, events)
        ]


def _field_for(cell: Cell) -> forms.Field:
    if isinstance(cell.row, Group):
        return forms.BooleanField(label=cell.row.name)
    if cell.field == "fee":
        return FeeField(label=_("Fee of %(event)s") % {"event": cell.row})
    return PriceField(label=_("Concession fee of %(event)s") % {"event": cell.row})


def _as_text(field: forms.Field, value: Any) -> str:
    return "" if value is None or value is False else str(field.prepare_value(value))


class ExtraForm(SettingsForm):
    price = PriceField(
        label=_("Price"),
        required=False,
        help_text=_("Leave it empty if the buyer chooses the amount, as for a donation."),
    )
    on_sale = forms.BooleanField(label=_("On sale"), required=False, initial=True)

    class Meta:
        model = Extra
        fields = ["name"]
