"""The forms with which an arbiter changes who sits where."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.core.errors import Refused
from tournaments.core.forms.fields import RevisionField
from tournaments.rounds.forms.name_fields import NameField
from tournaments.rounds.queries.entry_names import Names
from tournaments.rules.results import ByeKind
from tournaments.rules.seating.plan import Seating


class SwapForm(forms.Form):
    revision = RevisionField()
    first = NameField(_("Swap"))
    second = NameField(_("With"))


def _lines(label: Any, rows: int = 2, **options: Any) -> forms.CharField:
    box = forms.Textarea({"rows": rows, "spellcheck": "false"})
    return forms.CharField(label=label, required=False, strip=False, widget=box, **options)


class ByHandForm(forms.Form):
    revision = RevisionField()
    draft = RevisionField()  # the id of the draft that the arbiter saw, if any
    seen = RevisionField()
    tables = _lines(
        _("Tables"),
        rows=18,
        help_text=_(
            "One name to a line, with an empty line between tables. The first at a table moves "
            "first. Part of a name will do if it fits only one player."
        ),
    )
    full = _lines(_("Byes with full points"))
    half = _lines(_("Byes with half the points"))
    zero = _lines(_("Byes with no points"))
    rest = _lines(_("Sitting out, or passing a knockout round"))

    @staticmethod
    def written(seating: Seating, names: Names) -> dict[str, str]:
        tables = ("\n".join(names.of[entry] for entry in table.seats) for table in seating.tables)
        return {"tables": "\n\n".join(tables)} | {
            kind.value: "\n".join(names.of[bye.entry] for bye in seating.byes if bye.kind == kind)
            for kind in ByeKind
        }

    def seating(self, names: Names) -> dict[str, Any]:
        byes = [
            (entry, kind)
            for kind in ByeKind
            for group in self._groups(kind.value, names)
            for entry in group
        ]
        return {"tables": self._groups("tables", names), "byes": byes}

    def _groups(self, field: str, names: Names) -> list[list[int]]:
        groups: list[list[int]] = [[]]
        for number, line in enumerate(self.cleaned_data[field].splitlines(), 1):
            if not line.strip():
                groups.append([])
                continue
            try:
                groups[-1].append(names.find(line, field))
            except Refused as refusal:
                where = {"line": number, "fault": refusal.message}
                raise Refused(_("Line %(line)d: %(fault)s") % where, field) from refusal
        return [group for group in groups if group]
