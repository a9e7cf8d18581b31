"""A stage's settings and results as plain values: the only input to standings and seating."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from typing import Any, NamedTuple

from games.messages import from_json, to_json

EntryId = int


class Format(StrEnum):
    """The keys of the built-in formats."""

    ROUND_ROBIN = "round-robin"
    SWISS = "swiss"
    KNOCKOUT = "knockout"
    FINAL = "final"
    SCORE_LIST = "score-list"
    DOUBLE_ELIMINATION = "double-elimination"
    DROP_IN = "drop-in"
    POKER = "poker"


class Side(StrEnum):
    """Which of a stage's brackets a match or a bye is in."""

    MAIN = ""
    PLATE = "plate"
    WINNERS = "winners"
    LOSERS = "losers"
    FINAL = "final"


class PointSystem(StrEnum):
    GAMES = "games"
    MATCH = "match"
    PLACES = "places"


class SharedFirst(StrEnum):
    SPLIT = "split"
    EACH = "each"
    NONE = "none"


class ByeKind(StrEnum):
    FULL = "full"
    HALF = "half"
    ZERO = "zero"
    REST = "rest"  # no opponent in a round of an all-play-all, or a bye in a knockout


@dataclass(frozen=True)
class Scoring:
    games_per_match: int = 1
    system: PointSystem = PointSystem.GAMES
    shared_first: SharedFirst = SharedFirst.SPLIT
    match_points: tuple[Fraction, ...] = (Fraction(2), Fraction(1), Fraction(0))  # win, draw, loss
    place_points: tuple[Fraction, ...] = (Fraction(3), Fraction(2), Fraction(1), Fraction(0))
    stop_when_decided: bool = False
    lowest_wins: bool = False


class GameResult(NamedTuple):
    """One game that counts. Values are in seat order, and None for a seat that did not play it."""

    number: int
    places: tuple[int | None, ...]
    scores: tuple[int | Decimal | None, ...] | None = None  # None: only the places are known
    left: tuple[int, ...] = ()  # the seats that resigned or were out


class MatchResult(NamedTuple):
    """One table in one round. An absent player forfeits every game in which they have no place."""

    id: int
    round: int
    seats: tuple[EntryId, ...]
    games: tuple[GameResult, ...] = ()
    absent: frozenset[EntryId] = frozenset()
    ended: bool = False  # the arbiter ended it early
    slot: int = 0  # its place in a knockout round, from the top of the bracket
    bronze: bool = False
    bracket: str = ""  # a `Side`


class Bye(NamedTuple):
    round: int
    entry: EntryId
    kind: ByeKind
    requested: bool = False  # requested by the player, rather than given by the seating
    slot: int = 0
    bracket: str = ""  # a `Side`


class Penalty(NamedTuple):
    round: int
    entry: EntryId
    points: Fraction  # deducted


@dataclass(frozen=True)
class StageResults:
    format: str  # a key in the registry of formats
    entrants: Sequence[EntryId]  # in seed order; late entrants come last
    table_size: int = 2
    scoring: Scoring = Scoring()
    rounds_seated: int = 0
    rounds_planned: int | None = None
    matches: Sequence[MatchResult] = ()
    byes: Sequence[Bye] = ()
    penalties: Sequence[Penalty] = ()
    withdrawn: frozenset[EntryId] = frozenset()  # withdrew during this stage, and has not returned
    disqualified: frozenset[EntryId] = frozenset()  # a subset of the withdrawn
    tiebreaks: Sequence[str] = ()
    # Each entrant's rank in a play-off or ruling. Among those who have one and are tied on
    # points, the lower number ranks higher.
    rulings: Mapping[EntryId, int] = field(default_factory=dict)
    cycles: int = 1  # 2 for a double all-play-all
    advance: int = 1  # how many go through from each knockout table
    bronze_match: bool = False
    # Entrants who were compared in the same ruling have the same number here.
    ruling_groups: Mapping[EntryId, int] = field(default_factory=dict)
    # (round, entrant) where the arbiter included or left out the entrant despite the results.
    overrides: frozenset[tuple[int, EntryId]] = frozenset()
    pools: int = 1
    pool_of: Mapping[EntryId, int] = field(default_factory=dict)  # from 1, once they are seated
    plate: bool = False
    replay_final: bool = True  # in a double elimination, if the losers' champion wins it
    per_game: bool = False  # a drop-in is ranked by points per game
    min_games: int = 1  # for a place among those ranked per game
    closed: bool = False  # the arbiter has ended a drop-in
    # In poker: 1 for the first to go out, and the same number for those who go out together.
    # It is 0 for someone who never came.
    went_out: Mapping[EntryId, int] = field(default_factory=dict)


class Note(NamedTuple):
    """A sentence with placeholders for names: `{0}` in `text` stands for the entrant `about[0]`.

    If the note will be stored, `text` must be a `Message` from `sentences.py`.
    """

    text: str
    about: tuple[EntryId, ...] = ()

    def told(self, names: Mapping[EntryId, str]) -> str:
        # Not `str.format`, because a message's values can come from an archive.
        known = {f"{{{at}}}": names.get(entry, "?") for at, entry in enumerate(self.about)}
        return re.sub(r"\{[0-9]+\}", lambda blank: known.get(blank[0], "?"), self.text)

    def as_json(self) -> list[Any]:
        """The text, the entries and, if the text has them, its key and values."""
        message = to_json(self.text)
        return [self.text, list(self.about), *([message] if message else [])]

    @classmethod
    def from_json(cls, row: Sequence[Any]) -> "Note":
        text, about, *message = row
        return cls(from_json(message[0], text) if message else text, tuple(about))
