"""Keeps poker tables within one player of each other, as people go out and come in."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count
from math import inf
from random import Random
from typing import NamedTuple

from tournaments.rules.results import EntryId
from tournaments.rules.seating.sizes import even_tables

NO_SHOW = 0  # in `StageResults.went_out`


class Chair(NamedTuple):
    table: int  # its number in the hall
    seat: int  # from 0


class Move(NamedTuple):
    entry: EntryId
    old: Chair | None  # None for someone who comes in
    new: Chair | None  # None for someone who goes out
    breaks: bool = False  # the old table is closed


def moves_after(
    chairs: Mapping[EntryId, Chair],
    size: int,
    table_numbers: Iterable[int],
    random: Random,
    *,
    leaving: Collection[EntryId] = (),
    joining: Sequence[EntryId] = (),
    moved: Mapping[EntryId, float] | None = None,
) -> list[Move]:
    """Return the moves that leave the fewest tables, none with two more players than another.

    A new table takes the first free one of `table_numbers`. Those who have `moved` least move
    first, by lot. It is infinite for someone who should never move.
    """
    room = _Room(chairs, random, moved or {})
    for entry in leaving:
        room.stand_up(entry)
    needed = len(even_tables(len(chairs) - len(leaving) + len(joining), size))
    standing = list(joining)
    while len(room.tables) > needed:
        standing += room.break_a_table()
    unused = (number for number in table_numbers if number not in room.tables)
    while len(room.tables) < needed:
        room.tables[next(unused)] = {}
    for entry in random.sample(standing, len(standing)):
        room.sit_down(entry)
    while (mover := room.one_too_many()) is not None:
        room.stand_up(mover)
        room.sit_down(mover)
    moves = [Move(entry, chairs[entry], None) for entry in leaving]
    moves += [
        Move(e, chairs.get(e), room.chairs[e])
        for e in room.chairs
        if room.chairs[e] != chairs.get(e)
    ]
    return _with_breaks(moves, room.tables)


def undone(chairs: Mapping[EntryId, Chair], size: int, moves: Sequence[Move]) -> list[Move]:
    """Return the moves that reverse these, or none if the tables have changed too much since."""
    if any(chairs.get(move.entry) != move.new for move in moves):
        return []
    back = [Move(move.entry, move.new, move.old) for move in moves]
    after = applied(chairs, back)
    tables = Counter(chair.table for chair in after.values())
    even = sorted(tables.values(), reverse=True) == even_tables(len(after), size)
    return _with_breaks(back, tables) if even and len(set(after.values())) == len(after) else []


def applied(chairs: Mapping[EntryId, Chair], moves: Iterable[Move]) -> dict[EntryId, Chair]:
    after = {**chairs, **{move.entry: move.new for move in moves}}
    return {entry: chair for entry, chair in after.items() if chair}


def _with_breaks(moves: Iterable[Move], tables: Collection[int]) -> list[Move]:
    return [m._replace(breaks=m.old is not None and m.old.table not in tables) for m in moves]


class _Room:
    def __init__(
        self, chairs: Mapping[EntryId, Chair], random: Random, moved: Mapping[EntryId, float]
    ) -> None:
        self.chairs, self.random, self.moved = dict(chairs), random, moved
        self.tables: dict[int, dict[int, EntryId]] = {}
        for entry, chair in sorted(chairs.items(), key=lambda item: item[1]):
            self.tables.setdefault(chair.table, {})[chair.seat] = entry

    def stand_up(self, entry: EntryId) -> None:
        table, seat = self.chairs.pop(entry)
        del self.tables[table][seat]

    def sit_down(self, entry: EntryId) -> None:
        table = min(self.tables, key=lambda number: (len(self.tables[number]), number))
        seat = next(seat for seat in count() if seat not in self.tables[table])
        self.tables[table][seat], self.chairs[entry] = entry, Chair(table, seat)

    def break_a_table(self) -> list[EntryId]:
        """Close the table with the fewest to move, or else the last one, and return its players."""

        def cost(number: int) -> tuple[bool, int, int]:
            players = self.tables[number].values()
            return any(self.moved.get(p) == inf for p in players), len(players), -number

        return list(self.tables.pop(min(self.tables, key=cost)).values())

    def one_too_many(self) -> EntryId | None:
        """A player of a fullest table, if it has two more than another."""
        sizes = [len(seats) for seats in self.tables.values()]
        if not sizes or (most := max(sizes)) - min(sizes) < 2:
            return None
        players = [
            p for seats in self.tables.values() if len(seats) == most for p in seats.values()
        ]
        return min(players, key=lambda player: (self.moved.get(player, 0), self.random.random()))
