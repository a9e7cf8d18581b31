"""What a game offers to an event: its seats, its score fields, a score check and a replay."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from games.parts import Kits, Sheet, Study, Viewer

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
    """One column of a result slip."""

    key: str
    label: str
    help: str = ""


@dataclass(frozen=True)
class Setup:
    """How one game was meant to be played.

    `kit` is the text of the pasture or deck that the event set for it, or empty if none was set.
    `kit_named` finds the text of another kit by its name, and `earlier` the first record among
    the match's earlier games. Both answer "" if there is none, and are asked only when needed.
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

    `extras` holds the game's further columns by key (None where left blank), and `marks` holds
    each player's mark: the key of one of the game's `marks`, or "". No marks at all is ().
    """

    scores: tuple[Decimal, ...]
    extras: Mapping[str, tuple[int | None, ...]] = field(default_factory=dict)
    marks: tuple[str, ...] = ()


class ScoreError(ValueError):
    """A score that cannot be right. `field` is "scores" or an extra's or mark's key."""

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
    """What is wrong with a record. It speaks of "Player 2", never of a name."""

    message: str
    action: int | None = None  # counted from 1; None when a tag is at fault
    line: int | None = None


@dataclass(frozen=True)
class Replay:
    """What a record amounts to. Every tuple runs from the record's `Player1` on.

    `tally` and `places` are set once the game is finished, for VERIFIED and MISMATCH.
    `departures` says how a record differs from its `Setup`, such as by another pasture.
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
    minutes: int = 20  # a usual game's length, for planning
    kits: "Kits | None" = None
    sheet: "Sheet | None" = None
    viewer: "Viewer | None" = None
    studies: "tuple[Study, ...]" = ()

    def settings(self, chosen: Mapping[str, OptionValue]) -> dict[str, OptionValue]:
        """Every option's value: the chosen one, else its default."""
        return {option.key: chosen.get(option.key, option.default) for option in self.options}

    def lowest_wins(self, chosen: Mapping[str, OptionValue]) -> bool:
        return False

    @abstractmethod
    def judge(self, tally: Tally, setup: Setup) -> tuple[int, ...]:
        """The places that follow from a score (1, 2, 2, 4). Raises `ScoreError`."""

    def replay(self, record: str, setup: Setup | None = None) -> Replay:
        """Referee a record. Whatever the text holds, the answer is a verdict."""
        raise NotImplementedError(f"{self.name} has no records")

    def fingerprint(self, record: str) -> str:
        """The same for records of the same moves from the same start, whoever played them.

        It is "" for a record that cannot be read, or is so short that it may recur by chance.
        """
        return ""

    def anonymous(self, record: str, names: Sequence[str]) -> str:
        """The record with these names for its players, and no other trace of who played."""
        return ""
