"""The settings of a new event that its lines do not give."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from games import registry
from games.base import Game
from games.generic import AnyGame
from tournaments.core.languages import in_every_language
from tournaments.programme.reading.events import ListedEvent
from tournaments.rules.formats.registry import FORMATS
from tournaments.rules.names import fold
from tournaments.rules.presets import EventPreset
from tournaments.rules.results import Format

USUAL_FORMAT = Format.SWISS  # it suits any number of players, and any length of session
# Other names for the games of the built-in presets, by key.
PRESET_WORDS = {
    "chess": "schach, echecs, ajedrez, xadrez, 国际象棋",
    "draughts": "checkers, dame, dames, damas",
    "go": "baduk, weiqi, 围棋",
    "eurogame": "catan, settlers of catan, carcassonne, ticket to ride, agricola",
    "poker": "texas hold em, texas holdem, hold em, holdem, omaha",
    "quiz": "puzzle, puzzles, sudoku, crossword",
}
# What an event's name may add to its game's, as in "Junior Chess Blitz 5min" or "Go 9x9".
VARIANT = re.compile(
    r"\S*\d\S*|open|rapid|blitz|junior|juniors|senior|seniors|women|s|beginners|championships?"
    r"|tournament|cup|world|national|the|min|mins"
)
# A guess must not refuse a result or reorder the Pentamind, as a target score or category would.
NOT_GUESSED = ("options", "category")


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", fold(text)))


def game_named(text: str) -> Game | None:
    """Finds the game whose name is in the text, as in "Battle Sheep Open"."""
    words = f" {_words(text)} "
    for game in registry.all_games():
        names = {_words(name) for name in (game.key, *in_every_language(game.name))}
        if game.key == AnyGame.key:
            if words.strip() in names:
                return game
        elif any(f" {name} " in words or name.replace(" ", "") in words.split() for name in names):
            return game
    return None


class Defaults:
    def __init__(self, presets: Sequence[EventPreset], columns: Collection[str]) -> None:
        self.columns = columns
        self.presets: dict[str, EventPreset] = {}
        for preset in (one for one in presets if not one.problem):  # own ones come last, and win
            others = (
                [] if preset.own else [preset.key, *PRESET_WORDS.get(preset.key, "").split(",")]
            )
            self.presets |= {
                _words(name): preset for name in (preset.name, *others) if _words(name)
            }

    def settings_of(self, event: ListedEvent) -> tuple[dict[str, Any], EventPreset | None]:
        """Returns the arguments of `draft_event`, and the preset that some came from."""
        given = {key: value for key, value in event.settings.items() if key not in ("cap", "open")}
        in_game_column = given.pop("game", "")
        game, discipline = game_named(in_game_column), given.get("discipline", "")
        if in_game_column and not game and "discipline" not in self.columns:
            given["discipline"] = discipline = in_game_column
        # "Battle Sheep puzzles" are solved alone, so that game's rules of play do not apply.
        if not in_game_column and not FORMATS[given.get("format", USUAL_FORMAT)].adds_scores:
            game = game_named(event.name) or game_named(discipline)
        preset = self._preset(in_game_column, event.name, discipline)
        if preset and not _suits(preset, game, given):
            preset = None
        alone = given.get("table_size") == 1
        usual = {
            "game": (game or AnyGame).key,
            "format": Format.SCORE_LIST if alone else USUAL_FORMAT,
        }
        given["name"] = event.name
        if not (preset and preset.own):
            given.setdefault("long", len({one.times for one in event.sessions}) > 1)
        if preset is None:
            return {key: str(value) for key, value in usual.items()} | given, None
        # Beside a column, an empty cell means that there is none.
        dropped = {"discipline", "category"}.intersection(self.columns)
        dropped.update(() if preset.own else NOT_GUESSED)
        kept = {key: value for key, value in preset.settings.items() if key not in dropped}
        return preset._replace(settings=kept).with_changes(given), preset

    def _preset(self, game: str, name: str, discipline: str) -> EventPreset | None:
        bare = " ".join(word for word in _words(name).split() if not VARIANT.fullmatch(word))
        tried = (_words(game), _words(name), _words(discipline), bare)
        return next((self.presets[text] for text in tried if text in self.presets), None)


def _suits(preset: EventPreset, game: Game | None, given: dict[str, Any]) -> bool:
    """Chess's buttons and tie-breaks are of no use at tables of four, or for solving problems."""
    settings = preset.settings
    if game and game.key != settings["game"]:
        return False
    if preset.own:
        return True
    usual, format_ = FORMATS[settings["format"]], FORMATS[given.get("format", settings["format"])]
    if (usual.adds_scores, usual.moves_players) != (format_.adds_scores, format_.moves_players):
        return False
    size = given.get("table_size")
    if "format" not in given and size and (size == 1) != usual.adds_scores:
        return False
    return "tiebreaks" not in settings or size in (None, settings["table_size"])
