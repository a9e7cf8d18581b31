"""Writes a poker round's seats and order of going out, inside the caller's transaction.

A player who is in has a seat at a match. One who is out has a bye, and a `went_out` number.
"""

from collections.abc import Mapping, Sequence
from math import inf
from random import Random

from django.db.models import Count, F
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import log
from tournaments.core.errors import Refused
from tournaments.models import Match, Round, Seat, User
from tournaments.models.rounds import SeatMove
from tournaments.results.queries.stage_results import went_out_in
from tournaments.results.services.tables import TableNumbers
from tournaments.rounds.queries.poker import chairs_in, last_step, move_in
from tournaments.rules import poker
from tournaments.rules.poker import NO_SHOW, Move
from tournaments.rules.results import ByeKind, Note
from tournaments.rules.sentences import seating_message


class PokerTables:
    def __init__(self, actor: User | None, round_: Round) -> None:
        self.actor, self.round, self.stage = actor, round_, round_.stage
        self.numbers = TableNumbers(round_)
        self._number_the_tables()
        self.chairs = chairs_in(round_)
        self.went_out = went_out_in(self.stage)

    def go_out(self, together: Sequence[int], no_shows: Sequence[int] = ()) -> None:
        number = max(self.went_out.values(), default=NO_SHOW) + 1
        self._set_went_out(dict.fromkeys(together, number) | dict.fromkeys(no_shows, NO_SHOW))
        if together:
            log(self.actor, self.stage, gettext_noop("{all} went out."), entries=together)
        if no_shows:
            log(self.actor, self.stage, gettext_noop("{all} did not come."), entries=no_shows)
        self._write(self._moves(leaving=[*together, *no_shows]))

    def join(self, entries: Sequence[int]) -> None:
        self._write(self._moves(joining=entries))

    def come_back(self, entry: int) -> None:
        self._set_went_out({entry: None})
        log(self.actor, self.stage, gettext_noop("{0} is not out after all."), entries=[entry])
        leaving = self.round.moves.filter(entry=entry, to_table=None).last()
        moves = [
            move_in(row) for row in self.round.moves.filter(step=leaving.step if leaving else 0)
        ]
        alone = sum(move.new is None for move in moves) == 1 and all(move.old for move in moves)
        back = poker.undone(self.chairs, self.stage.table_size, moves) if alone else []
        reopened = {m.new.table for m in back if m.new} - {c.table for c in self.chairs.values()}
        if any(map(self.numbers.is_held, reopened)):
            back = []
        self._write(back or self._moves(joining=[entry]))

    def swap(self, first: int, second: int) -> None:
        pairs = ((first, second), (second, first))
        self._set_went_out({entry: self.went_out.get(other) for entry, other in pairs})
        moves = [
            Move(entry, self.chairs.get(entry), self.chairs.get(other)) for entry, other in pairs
        ]
        self._write([move for move in moves if move.old != move.new])

    def set_together(self, entry: int, together: bool) -> None:
        """Share the place of whoever went out before, or stop sharing one."""
        number = self.went_out[entry]
        shares = sum(other == number for other in self.went_out.values()) > 1
        if shares == together:
            return
        before = max((other for other in self.went_out.values() if other < number), default=NO_SHOW)
        if number == NO_SHOW or (together and before == NO_SHOW):
            raise Refused(_("Nobody went out before that player."), "together")
        if not together:
            self.stage.starters.filter(went_out__gt=number).update(went_out=F("went_out") + 1)
        self._set_went_out({entry: before if together else number + 1})
        text = gettext_noop("{0} went out alone, after those before.")
        if together:
            text = gettext_noop("{0} went out together with the player before.")
        log(self.actor, self.stage, text, entries=[entry])

    def _set_went_out(self, numbers: Mapping[int, int | None]) -> None:
        for entry, number in numbers.items():
            self.stage.starters.filter(entry=entry).update(went_out=number)
            self.went_out.pop(entry, None)
            self.went_out |= {} if number is None else {entry: number}

    def _moves(self, leaving: Sequence[int] = (), joining: Sequence[int] = ()) -> list[Move]:
        event = self.stage.event
        moves = self.round.moves.exclude(from_table=None).exclude(to_table=None).order_by()
        moved: dict[int, float] = dict(moves.values_list("entry_id").annotate(Count("id")))
        fixed = event.entries.exclude(fixed_table=None).values_list("id", flat=True)
        return poker.moves_after(
            self.chairs,
            self.stage.table_size,
            self.numbers.free(),
            Random(f"{self.stage.seed} {last_step(self.round)}"),
            leaving=leaving,
            joining=joining,
            moved=moved | dict.fromkeys(fixed, inf),
        )

    def _write(self, moves: Sequence[Move]) -> None:
        round_ = self.round
        self.chairs = poker.applied(self.chairs, moves)
        if moves:
            self._write_seats(moves)
            step = last_step(round_) + 1
            SeatMove.objects.bulk_create(_row(round_, step, move) for move in moves)
            self._log(moves)
        over = len(self.chairs) < 2
        round_.matches.exclude(ended=over).update(ended=over)

    def _write_seats(self, moves: Sequence[Move]) -> None:
        round_ = self.round
        round_.seats.filter(entry__in=[move.entry for move in moves]).delete()
        matches = {match.table: match for match in round_.matches.all()}
        tables = {chair.table for chair in self.chairs.values()}
        for table in sorted(tables - matches.keys()):
            why = [Note(seating_message("drawn"))]
            matches[table] = Match.objects.create(round=round_, table=table, reasons=why)
        round_.matches.exclude(table__in=tables).delete()
        Seat.objects.bulk_create(
            Seat(
                round=round_,
                entry_id=entry,
                match=matches[new.table],
                position=new.seat,
                changed=bool(old),
            )
            if new
            else Seat(round=round_, entry_id=entry, bye=ByeKind.REST)
            for entry, old, new, _breaks in moves
        )

    def _log(self, moves: Sequence[Move]) -> None:
        for table in sorted({move.old.table for move in moves if move.old and move.breaks}):
            log(self.actor, self.stage, gettext_noop("Table {table} broke."), table=table)
        for entry, _old, new, _breaks in moves:
            if new:
                text = gettext_noop("{0} was sent to table {table}, seat {seat}.")
                log(
                    self.actor,
                    self.stage,
                    text,
                    entries=[entry],
                    table=new.table,
                    seat=new.seat + 1,
                )

    def _number_the_tables(self) -> None:
        """Every table is in play from the start, however few the game sets or its players."""
        matches = list(self.round.matches.order_by("id"))
        numbers = self.numbers.free({match.table or 0 for match in matches})
        for match in matches:
            if match.table is None:
                match.table = next(numbers)
                match.save(update_fields=["table"])


def _row(round_: Round, step: int, move: Move) -> SeatMove:
    row = SeatMove(round=round_, step=step, entry_id=move.entry, breaks=move.breaks)
    row.from_table, row.from_seat = move.old or (None, None)
    row.to_table, row.to_seat = move.new or (None, None)
    return row
