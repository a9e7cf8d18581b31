"""Seats an all-play-all round. The schedule is not stored, but derived from the rounds played."""

from collections.abc import Iterable
from typing import NamedTuple

from games.messages import _
from tournaments.rules.results import Bye, ByeKind, EntryId, Note, StageResults
from tournaments.rules.seating.history import History
from tournaments.rules.seating.plan import Lineup, Seating, SeatingError, Table
from tournaments.rules.seating.rescheduling import Played, reschedule
from tournaments.rules.seating.schedules import Schedule, Seats, full_schedule, listed
from tournaments.rules.sentences import seating_message


class _Plan(NamedTuple):
    start: int  # the rounds played before this schedule began
    schedule: Schedule
    original: bool


def length(stage: StageResults) -> int:
    plan = _plan(stage)
    return plan.start + plan.schedule.rounds


def seat(stage: StageResults, lineup: Lineup, history: History) -> Seating:
    plan = _plan(stage)
    number = stage.rounds_seated - plan.start
    if number >= plan.schedule.rounds:
        raise SeatingError(
            _("Everyone has met: this all-play-all is complete. To play on, add a stage.")
        )
    why = Note(seating_message("scheduled") if plan.original else seating_message("rescheduled"))
    here = set(lineup.players)
    tables = []
    for numbers in plan.schedule.tables(number):
        seats = tuple(stage.entrants[index] for index in numbers)
        if stage.table_size > 2 or not plan.original:
            seats = _return_match(stage, seats, history) or history.in_seat_order(seats)
        tables.append(Table(seats, (why,), frozenset(seats) - here))
    seated = {player for table in tables for player in table.seats}
    resting = [player for player in stage.entrants if player not in seated]
    return Seating(tables, [Bye(stage.rounds_seated + 1, p, ByeKind.REST) for p in resting])


def _return_match(
    stage: StageResults, seats: tuple[EntryId, ...], history: History
) -> tuple[EntryId, ...] | None:
    """Two players who meet again change seats."""
    if stage.table_size > 2:
        return None
    one, other = seats
    for opponent, seat in zip(history.met[one][::-1], history.seats[one][::-1], strict=False):
        if opponent == other:
            return (one, other) if seat else (other, one)
    return None


def _plan(stage: StageResults) -> _Plan:
    players, size, cycles = len(stage.entrants), stage.table_size, stage.cycles
    if players < 2:
        return _Plan(stage.rounds_seated, listed([]), original=True)
    played, joined = _played(stage)
    full = full_schedule(players, size, cycles)
    # The last entrant of an even field may have taken the free place of an odd one.
    free_place = joined[-1] if size == 2 and players % 2 == 0 else 0
    start = 0
    while start < min(len(played), full.rounds):
        tables = full.tables(start)
        if start < free_place:
            tables = (seats for seats in tables if players - 1 not in seats)
        if _unordered(tables) != played[start]:
            break
        start += 1
    else:
        if start < full.rounds:
            # Players who sat out before the late entrant joined meet them in extra rounds.
            return _Plan(0, Schedule(full.rounds + free_place, full.tables), original=True)
        start -= 1
    # Keep each later schedule while the rounds played match it, so that it does not keep changing.
    start = max(start + 1, *joined)
    schedule = reschedule(players, size, cycles, played[:start])
    for number in range(start, len(played)):
        step = number - start
        if step >= schedule.rounds or _unordered(schedule.tables(step)) != played[number]:
            start = number + 1
            schedule = reschedule(players, size, cycles, played[:start])
    return _Plan(start, schedule, original=False)


def _played(stage: StageResults) -> tuple[Played, list[int]]:
    """The tables of each round so far, and how many rounds had gone when each entrant joined."""
    index = {player: number for number, player in enumerate(stage.entrants)}
    rounds: list[set[Seats]] = [set() for _round in range(stage.rounds_seated)]
    joined = [stage.rounds_seated] * len(index)
    for match in stage.matches:
        if match.round <= stage.rounds_seated:
            seats = tuple(sorted([index[player] for player in match.seats if player in index]))
            rounds[match.round - 1].add(seats)
            for number in seats:
                joined[number] = min(joined[number], match.round - 1)
    for bye in stage.byes:
        if bye.entry in index:
            joined[index[bye.entry]] = min(joined[index[bye.entry]], bye.round - 1)
    return tuple(map(frozenset, rounds)), joined


def _unordered(tables: Iterable[Seats]) -> frozenset[Seats]:
    return frozenset(tuple(sorted(seats)) for seats in tables)
