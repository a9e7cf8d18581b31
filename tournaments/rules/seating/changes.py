"""Compares a published round's seating with the one that is to replace it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tournaments.rules.results import Bye, EntryId
from tournaments.rules.seating.plan import Seating, Table

TableOrBye = Table | Bye


@dataclass(frozen=True)
class Difference:
    """A table is unchanged if it has the same players in the same order."""

    seating: Seating  # the whole round afterwards
    removed: list[TableOrBye]
    added: list[TableOrBye]
    predecessors: dict[TableOrBye, TableOrBye]  # the removed one whose place an added one takes

    def __bool__(self) -> bool:
        return bool(self.removed or self.added)

    @property
    def new(self) -> Seating:
        return _seating(self.added)


def players(place: TableOrBye) -> tuple[EntryId, ...]:
    return place.seats if isinstance(place, Table) else (place.entry,)


def difference(
    old: Seating,
    wanted: Seating,
    withdrawn: frozenset[EntryId] = frozenset(),
    replacing: Mapping[EntryId, EntryId] | None = None,
) -> Difference:
    """What must change to get from `old` to `wanted`. `replacing` says whose seat someone takes.

    An unchanged table or bye stays exactly as it is. A new one takes the place in the bracket of
    the removed one that it is most like. Anyone `withdrawn` forfeits a seat that they gain.
    An absent player stays absent, with one exception: if, without `replacing`, all their opponents
    are new and one of them is here, they must have arrived.
    """
    replacing = replacing or {}
    before, after = _by_players(old), _by_players(wanted)
    kept = [place for key, place in before.items() if key in after]
    removed = [place for key, place in before.items() if key not in after]
    fresh = [place for key, place in after.items() if key not in before]
    pairs = _pair_up(removed, fresh, replacing)
    was_absent = frozenset(entry for table in old.tables for entry in table.absent)
    sat_with = {entry: set(table.seats) - {entry} for table in old.tables for entry in table.seats}
    absent = was_absent | withdrawn.difference(sat_with)
    feeders = {e: f for t in old.tables for e, f in zip(t.seats, t.feeders, strict=False) if f}
    slots = {(place.bracket, place.slot) for place in before.values()}
    last_slot = max((slot for _bracket, slot in slots), default=-1)
    added, predecessors = [], {}
    for index, place in enumerate(fresh):
        earlier = removed[pairs[index]] if index in pairs else None
        if isinstance(earlier, Bye) and place.bracket and not earlier.bracket:
            earlier = None  # that bye was outside the bracket, so it has no place to pass on
        if earlier:
            place = place._replace(slot=earlier.slot, bracket=earlier.bracket or place.bracket)
        elif (place.bracket, place.slot) in slots:
            place = place._replace(slot=last_slot + 1)
        slots.add((place.bracket, place.slot))
        last_slot = max(last_slot, place.slot)
        if isinstance(place, Table):
            away = absent.intersection(place.seats)
            if not replacing and len(away) < len(place.seats):
                away -= {e for e in away - withdrawn if sat_with[e].isdisjoint(place.seats)}
            known = dict(zip(place.seats, place.feeders, strict=False)) | feeders
            place = place._replace(
                absent=away,
                bronze=earlier.bronze if isinstance(earlier, Table) else place.bronze,
                feeders=tuple(map(known.get, place.seats)),
            )
        added.append(place)
        if earlier:
            predecessors[place] = earlier
    return Difference(_seating([*kept, *added]), removed, added, predecessors)


def _by_players(seating: Seating) -> dict[object, TableOrBye]:
    tables: dict[object, TableOrBye] = {table.seats: table for table in seating.tables}
    return tables | {(bye.entry, bye.kind): bye for bye in seating.byes}


def _seating(places: Sequence[TableOrBye]) -> Seating:
    tables = [place for place in places if isinstance(place, Table)]
    return Seating(tables, [place for place in places if isinstance(place, Bye)])


def _pair_up(
    removed: Sequence[TableOrBye], added: Sequence[TableOrBye], replacing: Mapping[EntryId, EntryId]
) -> dict[int, int]:
    """By index in `added`, an index in `removed`. The pairs with the most in common go first."""
    came_from = {entry: at for at, place in enumerate(removed) for entry in players(place)}
    candidates = []
    for index, place in enumerate(added):
        seats = [replacing.get(entry, entry) for entry in players(place)]
        for at, shared in Counter(came_from[e] for e in seats if e in came_from).items():
            old = removed[at]
            present = shared - len(old.absent.intersection(seats) if isinstance(old, Table) else ())
            unmoved = sum(one == other for one, other in zip(seats, players(old), strict=False))
            likeness = (type(old) is type(place), shared, present, unmoved, -abs(index - at))
            candidates.append((likeness, -index, at))
    pairs: dict[int, int] = {}
    free = set(range(len(removed)))
    for _likeness, negative, at in sorted(candidates, reverse=True):
        if -negative not in pairs and at in free:
            pairs[-negative] = at
            free.remove(at)
    for kind in (Table, Bye):
        spare = [at for at in sorted(free) if isinstance(removed[at], kind)]
        alone = [i for i, place in enumerate(added) if i not in pairs and isinstance(place, kind)]
        pairs |= zip(alone, spare, strict=False)
    return pairs
