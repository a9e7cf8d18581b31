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


def lines_field(label: Any, rows: int = 2, **options: Any) -> forms.CharField:
    box = forms.Textarea({"rows": rows, "spellcheck": "false"})
    return forms.CharField(label=label, required=False, strip=False, widget=box, **options)


class ByHandForm(forms.Form):
    revision = RevisionField()
    draft = RevisionField()  # the id of the draft that the arbiter saw, if any
    seen = RevisionField()
    tables = lines_field(
        _("Tables"),
        rows=18,
        help_text=_(
            "One name to a line, with an empty line between tables. The first at a table moves "
            "first. Part of a name will do if it fits only one player."
        ),
    )
    full = lines_field(_("Byes with full points"))
    half = lines_field(_("Byes with half the points"))
    zero = lines_field(_("Byes with no points"))
    rest = lines_field(_("Sitting out, or passing a knockout round"))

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
            for group in entries_in(self.cleaned_data[kind.value], names, kind.value)
            for entry in group
        ]
        return {"tables": entries_in(self.cleaned_data["tables"], names, "tables"), "byes": byes}


def entries_in(typed: str, names: Names, field: str) -> list[list[int]]:
    """The entry on each line, in groups that empty lines separate."""
    groups: list[list[int]] = [[]]
    for number, line in enumerate(typed.splitlines(), 1):
        if not line.strip():
            groups.append([])
            continue
        try:
            groups[-1].append(names.find(line, field))
        except Refused as refusal:
            where = {"line": number, "fault": refusal.message}
            raise Refused(_("Line %(line)d: %(fault)s") % where, field) from refusal
    return [group for group in groups if group]
