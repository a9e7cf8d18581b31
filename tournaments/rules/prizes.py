"""Sharing prize money out by an event's final order."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from tournaments.rules.figures import ranked, tied_groups
from tournaments.rules.money import PENNY, shared_out
from tournaments.rules.order import event_order
from tournaments.rules.results import EntryId
from tournaments.rules.standings import Standings


class Contender(NamedTuple):
    entry: EntryId
    rank: int
    level: int  # the same for those who are level before tie-breaks


class Prize(NamedTuple):
    entry: EntryId
    place: int  # among the contenders, after tie-breaks
    amount: Decimal


def contenders(stages: Sequence[Standings]) -> list[Contender]:
    """Return those who could win a medal, best first. Only players of one stage are level."""
    # `Placing.position` will not do: after pools, two scores can have the same average position.
    reached = {row.entry: (n, row.level) for n, stage in enumerate(stages) for row in stage.rows}
    levels: dict[object, int] = {}
    return [
        Contender(one.entry, one.rank, levels.setdefault(reached[one.entry], len(levels)))
        for one in event_order(stages)
        if one.took_part and not (one.disqualified or one.unplaced)
    ]


def prizes_won(
    field: Sequence[Contender], amounts: Sequence[Decimal], by_place: bool, unit: Decimal = PENNY
) -> list[Prize]:
    """Return the winners, best first. Those who are level split the prizes of the places they fill.

    With `by_place`, only those who share a final place do. Odd pennies go to the better placed.

    >>> field = [Contender(7, 1, 0), Contender(8, 2, 0), Contender(9, 3, 1)]
    >>> [str(prize.amount) for prize in prizes_won(field, [Decimal(50), Decimal(25)], False)]
    ['37.50', '37.50']
    """
    sharing = defaultdict(list)
    for line, one in enumerate(field):
        sharing[one.rank if by_place else one.level].append(line)
    won: dict[EntryId, Decimal] = {}
    for lines in sharing.values():
        if pot := sum((amounts[line] for line in lines if line < len(amounts)), Decimal(0)):
            shares = shared_out(pot, [1] * len(lines), unit)
            won |= {field[line].entry: share for line, share in zip(lines, shares, strict=True)}
    places = ranked(tied_groups(field, lambda one: one.rank, lowest_first=True))
    return [Prize(one.entry, place, won[one.entry]) for place, one in places if won.get(one.entry)]
