"""The forms for importing: choosing a file, and saying how to read it."""

from dataclasses import replace
from typing import Any

from django import forms
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import registry
from tournaments.core.errors import Refused
from tournaments.core.spreadsheets import limits
from tournaments.core.spreadsheets.text import ENCODINGS
from tournaments.core.uploads import Upload
from tournaments.core.views.file_form import FileForm
from tournaments.files.imports.headings import Headings
from tournaments.files.imports.plan import Plan
from tournaments.files.imports.table import DATE_ORDERS, DECIMAL_MARKS, Choices, Shape, Table

SEPARATORS = {
    "comma": _("Commas"),
    "semicolon": _("Semicolons"),
    "tab": _("Tabs"),
    "bar": _("Vertical bars"),
    "none": _("Nothing: it is one column"),
}
LAYOUT = ("sheet", "encoding", "separator", "header")
ANSWER = "answer-"
ROWS_SHOWN = 4
AUTOMATIC = ("", _("Detect automatically"))


class SourceForm(FileForm):
    file = forms.FileField(
        label=_("A file"),
        required=False,
        allow_empty_file=True,
        help_text=_("CSV, XLSX or ODS."),
    )
    cells = forms.CharField(
        label=_("Or paste cells from a spreadsheet"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false"}),
    )

    def upload(self) -> Upload:
        file, cells = self.cleaned_data["file"], self.cleaned_data["cells"]
        if bool(file) == bool(cells.strip()):
            message = gettext("Either choose a file or paste cells.")
            raise Refused(message, "cells" if file else "file")
        if file:
            limits.check_size(file.size)
            return Upload(file.read(), file.name)
        return Upload(cells.encode(), "")

    def is_worth_keeping(self, file: UploadedFile) -> bool:
        """Even a refused file, since the cause may lie in the event and be mended meanwhile."""
        return (file.size or 0) <= settings.UPLOAD_LIMIT


class ArchiveForm(FileForm):
    file = forms.FileField(
        label=_("The archive"),
        help_text=_("The zip file that the Files page gave you."),
    )
    again = forms.BooleanField(
        label=_("Import it as a second copy"),
        required=False,
        help_text=_("The first copy stays as it is."),
    )


class RankedEventForm(forms.Form):
    name = forms.CharField(label=_("The event's name"), max_length=120)
    game = forms.ChoiceField(
        label=_("Game"),
        choices=lambda: [(game.key, _(game.name)) for game in registry.all_games()][::-1],
    )


def _optional(label: Any, choices: dict[str, Any]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, choices=[AUTOMATIC, *choices.items()])


class ReadingForm(forms.Form):
    upload = forms.CharField(widget=forms.HiddenInput)
    seen = forms.CharField(widget=forms.HiddenInput, required=False)
    # The chosen columns apply only while the sheet, encoding, separator and header stay the same.
    layout = forms.CharField(widget=forms.HiddenInput, required=False, strip=False)

    # The answers that the preview was made with.
    answered = forms.JSONField(widget=forms.HiddenInput, required=False)
    answered_sheet = forms.CharField(widget=forms.HiddenInput, required=False, strip=False)
    first_row = forms.IntegerField(required=False, min_value=1, max_value=limits.MAX_LINES)

    dates = _optional(_("Dates such as 01/02/2011"), DATE_ORDERS)
    decimal = _optional(_("Decimal mark"), DECIMAL_MARKS)
    sheet = forms.CharField(label=_("Sheet"), required=False, strip=False, widget=forms.Select)
    encoding = _optional(_("Encoding"), ENCODINGS)
    separator = _optional(_("Cells are separated by"), SEPARATORS)
    header = forms.IntegerField(
        label=_("The header's line"),
        help_text=_("0 if there is none."),
        required=False,
        min_value=0,
        max_value=limits.MAX_LINES,
        widget=forms.NumberInput({"placeholder": _("Automatic")}),
    )

    def choices(self) -> Choices:
        given = {key: self.cleaned_data[key] for key in (*LAYOUT, "dates", "decimal")}
        assert isinstance(self.data, QueryDict)
        same = self.cleaned_data["layout"] == _layout(Choices(**given))
        if same and self.cleaned_data["first_row"]:
            given["header"] = self.cleaned_data["first_row"]
        return Choices(**given, columns=(same and self.data.getlist("column")) or None)

    def is_read_differently(self) -> bool:
        """Whether the sheet, encoding, separator or header has been changed since the preview."""
        return self.cleaned_data["layout"] != _layout(self.choices())

    def earlier_answers(self) -> dict[str, str]:
        answers = self.cleaned_data["answered"]
        return {key: str(text) for key, text in answers.items()} if type(answers) is dict else {}

    def answers(self) -> dict[str, str]:
        """Another sheet has other names on its lines, so the answers are not kept for it."""
        if self.cleaned_data["sheet"] != self.cleaned_data["answered_sheet"]:
            return {}
        chosen = (key for key in self.data if key.startswith(ANSWER))
        return self.earlier_answers() | {key[len(ANSWER) :]: self.data[key] for key in chosen}

    @classmethod
    def for_preview(cls, key: str, choices: Choices, plan: Plan | None) -> "ReadingForm":
        table, fingerprint = (plan.table, plan.fingerprint) if plan else (None, "")
        if plan and plan.remembered:  # the columns that are shown apply to that header
            choices = replace(choices, header=plan.table.choices.header)
        asked = [*plan.questions, *plan.checks] if plan else []
        answers = {one.key: one.answer for one in asked if one.answer}
        hidden: dict[str, Any] = {"upload": key, "seen": fingerprint, "layout": _layout(choices)}
        hidden |= {"answered": answers or None, "answered_sheet": choices.sheet}
        form = cls(initial=vars(choices) | hidden)
        sheets = table.sheets if table else []
        form.fields["sheet"].widget.choices = [AUTOMATIC, *((name, name) for name in sheets)]
        unused = ["first_row", *["sheet"] * (len(sheets) < 2)]  # the page has its own tick box
        if table and not table.choices.encoding:
            unused += ["encoding", "separator"]
        if not table or not {"born", "day", "start"} & set(table.keys):
            unused.append("dates")
        if not table or not {"rating", "points", "score-1", "result"} & set(table.keys):
            unused.append("decimal")
        for name in unused:
            del form.fields[name]
        return form


def _layout(choices: Choices) -> str:
    return ascii([getattr(choices, key) for key in LAYOUT])


def columns_shown(table: Table) -> list[dict[str, Any]]:
    """Returns each column's heading, examples and recognised key, for the preview."""
    return [
        {
            "number": at + 1,
            "heading": "".join(table.headings[at : at + 1]),
            "examples": table.examples(at),
            "key": key,
        }
        for at, key in enumerate(table.keys)
    ]


def first_rows(table: Table, shape: Shape) -> dict[str, Any]:
    """Returns the start of the table, and whether its first row looks like headings."""
    used = [at for at in range(len(table.keys)) if table.examples(at)]
    rows = [(table.choices.header, table.headings)] if table.headings else []
    rows = [*rows, *table.rows[:ROWS_SHOWN]]
    cells = [(line, ["".join(row[at : at + 1]) for at in used]) for line, row in rows]
    digits = [any(map(str.isdigit, "".join(row))) for _line, row in cells]
    has_a_heading = any(any(Headings(shape.columns).keys_of(row)) for _line, row in rows[:1])
    return {
        "numbers": [at + 1 for at in used],
        "rows": cells,
        "like_headings": len(digits) > 1 and not digits[0] and (has_a_heading or all(digits[1:])),
    }
