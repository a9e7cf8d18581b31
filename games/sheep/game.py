"""Battle Sheep's event options, score check and record check."""

from decimal import Decimal

from games.base import Field, Option, ScoreError, Setup, Tally
from games.messages import catalogue, gettext_noop
from games.record import Record, RecordError
from games.referee import RecordedGame
from games.scoring import RESIGNED, checked_marks, counts
from games.sheep.board import NAME, SEATS, Board, rank
from games.sheep.kits import Pastures, PastureSheet, tiles_due
from games.sheep.moves import SHEEP, Move
from games.sheep.pasture import MAX_TILES, Pasture
from games.sheep.pictures import BoardViewer
from games.sheep.sentences import sheep_message
from games.sheep.studies import Adjudication, Fairness, Reply, Review
from games.sheep.tiles import TILE_HEXES

HERDS = Field(
    "herds",
    gettext_noop("Largest herd"),
    gettext_noop("The player's largest group of connected hexes. Needed only for a tie."),
)
catalogue("extra", herds=gettext_noop("herds %(values)s"))


class BattleSheep(RecordedGame[Board]):
    key = "battle-sheep"
    name = NAME
    seats = SEATS
    score = Field("scores", gettext_noop("Hexes"), gettext_noop("The hexes held at the end."))
    extras = (HERDS,)
    marks = (RESIGNED,)
    options = (
        Option(
            "pasture",
            gettext_noop("Pasture"),
            "players",
            choices=(
                ("players", gettext_noop("Laid by the players")),
                ("random", gettext_noop("Laid at random")),
                ("set", gettext_noop("Set by the organiser")),
            ),
        ),
        Option(
            "tiles",
            gettext_noop("Tiles"),
            0,
            gettext_noop("0 is the full size, four per player. Fewer make a shorter game."),
            minimum=0,
            maximum=MAX_TILES,
        ),
        Option("holes", gettext_noop("The pasture may have holes"), True),
        Option(
            "new_pasture_each_game",
            gettext_noop("A new pasture for each game"),
            True,
            gettext_noop("Otherwise a match uses one pasture, and any other is flagged."),
        ),
        Option(
            "herd_rule",
            gettext_noop("The largest herd breaks a tie"),
            True,
            gettext_noop("Otherwise players tied on hexes share the place."),
        ),
    )
    minutes = 15
    tags = ("Board", "Tiles")
    words = ("pass", "resign", "time")
    kits: Pastures = Pastures()
    sheet = PastureSheet()
    studies = (Review(), Adjudication(), Fairness())
    replies = Reply()

    def __init__(self) -> None:
        self.viewer = BoardViewer(self)

    def judge(self, tally: Tally, setup: Setup) -> tuple[int, ...]:
        resigned = [bool(mark) for mark in checked_marks(self, tally, setup)]
        scores = counts(tally, 1, SHEEP, sheep_message("score_range", least=1, most=SHEEP))
        size = self._pasture_size(setup)
        if sum(scores) > size:
            raise ScoreError(sheep_message("score_total", total=sum(scores), size=size))
        herds = _checked_herds(tally, scores)
        if not self._herd_rule(setup):
            return rank(scores, scores, resigned)
        standings = list(zip(scores, resigned, strict=True))
        for player, standing in enumerate(standings):
            if herds[player] is None and standings.count(standing) > 1:
                raise ScoreError(sheep_message("herds_needed"), HERDS.key, player)
        return rank(scores, [herd or 0 for herd in herds], resigned)

    def start(self, record: Record, setup: Setup | None) -> Board:
        return Board.from_record(record, upto=0)

    def read(self, action: str) -> Move:
        return Move.parse(action)

    def layout(self, record: Record) -> object:
        return self.start(record, None).pasture.hexes

    def moves(self, record: Record) -> list[str]:
        moves = (self.read(action.text) for action in record.actions)
        return [str(move) for move in moves if move.origin is not None]

    def push(self, position: Board, action: str) -> None:
        position.push(action)

    def close(self, position: Board) -> None:
        pass

    def result(self, position: Board, setup: Setup | None) -> tuple[Tally, tuple[int, ...]] | None:
        outcome = position.outcome(self._herd_rule(setup))
        if outcome is None:
            return None
        seats = range(position.players)
        marks = tuple(RESIGNED.key if seat in position.resigned else "" for seat in seats)
        scores = tuple(map(Decimal, outcome.scores))
        tally = Tally(scores, {HERDS.key: outcome.herds}, marks if any(marks) else ())
        return tally, outcome.places

    def departures(self, record: Record, position: Board, setup: Setup) -> tuple[str, ...]:
        pasture = position.pasture
        if setup.kit:
            try:
                same = pasture.same_shape(Pasture.parse(setup.kit))
            except RecordError:
                return (sheep_message("unreadable_pasture"),)
            return () if same else (sheep_message("other_pasture"),)
        settings = self.settings(setup.options)
        found = []
        if settings["tiles"] not in (0, len(pasture.tiles)):
            due = int(settings["tiles"])
            found.append(sheep_message("other_tile_count", found=len(pasture.tiles), set=due))
        if not settings["holes"] and pasture.has_holes:
            found.append(sheep_message("has_hole"))
        if (kept := self.kits.for_table(setup)) and not pasture.same_shape(Pasture.parse(kept)):
            found.append(sheep_message("pasture_not_kept"))
        return tuple(found)

    def _herd_rule(self, setup: Setup | None) -> bool:
        return bool(self.settings(setup.options if setup else {})["herd_rule"])

    def _pasture_size(self, setup: Setup) -> int:
        if setup.kit:
            try:
                return len(Pasture.parse(setup.kit).hexes)
            except RecordError as error:
                raise ScoreError(sheep_message("unreadable_pasture")) from error
        return TILE_HEXES * tiles_due(setup)


def _checked_herds(tally: Tally, scores: list[int]) -> tuple[int | None, ...]:
    herds = tally.extras.get(HERDS.key) or (None,) * len(scores)
    if len(herds) != len(scores):
        raise ScoreError(sheep_message("herd_count"), HERDS.key)
    for player, (herd, hexes) in enumerate(zip(herds, scores, strict=True)):
        if herd is not None and not 1 <= herd <= hexes:
            raise ScoreError(sheep_message("herd_range", hexes=hexes), HERDS.key, player)
    return herds
