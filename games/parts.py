"""The optional parts of a game: equipment, a score sheet, a replay viewer and analyses.

A "kit" is equipment, such as a deck or a pasture, and a "study" is a kind of analysis. Each part
returns plain data for the game's own templates.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from games.base import Fault, OptionValue, Setup

Data = dict[str, Any]  # must be JSON-serialisable
Chosen = Mapping[str, OptionValue]  # an event's options
Progress = Callable[[float], object]


class KitError(ValueError):
    """Invalid equipment. The message says what is wrong, and where."""


class Kits(ABC):
    """A game's equipment, such as its decks or board layouts. Each item is stored as text."""

    noun: str  # for headings: "Deck"
    new: str  # for the button: "New deck"
    built_in: tuple[str, str] | None = None  # the name and text used when none is chosen
    columns: Mapping[str, tuple[str, ...]] = {}  # if it is tabular: each heading and its choices
    random_options: tuple[str, ...] = ()  # the keys of the options that `random` uses

    @abstractmethod
    def read(self, text: str) -> str:
        """Validate the text and return it in its stored form. Raises `KitError`."""

    @abstractmethod
    def picture(self, text: str) -> Data:
        """Return the data for the template `kit.html`, including a short `summary`."""

    def from_rows(self, rows: Iterable[Sequence[str]]) -> str:
        """Like `read`, for spreadsheet rows, headings first. Raises `KitError`."""
        raise NotImplementedError

    def rows(self, text: str) -> Sequence[Sequence[str | int]]:
        """Return the equipment as rows, with cells in the order of `columns`."""
        raise NotImplementedError

    def random(self, seed: str, setup: Setup) -> str:
        """Generate equipment. The result for a given seed and options must never change."""
        raise NotImplementedError

    def options_with(self, text: str, options: Chosen) -> Chosen:
        """Return the options to change when an event selects this equipment, or none ("")."""
        return {}

    def for_game(self, setup: Setup, seed: str, number: int) -> str:
        """Return one game's equipment, given the event's in `setup`. A round has one `seed`."""
        return setup.kit

    def uses_chosen(self, options: Chosen) -> bool:
        """Whether an event with these options uses the equipment that its organiser chose."""
        return True

    def for_table(self, setup: Setup) -> str:
        """Return the equipment that a table must use, set by the event or by an earlier game."""
        return setup.kit

    def is_shared(self, options: Chosen) -> bool:
        """Whether tables may share equipment on which an analysis of one would help another."""
        return False

    def is_played_on(self, record: str, text: str) -> bool:
        """Whether an analysis of the record would help a game on this equipment."""
        return False

    def named_in(self, record: str) -> str:
        """Return the name of the equipment needed to replay the record, or ""."""
        return ""


class Sheet(ABC):
    """A score sheet. Its script runs in the browser and submits the moves, with any extra tags."""

    @abstractmethod
    def start(self, setup: Setup) -> Data:
        """Return the data that the script needs to start a game."""

    @abstractmethod
    def tags(self, setup: Setup) -> list[tuple[str, str]]:
        """Return the record's tags, except the players and those that the script writes."""

    def suits(self, options: Chosen, has_kit: bool) -> bool:
        return True


@dataclass(frozen=True)
class Frame:
    """A replay after `move` actions. If an action is at fault, it is the last in `actions`."""

    actions: tuple[str, ...]
    move: int
    position: Data | None  # None if the starting position is invalid
    fault: Fault | None


class Viewer(ABC):
    @abstractmethod
    def frame(self, record: str, setup: Setup, move: int | None = None) -> Frame:
        """Return the game after `move` actions, or at its end. Bad text raises no exception."""

    def frames(self, record: str, setup: Setup) -> Iterator[Frame]:
        """Yield the frame before the first action, and after each."""
        for move in range(len(self.frame(record, setup).actions) + 1):
            yield self.frame(record, setup, move)


class Study(ABC):
    """One kind of analysis, of a record or of equipment. Only a worker calls `run`."""

    key: str
    name: str
    action: str  # the label of its button
    help: str
    of_kit: bool = False  # whether it analyses equipment instead of a record
    rules_on_result: bool = False  # whether `ruling` can replace the game's result
    seconds: int = 10
    # If set, the site runs it by itself: on stopped games if it `rules_on_result`, and otherwise
    # on every verified record.
    automatic_seconds: int = 0
    visitor_seconds: int = 0  # if set, anyone can ask for it

    def applies(self, text: str, setup: Setup) -> bool:
        return True

    def rules(self, options: Chosen) -> Chosen:
        """Return the options that it uses. An analysis of equipment is valid until they change."""
        return options

    @abstractmethod
    def run(self, text: str, setup: Setup, seconds: float, progress: Progress) -> Data:
        """Analyse for about `seconds`, calling `progress` with the fraction done."""

    def up_to_date(self, found: Data) -> Data:
        """Return a stored result, with whatever an earlier release got wrong put right."""
        return found

    def picture(self, found: Data) -> Data:
        """Return extra data for the template. `found` is the result of `run`."""
        return {}

    def is_stopped(self, record: str) -> bool:
        """Whether time was called on a game that `ruling` could finish."""
        return False

    def ruling(self, record: str, found: Data) -> str:
        """Return the finished record to replace this one. `found["proven"]` says if it is exact."""
        raise NotImplementedError


class Replies(Study):
    """The computer's answer to a move that someone tries in a replay.

    `run` gets the record that `variation` wrote, and returns the computer's actions as `replies`.
    `picture` includes a short `summary` of the result with best play.
    """

    @abstractmethod
    def variation(self, record: str, move: int, line: Sequence[str]) -> "Variation":
        """Play `line` in place of all after the record's first `move` actions.

        Raises `RecordError`.
        """


@dataclass(frozen=True)
class Variation:
    record: str
    line: tuple[str, ...]  # each action in its usual spelling
    choices: tuple[str, ...]  # the actions that can be tried next
