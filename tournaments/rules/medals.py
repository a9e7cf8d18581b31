"""Medals from an event's final order, and medal tables."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

from tournaments.rules.figures import ranked, tied_groups
from tournaments.rules.order import Placing
from tournaments.rules.results import EntryId

Key = TypeVar("Key", bound=Hashable)


class Medal(StrEnum):
    GOLD = "gold"
    SILVER = "silver"
    BRONZE = "bronze"


@dataclass(frozen=True)
class MedalCount(Generic[Key]):
    key: Key
    rank: int
    gold: int
    silver: int
    bronze: int

    @property
    def total(self) -> int:
        return self.gold + self.silver + self.bronze


def medals(
    order: Sequence[Placing], among: Collection[EntryId] | None = None
) -> dict[EntryId, Medal]:
    """Return the medals, overall or `among` a group, best first. After two golds comes bronze."""
    eligible = [
        placing
        for placing in order
        if placing.took_part
        and not (placing.disqualified or placing.unplaced)
        and (among is None or placing.entry in among)
    ]
    groups = tied_groups(eligible, lambda placing: placing.rank, lowest_first=True)
    podium = list(Medal)
    return {placing.entry: podium[rank - 1] for rank, placing in ranked(groups) if rank <= 3}


def medal_table(won: Iterable[tuple[Key, Medal]]) -> list[MedalCount[Key]]:
    """Medals by person, country or any other key. Tied rows stay in the order given."""
    counts: dict[Key, Counter[Medal]] = defaultdict(Counter)
    for key, medal in won:
        counts[key][medal] += 1
    totals = {key: [count[medal] for medal in Medal] for key, count in counts.items()}
    groups = tied_groups(totals, totals.__getitem__)
    return [MedalCount(key, rank, *totals[key]) for rank, key in ranked(groups)]
