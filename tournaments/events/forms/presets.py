"""Choosing a game or a preset for a new event, and saving an event's settings as a preset."""

import json
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import registry
from games.base import Game
from games.generic import AnyGame
from tournaments.rules.presets import EventPreset

Values = dict[str, str | bool]  # by field, as a browser holds them


class PresetChoice(forms.BaseForm):
    """Adds the field `game`: one list of games and presets. A preset fills in the other fields.

    `static/js/site.js` fills them in at once, and notes for which choice in `filled-for`. If that
    is not the choice that was sent, there was no script, so the untouched fields are filled here.
    """

    def offer(self, presets: list[EventPreset]) -> None:
        """Call this once the form has the fields that a preset may fill in."""
        self.presets = {f"preset:{preset.key}": preset for preset in presets}
        self.fills = {value: self._fills(preset) for value, preset in self.presets.items()}
        filled = {name for fills in self.fills.values() for name in fills}
        self.usual = {name: self._shown(name, self[name].initial) for name in sorted(filled)}
        choices = [(game.key, gettext(game.name)) for game in registry.all_games()]
        choices += [(value, _label(preset)) for value, preset in self.presets.items()]
        choices.sort(key=lambda choice: choice[0] == AnyGame.key)
        self.fields["game"] = forms.ChoiceField(
            label=_("Game"), widget=forms.RadioSelect, choices=choices
        )
        # Not type="hidden", whose value some browsers do not restore with the rest after Back.
        data = json.dumps({"usual": self.usual, "presets": self.fills})
        widget = forms.TextInput({"hidden": True, "data-presets": data})
        self.fields["filled-for"] = forms.CharField(required=False, widget=widget)
        if self.is_bound:
            self._fill_untouched()

    def filled_for(self) -> forms.BoundField:
        return self["filled-for"]

    def preset_lines(self) -> list[tuple[str, str, str]]:
        """Each preset's name and summary, and the condition for showing them."""
        return [(_label(one), one.summary, f"game={value}") for value, one in self.presets.items()]

    def when_playing(self, game: Game, setting: str | None = None) -> str:
        """The condition that the game is chosen, or one of its presets that fills in `setting`."""
        values = [
            value
            for value, preset in self.presets.items()
            if preset.settings.get("game") == game.key and setting in (None, *self.fills[value])
        ]
        return "game=" + " ".join([game.key, *values])

    def _fills(self, preset: EventPreset) -> Values:
        if preset.problem:
            return {}
        settings, options = preset.settings, preset.settings.get("options", {})
        values = settings | {f"{settings['game']}-{key}": value for key, value in options.items()}
        return {
            name: self._shown(name, value)
            for name, value in values.items()
            if name in self.fields and _can_show(self.fields[name].widget, value)
        }

    def _shown(self, name: str, value: Any) -> str | bool:
        if isinstance(self.fields[name], forms.BooleanField):
            return bool(value)
        return "" if value is None else str(value)

    def _fill_untouched(self) -> None:
        data = self.data.copy()  # type: ignore[attr-defined]
        before = self.usual | self.fills.get(data.get("filled-for"), {})
        now = self.usual | self.fills.get(data.get("game"), {})
        for name, value in now.items():
            sent = self[name].data
            if sent is None or self._shown(name, sent) == before[name]:
                data[name] = "on" if value is True else value or ""
        data["filled-for"] = data.get("game", "")
        self.data = data


def _label(preset: EventPreset) -> str:
    return gettext("%(name)s (yours)") % {"name": preset.name} if preset.own else preset.name


def _can_show(widget: forms.Widget, value: Any) -> bool:
    return not isinstance(widget, forms.Select) or any(value == key for key, _ in widget.choices)


class SavePresetForm(forms.Form):
    name = forms.CharField(
        label=_("The preset's name"),
        max_length=60,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}),
    )
    replace = forms.BooleanField(label=_("Replace my preset of this name"), required=False)
