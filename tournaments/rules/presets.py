"""Presets: named settings for a new event and its first stage.

The built-in ones are in presets.json, by key and in the order in which they are offered. A key is
used in the API, so it can never change. A name is translated when it is shown.
"""

import json
from collections.abc import Iterator, Mapping
from importlib.resources import files
from typing import Any, NamedTuple

from games import registry
from games.messages import _, catalogue, ngettext_lazy
from tournaments.rules.formats.registry import FORMATS
from tournaments.rules.tiebreaks import TIEBREAKS

# The rules translate a plural only through a catalogue.
preset_message = catalogue(
    "preset",
    games=ngettext_lazy("%(count)d game per match", "%(count)d games per match", "count"),
    rounds=ngettext_lazy("%(count)d round", "%(count)d rounds", "count"),
)


class EventPreset(NamedTuple):
    key: str
    name: str
    settings: dict[str, Any]  # by the fields of `Event` and `Stage`; always "game" and "format"
    own: bool = False  # saved by the organiser
    problem: str = ""  # why it can no longer be used

    @property
    def summary(self) -> str:
        """What it sets, in a line."""
        return self.problem or " · ".join([*_format(self.settings), *_details(self.settings)])

    def with_changes(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """Return the settings with these changes, less those that the changes make pointless."""
        kept = dict(self.settings)
        if changes.get("game", kept["game"]) != kept["game"]:
            kept.pop("options", None)
        old, size = FORMATS[kept["format"]], kept.get("table_size", 2)
        if kept.get("tiebreaks") == old.default_tiebreaks(size):
            del kept["tiebreaks"]  # so that they follow the format and the size of table
        if old.adds_scores:
            kept.pop("table_size", None)
        if (new := FORMATS.get(changes.get("format", old.key), old)) is not old:
            optional = {name for format_ in FORMATS.values() for name in format_.settings}
            for name in (optional - new.settings) | {"rounds_planned"}:
                kept.pop(name, None)
        options = {**kept.get("options", {}), **changes.get("options", {})}
        return {"name": self.name, **kept, **changes, "options": options}


def built_in_presets() -> list[EventPreset]:
    stored = json.loads(files(__package__).joinpath("presets.json").read_text(encoding="utf-8"))
    return [EventPreset(key, _(one["name"]), one["settings"]) for key, one in stored.items()]


def _format(settings: Mapping[str, Any]) -> Iterator[str]:
    game, format_ = registry.get(settings["game"]), FORMATS[settings["format"]]
    if game.takes_records:
        yield _(game.name)
    yield _(format_.name)
    if (size := settings.get("table_size", 2)) > 2:
        yield _("Tables of %(size)d") % {"size": size}
    if (games := settings.get("games_per_match", 1)) > 1:
        yield preset_message("games", count=games)
    if (rounds := settings.get("rounds_planned")) and "rounds_planned" in format_.settings:
        yield preset_message("rounds", count=rounds)


def _details(settings: Mapping[str, Any]) -> Iterator[str]:
    game, format_ = registry.get(settings["game"]), FORMATS[settings["format"]]
    if labels := [button["label"] for button in settings.get("result_buttons", ())]:
        yield _("Buttons: %(labels)s") % {"labels": ", ".join(labels)}
    for option in game.options:
        value = settings.get("options", {}).get(option.key, option.default)
        if value != option.default and type(value) is int:
            yield f"{_(option.label)}: {value}"
        elif value != option.default and value is True:
            yield _(option.label)
    usual = format_.default_tiebreaks(settings.get("table_size", 2))
    if (order := settings.get("tiebreaks")) and order != usual:
        names = ", ".join(_(TIEBREAKS[key].name) for key in order)
        yield _("Tie-breaks: %(names)s") % {"names": names}
    if (first := settings.get("first_table", 1)) > 1:
        yield _("First table: %(number)d") % {"number": first}
    if settings.get("discipline"):
        yield _("Discipline: %(name)s") % {"name": settings["discipline"]}
    if settings.get("category"):
        yield _("Category: %(name)s") % {"name": settings["category"]}
