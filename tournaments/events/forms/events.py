"""The forms for a new event and for an event's settings."""

import json
from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games import registry
from games.base import Game, Option
from tournaments.core.forms.conditions import Conditional
from tournaments.core.forms.fields import LinesField, NumberListField, SettingsForm
from tournaments.events.forms.presets import PresetChoice
from tournaments.events.forms.stages import (
    TABLE_SIZES,
    format_conditions,
    in_formats,
    optional,
    without_empty,
)
from tournaments.events.services.events import SETTINGS
from tournaments.models import Event, Stage
from tournaments.rules.formats.registry import FORMATS
from tournaments.rules.presets import EventPreset
from tournaments.rules.result_buttons import MAX_BUTTONS, button_from_line, button_line


class GameOptions(forms.BaseForm):
    """A field for each option that a game declares."""

    def add_options(self, game: Game, chosen: dict[str, Any]) -> None:
        for option in game.options:
            field = _field(option)
            field.initial = chosen.get(option.key, option.default)
            self.fields[f"{game.key}-{option.key}"] = field

    def option_fields(self, game: Game) -> list[forms.BoundField]:
        return [self[f"{game.key}-{option.key}"] for option in game.options]

    def settings(self, game: Game) -> dict[str, Any]:
        """Returns the cleaned data, with the game's options under the key `options`."""
        data = self.cleaned_data
        chosen = {option.key: data.get(f"{game.key}-{option.key}") for option in game.options}
        options = {key: value for key, value in chosen.items() if value not in (None, "")}
        return {key: value for key, value in data.items() if "-" not in key} | {"options": options}


def _field(option: Option) -> forms.Field:
    common: dict[str, Any] = {
        "label": gettext(option.label),
        "help_text": option.help and gettext(option.help),
        "required": False,
    }
    if option.choices:
        return forms.ChoiceField(choices=[(k, gettext(v)) for k, v in option.choices], **common)
    if isinstance(option.default, bool):
        return forms.BooleanField(**common)
    if isinstance(option.default, int):
        return forms.IntegerField(min_value=option.minimum, max_value=option.maximum, **common)
    return forms.CharField(max_length=200, **common)


class NewEventForm(Conditional, GameOptions, PresetChoice, SettingsForm):
    name = forms.CharField(
        label=pgettext_lazy("of a thing", "Name"),
        max_length=120,
        required=False,
        help_text=_("Leave it empty to use the game's name."),
    )

    class Meta:
        model = Stage
        fields = ["format", "table_size", "games_per_match", "rounds_planned", "pools"]
        fields += ["bronze_match", "plate", "replay_final", "per_game", "min_games"]
        widgets = {"table_size": forms.Select(choices=TABLE_SIZES)}
        help_texts = {
            "games_per_match": _("Each game won is one point."),
            "pools": _("With more than one, the top two of each pool go on to a knockout."),
            "rounds_planned": _("Leave it empty for the usual number."),
        }

    def __init__(self, data: Any, presets: list[EventPreset]) -> None:
        super().__init__(data, initial={"game": registry.all_games()[0].key})
        self.when = format_conditions()
        optional(self, "pools", "min_games")
        sizes = {key: max(2, format_.usual_table_size) for key, format_ in FORMATS.items()}
        self.fields["format"].widget.attrs["data-table-sizes"] = json.dumps(sizes)
        # A format with a schedule sets its own length, which the stage's settings can shorten.
        self.when["rounds_planned"] = in_formats(
            lambda format_: "rounds_planned" in format_.settings and not format_.has_schedule
        )
        for game in registry.all_games():
            self.add_options(game, {})
        self.offer(presets)
        # An option that a built-in preset sets is shown unfolded, but not beside other presets.
        built_in = (self.fills[value] for value, preset in self.presets.items() if not preset.own)
        self.unfolded = {name for fills in built_in for name in fills}
        for game in registry.all_games():
            for field in self.option_fields(game):
                setting = field.name if field.name in self.unfolded else None
                self.when[field.name] = self.when_playing(game, setting)

    def unfolded_options(self) -> Iterator[tuple[forms.BoundField, str]]:
        for game in registry.all_games():
            fields = self.option_fields(game)
            yield from ((f, self.when[f.name]) for f in fields if f.name in self.unfolded)

    def games(self) -> Iterator[tuple[Game, list[forms.BoundField], str]]:
        """Each game with its folded options, and the condition for showing them."""
        for game in registry.all_games():
            fields = [f for f in self.option_fields(game) if f.name not in self.unfolded]
            yield game, fields, self.when_playing(game)

    def event_settings(self) -> dict[str, Any]:
        """The arguments of `planning.set_up_event`."""
        preset = self.presets.get(self.cleaned_data["game"])
        if preset and preset.problem:
            return {"preset": preset.key}  # for the service to refuse
        game = registry.get(preset.settings["game"] if preset else self.cleaned_data["game"])
        name = self.cleaned_data["name"] or (preset.name if preset else gettext(game.name))
        chosen = {"name": name, "game": game.key, "preset": preset.key if preset else ""}
        shown = (option for option in game.options if self.applies(f"{game.key}-{option.key}"))
        emptied = {option.key: option.default for option in shown}  # not the preset's values
        settings = without_empty(self.settings(game), "pools", "min_games")
        return settings | chosen | {"options": emptied | settings["options"]}


class ResultButtonsField(LinesField):
    def clean(self, value: Any) -> list[Any]:
        buttons = []
        for line in filter(str.strip, super().clean(value)):
            if (button := button_from_line(line)) is None:
                message = _("“%(line)s” is not a label, an equals sign and a result.")
                raise forms.ValidationError(message, params={"line": line})
            buttons.append(button)
        return buttons

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(map(button_line, value)) if isinstance(value, list) else value


class EventForm(GameOptions, SettingsForm):
    skipped_tables = NumberListField(
        label=_("Table numbers to skip"), required=False, help_text=_("Such as 7, 13.")
    )
    result_buttons = ResultButtonsField(
        rows=4,
        label=_("One button on each line"),
        required=False,
        max_length=100 * MAX_BUTTONS,
        help_text=_(
            "A label, an equals sign, and the two scores in seat order: “½–½ = 0.5 0.5”. "
            "For a result without scores, write “seat 1”, “seat 2” or “draw”: “1–0 = seat 1”."
        ),
    )

    class Meta:
        model = Event
        fields = [name for name in SETTINGS if name not in ("game", "options")]
        help_texts = {
            "sets": _("With fewer sets than matches, the rest wait for a free table."),
            "round_minutes": _("For the round's clock."),
            "discipline": _("Give variants of a game the same one. By default, the event's name."),
            "category": _("Such as abstract games or card games."),
            "factor": _("1, or 0.95 for a game with much luck."),
        }

    def __init__(self, data: Any, event: Event) -> None:
        super().__init__(data, event)
        self.add_options(event.engine, event.options)
        self.options = self.option_fields(event.engine)
