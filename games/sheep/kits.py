"""Battle Sheep's equipment (pastures) and score sheet."""

from functools import lru_cache

from games.base import Setup
from games.messages import _, gettext_noop
from games.parts import Chosen, Data, KitError, Kits, Sheet
from games.record import RecordError
from games.sheep.board import NAME, SEATS, Board
from games.sheep.pasture import TILES_PER_PLAYER, Pasture
from games.sheep.pictures import pasture_picture


def tiles_due(setup: Setup) -> int:
    players = max(setup.players, SEATS[0])  # a forfeited table may have nobody left
    return int(setup.options.get("tiles", 0)) or TILES_PER_PLAYER * players


class Pastures(Kits):
    noun = gettext_noop("Pasture")
    new = gettext_noop("New pasture")
    random_options = ("tiles", "holes")

    def read(self, text: str) -> str:
        try:
            return Pasture(Pasture.parse(text).tiles).text
        except RecordError as error:
            raise KitError(str(error)) from error

    def picture(self, text: str) -> Data:
        pasture = Pasture.parse(text)
        sizes = {"tiles": len(pasture.tiles), "hexes": len(pasture.hexes)}
        summary = _("Tiles: %(tiles)d. Hexes: %(hexes)d.") % sizes
        return {**pasture_picture(pasture), "summary": summary}

    def random(self, seed: str, setup: Setup) -> str:
        return _random(seed, tiles_due(setup), _holes_allowed(setup))

    def options_with(self, text: str, options: Chosen) -> Chosen:
        if text:
            return {"pasture": "set"}
        return {"pasture": "players"} if self.uses_chosen(options) else {}

    def uses_chosen(self, options: Chosen) -> bool:
        return options.get("pasture") == "set"

    def for_game(self, setup: Setup, seed: str, number: int) -> str:
        if setup.options.get("pasture") != "random":
            return setup.kit
        return self.random(f"{seed}/{number if _new_each_game(setup) else 1}", setup)

    def for_table(self, setup: Setup) -> str:
        if setup.kit or _new_each_game(setup):
            return setup.kit
        try:
            earlier = Board.from_record(setup.earlier(), upto=0)
        except RecordError:
            return ""
        # If the number of players has changed, they lay a new pasture of the right size.
        return earlier.pasture.text if earlier.players == setup.players else ""

    def is_shared(self, options: Chosen) -> bool:
        return options.get("pasture") in ("random", "set")

    def is_played_on(self, record: str, text: str) -> bool:
        try:
            return Board.from_record(record, upto=0).pasture.same_shape(Pasture.parse(text))
        except RecordError:
            return False


class PastureSheet(Sheet):
    def start(self, setup: Setup) -> Data:
        given = Pastures().for_table(setup)
        tiles = Pasture.parse(given).tiles if given else ()
        return {
            "players": setup.players,
            "tiles": tiles,
            "due": len(tiles) or tiles_due(setup),
            "holes": _holes_allowed(setup),
            "keep": not _new_each_game(setup),
        }

    def tags(self, setup: Setup) -> list[tuple[str, str]]:
        return [("Game", NAME)]


def _holes_allowed(setup: Setup) -> bool:
    return bool(setup.options.get("holes", True))


@lru_cache(maxsize=256)
def _random(seed: str, tiles: int, holes: bool) -> str:
    return Pasture.random(seed, tiles, holes).text


def _new_each_game(setup: Setup) -> bool:
    return bool(setup.options.get("new_pasture_each_game", True))
