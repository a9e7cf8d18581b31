"""The optional parts of a game: its kits, its score sheet, its replay and its studies.

Each part answers with plain data, which the game's own templates draw.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from games.base import Fault, OptionValue, Setup

Data = dict[str, Any]  # as JSON can hold it
Chosen = Mapping[str, OptionValue]
Progress = Callable[[float], object]


class KitError(ValueError):
    """A kit that cannot be used. The message names the place and the cause."""


class Kits(ABC):
    """What a game is played with, such as a board's layout or a deck, kept as text."""

    noun: str  # as a heading: "Deck"
    new: str  # "New deck"
    built_in: tuple[str, str] | None = None  # the name and text used when none is chosen
    columns: Mapping[str, tuple[str, ...]] = {}  # of a kit that is a table, with any choices
    random_options: tuple[str, ...] = ()  # the keys of the options that `random` heeds

    @abstractmethod
    def read(self, text: str) -> str:
        """The text in its stored form. Raises `KitError`."""

    @abstractmethod
    def picture(self, text: str) -> Data:
        """What the template `kit.html` draws. `summary` says it in a few words."""

    def from_rows(self, rows: Iterable[Sequence[str]]) -> str:
        """Read a table's cells, headings first. Raises `KitError`."""
        raise NotImplementedError

    def rows(self, text: str) -> Sequence[Sequence[str | int]]:
        """The cells under `columns`."""
        raise NotImplementedError

    def random(self, seed: str, setup: Setup) -> str:
        """The same seed and options give the same kit, in every release."""
        raise NotImplementedError

    def options_with(self, text: str, options: Chosen) -> Chosen:
        """The options that change when an event takes this kit, or none ("")."""
        return {}

    def for_game(self, setup: Setup, seed: str, number: int) -> str:
        """The kit set for a game, given the event's own. `seed` is the same for a whole round."""
        return setup.kit

    def uses_chosen(self, options: Chosen) -> bool:
        """Whether an event with these options plays with the kit that its organiser chose."""
        return True

    def for_table(self, setup: Setup) -> str:
        """What a table must play with, whether the event or an earlier game has set it."""
        return setup.kit

    def named_in(self, record: str) -> str:
        """The name of the kit that a record cannot be replayed without, if any."""
        return ""


class Sheet(ABC):
    """A score sheet. Its script runs in the browser, and hands in the end of a record."""

    @abstractmethod
    def start(self, setup: Setup) -> Data:
        """What the script needs to follow a game."""

    @abstractmethod
    def tags(self, setup: Setup) -> list[tuple[str, str]]:
        """The record's tags, apart from the players and those that the script writes."""

    def suits(self, options: Chosen, has_kit: bool) -> bool:
        return True


@dataclass(frozen=True)
class Frame:
    """A record after `move` actions. `actions` stops with the one at fault, if there is one."""

    actions: tuple[str, ...]
    move: int
    position: Data | None  # None if not even the start can be set up
    fault: Fault | None


class Viewer(ABC):
    @abstractmethod
    def frame(self, record: str, setup: Setup, move: int | None = None) -> Frame:
        """The game after so many actions, or at its end. Any text gets an answer."""


class Study(ABC):
    """One kind of analysis, of a record or of a kit. Only a worker calls `run`."""

    key: str
    name: str
    action: str  # on its button
    help: str
    of_kit: bool = False
    rules_on_result: bool = False  # whether `ruling` can replace the game's result
    seconds: int = 10

    def applies(self, text: str, setup: Setup) -> bool:
        return True

    def rules(self, options: Chosen) -> Chosen:
        """What it takes from an event's options. A kit's study holds until that changes."""
        return options

    @abstractmethod
    def run(self, text: str, setup: Setup, seconds: float, progress: Progress) -> Data:
        """Work for about that long, telling `progress` the fraction done."""

    def picture(self, found: Data) -> Data:
        """What the study's template needs besides what was found."""
        return {}

    def ruling(self, record: str, found: Data) -> str:
        """The finished record that stands in for this one. `found["proven"]` says how surely."""
        raise NotImplementedError
