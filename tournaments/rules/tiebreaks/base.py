"""The base class of every tie-break. To add one, subclass it and list it in `TIEBREAKS`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import ClassVar

from tournaments.rules.crosstable import Crosstable
from tournaments.rules.figures import Figure, written
from tournaments.rules.results import EntryId, Note

Tie = frozenset[EntryId]  # the entrants still tied when a tie-break is applied


class TieBreak(ABC):
    """Mark `name`, `heading` and `description` with `gettext_noop`."""

    key: ClassVar[str]
    name: ClassVar[str]
    heading: ClassVar[str]
    description: ClassVar[str]
    lowest_first: ClassVar[bool] = False

    @abstractmethod
    def figure(self, crosstable: Crosstable, entry: EntryId, tie: Tie) -> Figure: ...

    @abstractmethod
    def explain(self, crosstable: Crosstable, entry: EntryId, tie: Tie) -> Iterator[Note]:
        """Yield notes that show how the figure was calculated."""

    def shown(self, figure: Figure) -> str:
        """The figure as it is written in a table."""
        return written(figure)
