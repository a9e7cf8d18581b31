"""Warnings about the rules that a seating breaks, whether it is automatic or made by hand."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations

from games.messages import _
from tournaments.rules.formats.registry import format_of
from tournaments.rules.results import ByeKind, EntryId, Note, StageResults
from tournaments.rules.seating.history import History
from tournaments.rules.seating.plan import Lineup, Seating, SeatingError
from tournaments.rules.sentences import seating_message

_MOST_NAMED = 6  # rematches at one table, which is all that a table of four can have


def review(stage: StageResults, hall: Lineup, seating: Seating) -> list[Note]:
    """Warnings about a seating made or changed by hand. Only seating someone twice is refused."""
    seated = [player for table in seating.tables for player in table.seats]
    seated += [bye.entry for bye in seating.byes]
    refuse_seated_twice(seated)
    return [
        *_wrong_players(stage, hall, seating, set(seated)),
        *_unusual_sizes(stage, seating),
        *_zero_point_byes(stage, hall, seating),
        *_broken_rules(stage, hall, seating, History(stage)),
    ]


def refuse_seated_twice(players: Iterable[EntryId]) -> None:
    seen = set()
    for player in players:
        if player in seen:
            raise SeatingError(
                _("Someone is seated twice. Give each player one seat or one bye."),
                Note(_("{0} is seated twice. Give each player one seat or one bye."), (player,)),
            )
        seen.add(player)


def with_warnings(
    stage: StageResults, lineup: Lineup, seating: Seating, history: History
) -> Seating:
    """An automatic seating, with a warning for each rule that it had to break."""
    broken = _broken_rules(stage, lineup, seating, history)
    return replace(seating, warnings=(*seating.warnings, *broken))


def _broken_rules(
    stage: StageResults, lineup: Lineup, seating: Seating, history: History
) -> list[Note]:
    """Rematches, second byes, and players at one table who were to be kept apart."""
    format_ = format_of(stage)
    if format_.one_table or format_.adds_scores or format_.moves_players:
        return []
    notes: list[Note] = []
    apart = {frozenset(pair) for pair in lineup.apart}
    allowed = stage.cycles if "double" in format_.settings else 1
    # Where everyone meets, club-mates can be kept apart only by their pools.
    by_seating = "clubs_apart" in format_.settings and not format_.has_schedule
    clubs = lineup.clubs if by_seating else {}
    for table in seating.tables:
        present = [p for p in table.seats if p not in table.absent] if table.absent else table.seats
        first, rematches = len(notes), []
        for pair in combinations(present, 2):
            one, other = pair
            times = history.met[one].count(other)
            if times >= allowed and not format_.eliminates:
                rematches.append(Note(_rematch(times), pair))
                notes.append(rematches[-1])
            if apart and frozenset(pair) in apart:
                notes.append(Note(seating_message("not_kept_apart"), pair))
            if clubs and clubs.get(one) and clubs[one] == clubs.get(other):
                notes.append(Note(seating_message("same_club"), pair))
        if len(rematches) > _MOST_NAMED:
            summary = Note(seating_message("many_rematches", pairs=len(rematches)), (present[0],))
            notes[first:] = [summary, *(note for note in notes[first:] if note not in rematches)]
    notes += [
        Note(seating_message("second_bye"), (bye.entry,))
        for bye in seating.byes
        if history.byes[bye.entry] and not bye.requested and bye.kind != ByeKind.REST
        if not format_.eliminates
    ]
    return notes


def _rematch(times: int) -> str:
    if times == 1:
        return seating_message("rematch")
    return seating_message("repeated_rematch", times=times)


def _wrong_players(
    stage: StageResults, lineup: Lineup, seating: Seating, seated: set[EntryId]
) -> Iterator[Note]:
    expected = set(lineup.players)
    knocked_out = format_of(stage).knocked_out(stage, lineup, seated)
    for player in lineup.players:
        if player not in seated and player not in knocked_out:
            yield Note(seating_message("unseated"), (player,))
    for table in seating.tables:
        for player in table.seats:
            if player in knocked_out:
                yield Note(seating_message("knocked_out"), (player,))
            elif player in table.absent:
                yield Note(seating_message("left"), (player,))
            elif player not in expected:
                yield Note(seating_message("not_expected"), (player,))


def _unusual_sizes(stage: StageResults, seating: Seating) -> Iterator[Note]:
    seated = sum(len(table.seats) for table in seating.tables)
    usual = format_of(stage).usual_table_sizes(stage, seated)
    for table in seating.tables:
        size = len(table.seats)
        if size == 1 and size not in usual:
            yield Note(seating_message("alone"), table.seats)
        elif size and size not in usual:
            yield Note(seating_message("unusual_size", size=size), table.seats[:1])


def _zero_point_byes(stage: StageResults, lineup: Lineup, seating: Seating) -> Iterator[Note]:
    for bye in seating.byes if "bye" in format_of(stage).settings else ():
        if bye.requested and bye.kind == ByeKind.ZERO and bye.entry in lineup.players:
            yield Note(seating_message("sits_out"), (bye.entry,))
