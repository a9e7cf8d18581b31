"""The interface between a game and an event: seats, score fields, score checks and records."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from games.parts import Kits, Replies, Sheet, Study, Viewer

OptionValue = bool | int | str


@dataclass(frozen=True)
class Option:
    """A setting that the organiser picks for an event. Its type is that of its default."""

    key: str
    label: str
    default: OptionValue
    help: str = ""
    choices: tuple[tuple[str, str], ...] = ()
    minimum: int | None = None
    maximum: int | None = None


@dataclass(frozen=True)
class Field:
    """One field of the form for a game's result."""

    key: str
    label: str
    help: str = ""


@dataclass(frozen=True)
class Setup:
    """The players, options and equipment that an event set for one game.

    `kit` is the equipment (a pasture or a deck) as text, or "" if none was set. `kit_named` looks
    up other equipment by name, and `earlier` returns the first record of the match's earlier
    games. Both return "" if there is none, and are called only when needed.
    """

    players: int
    options: Mapping[str, OptionValue] = field(default_factory=dict)
    kit: str = ""
    kit_name: str = ""
    kit_named: Callable[[str], str] = field(default=lambda name: "", compare=False, repr=False)
    earlier: Callable[[], str] = field(default=str, compare=False, repr=False)


@dataclass(frozen=True)
class Tally:
    """A game's score, with one value per player.

    `extras` holds the game's other fields by key, with None for a blank. `marks` holds each
    player's status, such as "resigned": a key from `Game.marks`, or "". It is () if nobody has one.
    """

    scores: tuple[Decimal, ...]
    extras: Mapping[str, tuple[int | None, ...]] = field(default_factory=dict)
    marks: tuple[str, ...] = ()


class ScoreError(ValueError):
    """An impossible score. `field` is "scores", or the key of an extra field or a mark."""

    def __init__(self, message: str, field: str = "scores", player: int | None = None) -> None:
        super().__init__(message)
        self.field = field
        self.player = player  # counted from 0


class Verdict(StrEnum):
    VERIFIED = "verified"
    UNFINISHED = "unfinished"
    MISMATCH = "mismatch"
    ILLEGAL = "illegal"
    UNREADABLE = "unreadable"


@dataclass(frozen=True)
class Fault:
    """An error in a record. The message says "Player 2", never a name."""

    message: str
    action: int | None = None  # counted from 1; None when a tag is at fault
    line: int | None = None


@dataclass(frozen=True)
class Replay:
    """The result of checking a record. `players`, `tally` and `places` start with `Player1`.

    `tally` and `places` are set only for VERIFIED and MISMATCH. `departures` lists the differences
    between the record and its `Setup`, such as a different pasture.
    """

    verdict: Verdict
    players: tuple[str, ...] = ()
    tally: Tally | None = None
    places: tuple[int, ...] | None = None
    fault: Fault | None = None
    departures: tuple[str, ...] = ()


class Game(ABC):
    key: str
    name: str
    seats: range = range(2, 5)
    score: Field
    extras: tuple[Field, ...] = ()
    marks: tuple[Field, ...] = ()
    options: tuple[Option, ...] = ()
    takes_records: bool = False
    minutes: int = 20  # the length of a typical game, for the planner
    kits: "Kits | None" = None  # equipment
    sheet: "Sheet | None" = None
    viewer: "Viewer | None" = None
    studies: "tuple[Study, ...]" = ()  # kinds of analysis
    replies: "Replies | None" = None  # to moves that are tried in a replay

    def settings(self, chosen: Mapping[str, OptionValue]) -> dict[str, OptionValue]:
        """Return every option's value, using the default where none was chosen."""
        return {option.key: chosen.get(option.key, option.default) for option in self.options}

    @property
    def reviewer(self) -> "Study | None":
        """The analysis that the site runs by itself on every verified record."""
        return next(
            (s for s in self.studies if s.automatic_seconds and not s.rules_on_result), None
        )

    @property
    def adjudicator(self) -> "Study | None":
        """The analysis that the site runs by itself on a game that was stopped on time."""
        return next((s for s in self.studies if s.automatic_seconds and s.rules_on_result), None)

    def lowest_wins(self, chosen: Mapping[str, OptionValue]) -> bool:
        return False

    @abstractmethod
    def judge(self, tally: Tally, setup: Setup) -> tuple[int, ...]:
        """Check a score and return the places, such as (1, 2, 2, 4). Raises `ScoreError`."""

    def replay(self, record: str, setup: Setup | None = None) -> Replay:
        """Check a record against the rules. Bad text gets a verdict, not an exception."""
        raise NotImplementedError(f"{self.name} has no records")

    def fingerprint(self, record: str) -> str:
        """Return a hash of the starting position and the moves, for finding duplicate records.

        It is "" for a record that is unreadable, or short enough to be repeated by chance.
        """
        return ""

    def anonymous(self, record: str, names: Sequence[str]) -> str:
        """Return the record with these player names, and no other trace of who played."""
        return ""
