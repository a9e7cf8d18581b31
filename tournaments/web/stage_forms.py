"""The form for a stage's format, points and tie-breaks."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.models import Stage
from tournaments.rules.tiebreaks import TIEBREAKS
from tournaments.services.stages import SETTINGS
from tournaments.web.conditions import Conditional
from tournaments.web.fields import SettingsForm

TABLE_SIZES = [(size, size) for size in (2, 3, 4)]
SPARE_TIEBREAKS = 2
AT_TABLES = "format=round-robin swiss knockout final"
RANKED = "format=round-robin swiss final score-list"
# A later final's table is as large as its number of qualifiers.
LATER_STAGE = {"table_size": "format=round-robin swiss knockout"}


class PointsField(forms.CharField):
    """Numbers parted by spaces or commas. A comma between two digits, as in "3 1,5 0", is decimal
    only where spaces part the numbers."""

    def to_python(self, value: Any) -> Any:
        text = (super().to_python(value) or "").replace("½", ".5")
        words = re.split(r"[,;]?\s+|;", text) if re.search(r"[\s;]", text) else text.split(",")
        return [word.replace(",", ".") for word in words if word]

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value


class NewStageForm(Conditional, SettingsForm):
    when = LATER_STAGE | {"bronze_match": "format=knockout"}
    seen = forms.IntegerField(widget=forms.HiddenInput, required=False)

    class Meta:
        model = Stage
        fields = ["format", "qualifiers", "table_size", "games_per_match", "bronze_match"]
        labels = {"qualifiers": _("How many go through to it")}
        widgets = {"table_size": forms.Select(choices=TABLE_SIZES)}


class StageForm(Conditional, SettingsForm):
    when = {
        **dict.fromkeys(["table_size", "point_system", "shared_first"], AT_TABLES),
        **dict.fromkeys(["clubs_apart", "bye", "seed"], "format=swiss"),
        **dict.fromkeys(["bronze_match", "advance"], "format=knockout"),
        **{f"tiebreak_{index}": RANKED for index in range(len(TIEBREAKS))},
        "stop_when_decided": AT_TABLES,
        "rounds_planned": RANKED,
        "double": "format=round-robin",
        "match_points": "point_system=match",
        "place_points": "point_system=places",
    }
    match_points = PointsField(label=_("Points for a win, a draw and a loss"))
    place_points = PointsField(label=_("Points for first, second, third and fourth"))

    class Meta:
        model = Stage
        fields = [name for name in SETTINGS if name != "tiebreaks"]
        widgets = {
            "table_size": forms.Select(choices=TABLE_SIZES),
            "advance": forms.Select(choices=[(1, 1), (2, 2)]),
        }
        labels = {"seed": _("Seed for drawing lots")}
        help_texts = {
            "rounds_planned": _("Leave it empty for the usual number."),
            "seed": _("The same players, results and seed give the same seating."),
        }

    def __init__(self, data: Any, stage: Stage) -> None:
        super().__init__(data, stage)
        if stage.number == 1:
            del self.fields["qualifiers"]
        else:
            self.when = self.when | LATER_STAGE
        choices = [("", "–"), *((key, gettext(one.name)) for key, one in TIEBREAKS.items())]
        order = [*stage.tiebreaks, *[""] * len(TIEBREAKS)]
        for index in range(len(TIEBREAKS)):
            self.fields[f"tiebreak_{index}"] = forms.ChoiceField(
                label=gettext("Tie-break %(number)d") % {"number": index + 1},
                choices=choices,
                initial=order[index],
                required=False,
            )

    def tiebreak_fields(self) -> list[forms.BoundField]:
        """Those in use, and a few to spare."""
        fields = [self[f"tiebreak_{index}"] for index in range(len(TIEBREAKS))]
        used = max((index for index, field in enumerate(fields, 1) if field.value()), default=0)
        return fields[: max(used + SPARE_TIEBREAKS, 6)]

    def settings(self) -> dict[str, Any]:
        values = dict(self.cleaned_data)
        if not self.applies("tiebreak_0"):
            return values
        order = [values.pop(f"tiebreak_{index}") for index in range(len(TIEBREAKS))]
        return values | {"tiebreaks": [key for key in order if key]}
