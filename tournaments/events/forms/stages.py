"""The form for a stage's format, points and tie-breaks."""

import re
from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.core.forms.conditions import Conditional
from tournaments.core.forms.fields import SettingsForm
from tournaments.events.services.stages import SETTINGS
from tournaments.models import Stage
from tournaments.rules.formats.base import StageFormat
from tournaments.rules.formats.registry import FORMATS
from tournaments.rules.seating.sizes import LARGEST_TABLE
from tournaments.rules.tiebreaks import TIEBREAKS

TABLE_SIZES = [(size, size) for size in range(2, LARGEST_TABLE + 1)]
SPARE_TIEBREAKS = 2
POOLS_HELP = _("With more than one, each pool plays by itself. Add a knockout to follow them.")
FROM_POOLS = _(
    "After pools, this is the total: equally many from each pool, then the best of the rest."
)


def in_formats(applies: Callable[[StageFormat], bool]) -> str:
    """Returns a `Conditional.when` condition that holds for the formats that `applies` accepts."""
    return "format=" + " ".join(key for key, format_ in FORMATS.items() if applies(format_))


def format_conditions(later_stage: bool = False) -> dict[str, str]:
    """Returns, for each optional setting, the condition under which the form shows it."""
    names = {name for format_ in FORMATS.values() for name in format_.settings}
    when = {name: in_formats(lambda one: name in one.settings) for name in names}  # noqa: B023
    if later_stage:  # a one-table stage takes its size from the number of qualifiers
        when["table_size"] = in_formats(lambda f: "table_size" in f.settings and not f.one_table)
    return when


def optional(form: forms.BaseForm, *names: str) -> None:
    """Let these fields be left empty, which keeps the stage's value."""
    for name in names:
        form.fields[name].required = False


class PointsField(forms.CharField):
    """Numbers separated by commas or spaces. With spaces, "3 1,5 0" has a decimal comma."""

    def to_python(self, value: Any) -> Any:
        text = (super().to_python(value) or "").replace("½", ".5")
        words = re.split(r"[,;]?\s+|;", text) if re.search(r"[\s;]", text) else text.split(",")
        return [word.replace(",", ".") for word in words if word]

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value


def without_empty(values: dict[str, Any], *names: str) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None or key not in names}


class NewStageForm(Conditional, SettingsForm):
    seen = forms.IntegerField(widget=forms.HiddenInput, required=False)

    class Meta:
        model = Stage
        fields = ["format", "qualifiers", "table_size", "games_per_match", "bronze_match", "plate"]
        labels = {"qualifiers": _("How many go through to it")}
        help_texts = {"qualifiers": FROM_POOLS}
        widgets = {"table_size": forms.Select(choices=TABLE_SIZES)}

    def __init__(self, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.when = format_conditions(later_stage=True)


class StageForm(Conditional, SettingsForm):
    match_points = PointsField(label=_("Points for a win, a draw and a loss"))
    place_points = PointsField(label=_("Points for first, second, third and so on"))

    class Meta:
        model = Stage
        fields = [name for name in SETTINGS if name != "tiebreaks"]
        widgets = {
            "table_size": forms.Select(choices=TABLE_SIZES),
            "advance": forms.Select(choices=[(1, 1), (2, 2)]),
        }
        labels = {"seed": _("Random seed")}
        help_texts = {
            "rounds_planned": _("Leave it empty for the usual number."),
            "pools": POOLS_HELP,
            "qualifiers": FROM_POOLS,
            "clubs_apart": _("In an all-play-all, this applies only to filling the pools."),
            "seed": _("The same players, results and seed give the same seating."),
        }

    def __init__(self, data: Any, stage: Stage) -> None:
        super().__init__(data, stage)
        if stage.number == 1:
            del self.fields["qualifiers"]
        self.when = format_conditions(later_stage=stage.number > 1)
        optional(self, "pools", "min_games")
        self.when |= {"match_points": "point_system=match", "place_points": "point_system=places"}
        choices = [("", "–"), *((key, gettext(one.name)) for key, one in TIEBREAKS.items())]
        order = [*stage.tiebreaks, *[""] * len(TIEBREAKS)]
        for index in range(len(TIEBREAKS)):
            self.when[f"tiebreak_{index}"] = self.when["tiebreaks"]
            self.fields[f"tiebreak_{index}"] = forms.ChoiceField(
                label=gettext("Tie-break %(number)d") % {"number": index + 1},
                choices=choices,
                initial=order[index],
                required=False,
            )

    def tiebreak_fields(self) -> list[forms.BoundField]:
        """Returns the tie-break fields that are in use, and a few empty ones."""
        fields = [self[f"tiebreak_{index}"] for index in range(len(TIEBREAKS))]
        used = max((index for index, field in enumerate(fields, 1) if field.value()), default=0)
        return fields[: max(used + SPARE_TIEBREAKS, 6)]

    def settings(self) -> dict[str, Any]:
        values = without_empty(self.cleaned_data, "pools", "min_games")
        if not self.applies("tiebreaks"):
            return values
        order = [values.pop(f"tiebreak_{index}") for index in range(len(TIEBREAKS))]
        return values | {"tiebreaks": [key for key in order if key]}
