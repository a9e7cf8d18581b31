"""What every tie-break offers."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import ClassVar

from tournaments.rules.figures import Figure, written
from tournaments.rules.ledger import Ledger
from tournaments.rules.results import EntryId, Note

Tie = frozenset[EntryId]  # those still level when a tie-break's turn comes


class TieBreak(ABC):
    """Whoever shows the name, heading or description translates it."""

    key: ClassVar[str]
    name: ClassVar[str]
    heading: ClassVar[str]
    description: ClassVar[str]
    lowest_first: ClassVar[bool] = False

    @abstractmethod
    def figure(self, ledger: Ledger, entry: EntryId, tie: Tie) -> Figure: ...

    @abstractmethod
    def working(self, ledger: Ledger, entry: EntryId, tie: Tie) -> Iterator[Note]:
        """How the figure was reached."""

    def shown(self, figure: Figure) -> str:
        """The figure as it is written in a table."""
        return written(figure)
