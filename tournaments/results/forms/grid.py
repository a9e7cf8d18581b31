"""One row of the grid of results: a score for each seat, or one of the event's result buttons."""

import re

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.core.forms.fields import NumberField, RevisionField
from tournaments.results.forms.game import check_seating
from tournaments.results.queries.grid import GridRow
from tournaments.rules.entered_results import EnteredResult
from tournaments.rules.result_buttons import is_unusual
from tournaments.rules.seating.sizes import LARGEST_TABLE

_ROW = re.compile(r"([0-9]{1,9})-([0-9]{1,4})-seating")


def typed_in(data: QueryDict, key: str) -> dict[int, str]:
    """The texts of a row's boxes by seat, even if its match has changed or gone."""
    names = {seat: f"{key}-scores_{seat}" for seat in range(LARGEST_TABLE)}
    return {seat: data.get(name, "").strip() for seat, name in names.items() if name in data}


def button_in(data: QueryDict, key: str) -> str:
    """The label of the row's button that was pressed: now, or before a conflict was shown."""
    if label := data.get(f"{key}-button"):
        return label
    return "" if _retyped(data, key) else data.get(f"{key}-chosen", "")


def _retyped(data: QueryDict, key: str) -> bool:
    return " ".join(typed_in(data, key).values()) != data.get(f"{key}-shown")


def changed_rows(data: QueryDict) -> list[tuple[int, int]]:
    """The match id and game number of each row of a whole grid in which something was entered."""
    rows = []
    for found in filter(None, map(_ROW.fullmatch, data)):
        key = f"{found[1]}-{found[2]}"
        if (_retyped(data, key) or button_in(data, key)) and data.get("discard") != key:
            rows.append((int(found[1]), int(found[2])))
    return rows


class RowForm(forms.Form):
    seating = forms.CharField(strip=False)
    revision = RevisionField()
    replace = RevisionField()  # the revision that a conflict showed, if the user overwrites it

    def __init__(self, data: QueryDict, row: GridRow) -> None:
        super().__init__(data, prefix=row.key)
        self.row, self.button = row, button_in(data, row.key)
        for box in row.boxes:
            self.fields[f"scores_{box.seat}"] = NumberField(required=False)

    def entered(self) -> EnteredResult:
        """Return what the row says, or raise `Refused` for its first fault."""
        check_seating(self["seating"].data, self.row.detail)
        for box in self.row.boxes:
            if errors := self[f"scores_{box.seat}"].errors:
                raise Refused(f"{box.name}: {errors[0]}", "scores", box.seat)
        if self.errors:
            raise Refused(_("This row is out of date. Load the page again."))
        if label := self.button:
            if label not in (results := dict(self.row.buttons)):
                raise Refused(_("This event no longer has the button “%s”.") % label)
            return results[label]
        scores = tuple(self.cleaned_data[f"scores_{box.seat}"] for box in self.row.boxes)
        if all(score is None for score in scores):
            raise Refused(_("Type a score. Emptying a row does not clear its result."))
        if is_unusual(self.row.buttons, scores) and not self.row.forfeited:
            message = _(
                "That is not one of this event's results: %(labels)s. "
                "For an absence or another score, use the full form."
            )
            raise Refused(message % {"labels": ", ".join(dict(self.row.buttons))})
        return EnteredResult(scores=scores)

    def seen_revision(self) -> int:
        data = self.cleaned_data
        return int(data["replace"] or data["revision"] or 0)
