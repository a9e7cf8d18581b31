"""Forms for entering equipment: as text, as a table of cells, from a file, or from a seed."""

from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.base import Setup
from games.parts import Kits
from tournaments.core.errors import Refused
from tournaments.core.forms.fields import RevisionField
from tournaments.events.forms.events import GameOptions
from tournaments.models import Equipment, Event
from tournaments.models.base import new_seed
from tournaments.playing import spreadsheets
from tournaments.playing.queries.equipment import equipment_rules, usual_players

SPARE_ROWS = 6
MIN_ROWS = 40
MAX_ROWS = 300


class Cell(NamedTuple):
    column: str
    value: str | int
    choices: tuple[str, ...]


class EquipmentForm(forms.Form):
    revision = RevisionField()
    name = forms.CharField(label=pgettext_lazy("of a thing", "Name"), max_length=60)

    def __init__(self, data: QueryDict | None, files: Any, rules: Kits, source: Equipment) -> None:
        initial = {"name": source.name, "text": source.text, "revision": source.revision}
        super().__init__(data, files, initial=initial)
        self.kits = rules  # a game's editor template may read it by this name
        if rules.columns:
            self.fields["file"] = forms.FileField(
                label=_("Spreadsheet"),
                required=False,
                help_text=_("CSV, XLSX or ODS. If you choose one, it replaces the rows below."),
            )
            self.rows = _sent_rows(data, len(rules.columns)) if data else _rows(rules, source.text)
        else:
            widget = forms.Textarea({"rows": 3, "spellcheck": "false", "class": "record"})
            self.fields["text"] = forms.CharField(label=_("As text"), widget=widget)

    def grid(self) -> list[list[Cell]]:
        columns, rows = self.kits.columns, list(self.rows)
        while rows and not any(rows[-1]):
            rows.pop()
        rows += [[""] * len(columns)] * max(SPARE_ROWS, MIN_ROWS - len(rows))
        return [list(map(Cell, columns, row, columns.values())) for row in rows]

    def clean_file(self) -> str:
        upload = self.cleaned_data["file"]
        if upload is None:
            return ""
        try:
            text = spreadsheets.text_of_upload(self.kits, upload)
        except Refused as refusal:
            raise forms.ValidationError(refusal.message) from refusal
        # A browser clears the file input when the form is shown again, so put its rows in the grid.
        self.rows = _rows(self.kits, text)
        note = _("The rows of “%(name)s” are below, not yet saved.")
        self["file"].help_text = note % {"name": upload.name}
        return text

    def equipment_text(self) -> str:
        if not self.kits.columns:
            return str(self.cleaned_data["text"])
        if text := self.cleaned_data["file"]:
            return str(text)
        return spreadsheets.text_of_rows(self.kits, [list(self.kits.columns), *self.rows])


def _sent_rows(data: QueryDict, width: int) -> list[list[str]]:
    cells = data.getlist("cell")[: MAX_ROWS * width]
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    # A removed row is emptied, so that the others keep the line numbers that an error names.
    return [[""] * width if str(n) in data.getlist("remove") else row for n, row in enumerate(rows)]


def _rows(rules: Kits, text: str) -> list[list[str]]:
    return [list(map(str, row)) for row in rules.rows(text)] if text else []


class RandomForm(GameOptions, forms.Form):
    seed = forms.CharField(
        label=_("Seed"),
        max_length=40,
        required=False,
        help_text=_("The same seed gives the same result. Leave it empty for a new seed."),
    )

    def __init__(self, data: QueryDict | None, event: Event) -> None:
        super().__init__(data)
        self.event, game = event, event.engine
        self.add_options(game, event.options)
        for option in game.options:
            if option.key not in equipment_rules(event).random_options:
                del self.fields[f"{game.key}-{option.key}"]

    def generate(self) -> Equipment:
        event, rules = self.event, equipment_rules(self.event)
        seed = self.cleaned_data["seed"] or str(new_seed() % 100_000)
        typed = {key: self.cleaned_data[f"{event.game}-{key}"] for key in rules.random_options}
        options = {key: value for key, value in typed.items() if value is not None}
        text = rules.random(seed, Setup(usual_players(event), {**event.options, **options}))
        return Equipment(name=_("Random %(seed)s") % {"seed": seed}, text=text)
