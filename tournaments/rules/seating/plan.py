"""The input and output of seating a round."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from tournaments.rules.results import Bye, ByeKind, EntryId, MatchResult, Note


class SeatingError(ValueError):
    """The round cannot be seated. The message says what to do.

    If it is about particular entrants, `note` has the message with placeholders for their names.
    """

    def __init__(self, message: str, note: Note | None = None) -> None:
        super().__init__(message)
        self.note = note


@dataclass(frozen=True)
class Lineup:
    """The players to seat in the next round, and the organiser's options."""

    # Best placed first, without those who have left or asked for a bye.
    players: Sequence[EntryId]
    points: Mapping[EntryId, Fraction] = field(default_factory=dict)
    apart: Sequence[tuple[EntryId, EntryId]] = ()
    clubs: Mapping[EntryId, str] = field(default_factory=dict)  # empty unless clubs are kept apart
    bye: ByeKind = ByeKind.FULL  # what the odd player out gets in a Swiss
    seed: int = 0
    busy: frozenset[EntryId] = frozenset()  # still playing an earlier round
    # After pools: each qualifier's pool, and their place among its qualifiers.
    origins: Mapping[EntryId, tuple[int, int]] = field(default_factory=dict)
    # In a drop-in: when each player's wait began, as any number that grows with time.
    waiting_since: Mapping[EntryId, float] = field(default_factory=dict)
    free_tables: int | None = None  # in a drop-in; None means enough


class Feeder(NamedTuple):
    """The knockout match, and the place in it, from which a seat was filled."""

    match: int
    place: int


class Table(NamedTuple):
    seats: tuple[EntryId, ...]  # the first moves first in game 1
    reasons: tuple[Note, ...] = ()
    absent: frozenset[EntryId] = frozenset()  # withdrawn or unavailable players, who forfeit
    slot: int = 0
    bronze: bool = False
    feeders: tuple[Feeder | None, ...] = ()
    bracket: str = ""  # a `Side`

    def as_match(self, pk: int, number: int) -> MatchResult:
        """Its match in round `number`, before any result."""
        place = (self.slot, self.bronze, self.bracket)
        return MatchResult(pk, number, self.seats, (), self.absent, False, *place)


@dataclass(frozen=True)
class Seating:
    tables: Sequence[Table]  # the top table first
    byes: Sequence[Bye] = ()
    warnings: Sequence[Note] = ()
