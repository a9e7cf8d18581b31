"""A poker stage as it stands: who sits where, who is out, and who was last moved."""

from collections import defaultdict
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Max

from tournaments.core.entrants import entrants_of
from tournaments.models import Round, Stage
from tournaments.models.rounds import SeatMove
from tournaments.rules.poker import NO_SHOW, Chair, Move
from tournaments.standings.queries.standings import standings_of

STEPS_SHOWN = 4


class Player(NamedTuple):
    entry: int
    name: str
    seat: int  # from 1


class PokerTable(NamedTuple):
    number: int
    players: list[Player]

    @property
    def seats(self) -> list[Player | None]:
        """With a gap for each empty seat before the last player."""
        by_seat = {player.seat: player for player in self.players}
        return [by_seat.get(seat) for seat in range(1, max(by_seat) + 1)]


class Out(NamedTuple):
    entry: int
    name: str
    place: int | None  # None for someone who never came
    together: bool  # with whoever went out before
    first: bool  # nobody went out before


class NamedMove(NamedTuple):
    entry: int
    name: str
    from_table: int | None
    table: int | None  # None: they are out
    seat: int | None  # from 1


class Step(NamedTuple):
    number: int
    out: list[NamedMove]
    broken: list[int]  # the tables that were closed
    moves: list[NamedMove]


class PokerRoom(NamedTuple):
    round: Round
    tables: list[PokerTable]
    out: list[Out]  # the latest first
    steps: list[Step]  # likewise

    @property
    def players_left(self) -> int:
        return sum(len(table.players) for table in self.tables)


def chairs_in(round_: Round) -> dict[int, Chair]:
    seats = round_.seats.exclude(match=None).values_list("entry_id", "match__table", "position")
    return {entry: Chair(table or 0, seat) for entry, table, seat in seats}


def move_in(row: SeatMove) -> Move:
    old, new = (
        None if table is None or seat is None else Chair(table, seat)
        for table, seat in ((row.from_table, row.from_seat), (row.to_table, row.to_seat))
    )
    return Move(row.entry_id, old, new, row.breaks)


def last_step(round_: Round) -> int:
    return round_.moves.aggregate(last=Max("step"))["last"] or 0


def room_of(stage: Stage) -> PokerRoom | None:
    """None until its round is published."""
    if (round_ := stage.rounds.filter(published=True).first()) is None:
        return None
    names, tables = entrants_of(stage.event), defaultdict(list)
    for entry, (table, seat) in sorted(chairs_in(round_).items(), key=lambda item: item[1]):
        tables[table].append(Player(entry, names[entry].name, seat + 1))
    places = {row.entry: row.rank for row in standings_of(stage).rows}
    out, last = [], NO_SHOW
    gone = stage.starters.exclude(went_out=None).order_by("went_out", "seed")
    for entry, number in gone.values_list("entry_id", "went_out"):
        place = None if number == NO_SHOW else places.get(entry)
        out.append(Out(entry, names[entry].name, place, number == last != NO_SHOW, last == NO_SHOW))
        last = number or NO_SHOW
    recent = round_.moves.filter(step__gt=last_step(round_) - STEPS_SHOWN)
    steps = []
    for step, rows in groupby(recent, attrgetter("step")):
        moves = list(rows)
        named = [
            NamedMove(
                m.entry_id,
                names[m.entry_id].name,
                m.from_table,
                m.to_table,
                None if m.to_seat is None else m.to_seat + 1,
            )
            for m in moves
        ]
        broken = sorted({m.from_table for m in moves if m.breaks and m.from_table})
        steps.append(
            Step(step, [m for m in named if not m.table], broken, [m for m in named if m.table])
        )
    return PokerRoom(
        round_, [PokerTable(*table) for table in tables.items()], out[::-1], steps[::-1]
    )
