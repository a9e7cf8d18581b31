"""The forms for a new event and for an event's settings."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import registry
from games.base import Game, Option
from tournaments.core.forms.conditions import Conditional
from tournaments.core.forms.fields import NumberListField, SettingsForm
from tournaments.events.forms.stages import TABLE_SIZES, format_conditions, in_formats
from tournaments.events.services.events import SETTINGS
from tournaments.models import Event, Stage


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
        chosen = {option.key: data[f"{game.key}-{option.key}"] for option in game.options}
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


class NewEventForm(Conditional, GameOptions, SettingsForm):
    name = forms.CharField(
        label=_("Name"),
        max_length=120,
        required=False,
        help_text=_("Leave it empty to use the game's name."),
    )
    game = forms.ChoiceField(
        label=_("Game"),
        widget=forms.RadioSelect,
        choices=lambda: [(game.key, gettext(game.name)) for game in registry.all_games()],
    )

    class Meta:
        model = Stage
        fields = ["format", "table_size", "games_per_match", "rounds_planned", "bronze_match"]
        widgets = {"table_size": forms.Select(choices=TABLE_SIZES)}
        help_texts = {
            "games_per_match": _("Each game won is one point."),
            "rounds_planned": _("Leave it empty for the usual number."),
        }

    def __init__(self, data: Any) -> None:
        super().__init__(data, initial={"game": registry.all_games()[0].key})
        self.when = format_conditions()
        # A format with a schedule sets its own length, which the stage's settings can shorten.
        self.when["rounds_planned"] = in_formats(
            lambda format_: "rounds_planned" in format_.settings and not format_.has_schedule
        )
        for game in registry.all_games():
            self.add_options(game, {})
            self.when |= {field.name: f"game={game.key}" for field in self.option_fields(game)}

    def games(self) -> Iterator[tuple[Game, list[forms.BoundField]]]:
        return ((game, self.option_fields(game)) for game in registry.all_games())

    def event_settings(self) -> dict[str, Any]:
        game = registry.get(self.cleaned_data["game"])
        return self.settings(game) | {"name": self.cleaned_data["name"] or gettext(game.name)}


class EventForm(GameOptions, SettingsForm):
    skipped_tables = NumberListField(
        label=_("Table numbers to skip"), required=False, help_text=_("Such as 7, 13.")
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
