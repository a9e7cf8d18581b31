"""The registry of games that an event can use."""

from dataclasses import replace

from games.base import Game, Replay, Setup, Verdict
from games.birds.game import AngryBirds
from games.generic import AnyGame
from games.messages import _
from games.record import Record, RecordError, decode
from games.referee import game_tag
from games.sheep.game import BattleSheep
from games.text import quoted, squeezed

_games: dict[str, Game] = {game.key: game for game in (BattleSheep(), AngryBirds(), AnyGame())}


def get(key: str) -> Game:
    """Raises `KeyError` for a game that is not registered."""
    return _games[key]


def all_games() -> tuple[Game, ...]:
    return tuple(_games.values())


def register(game: Game) -> None:
    if game.key in _games:
        raise ValueError(f"a game with the key {game.key!r} is already registered")
    _games[game.key] = game


def unregister(key: str) -> None:
    del _games[key]


def verify(data: str | bytes, kit: str = "") -> Replay:
    """Check a record of any game. `kit` is a deck's CSV, used instead of the deck named."""
    try:
        text = decode(data) if isinstance(data, bytes) else data
        record = Record.parse(text)
        game = _game_of(record)
        setup = Setup(len(record.players), kit=kit) if kit else None
    except RecordError as error:
        return Replay(Verdict.UNREADABLE, fault=error.fault)
    # There is no event to compare the record with.
    return replace(game.replay(text, setup), departures=())


def _game_of(record: Record) -> Game:
    tag = game_tag(record)
    recorded = [game for game in _games.values() if game.takes_records]
    for game in recorded:
        if squeezed(tag.value) in (squeezed(game.key), squeezed(game.name)):
            return game
    message = _("Records of %(found)s cannot be checked, only those of: %(games)s.")
    names = ", ".join(_(game.name) for game in recorded)
    raise RecordError(message % {"found": quoted(tag.value), "games": names}, tag.line)
