from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from games.messages import _, gettext_noop
from tournaments.rules import knockout
from tournaments.rules.bracket import Slot, for_bracket
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.formats.base import SCORING, StageFormat
from tournaments.rules.planner import Constraints, Plan
from tournaments.rules.pool_seeding import reseeded, with_origins
from tournaments.rules.results import EntryId, Format, MatchResult, StageResults
from tournaments.rules.seating.plan import Lineup, Seating, SeatingError


class Progress(NamedTuple):
    """How far an entrant got. A greater value ranks higher."""

    round: int  # the last round that they reached
    still_in: bool
    finish: int = 0  # higher for a better place in the final or the bronze match


class Knockout(StageFormat):
    """The winners go on to the next round, and the losers go out."""

    key = Format.KNOCKOUT
    name = gettext_noop("Knockout")
    settings = SCORING | {"table_size", "advance", "bronze_match", "plate"}
    seated_by_results = True
    needs_all_results = True
    takes_late_entries = False
    seats_withdrawn = True
    eliminates = True
    ends_in_final = True
    has_bracket = True
    resting = gettext_noop("Goes through")

    def before_seating(self, stage: StageResults, lineup: Lineup) -> tuple[StageResults, Lineup]:
        return reseeded(stage, lineup)

    def seat(self, stage: StageResults, lineup: Lineup) -> Seating:
        return with_origins(knockout.seat(stage, lineup), lineup.origins)

    def planned_rounds(self, stage: StageResults) -> int:
        return len(knockout.bracket(stage))

    def after_seating_by_hand(
        self, stage: StageResults, lineup: Lineup, seating: Seating
    ) -> Seating:
        """Keep each table and bye at its players' place in the bracket."""
        if not stage.rounds_seated and not seating.byes:
            return seating
        try:
            due = self.seat(stage, lineup)
        except SeatingError:
            return seating
        slots = {entry: table.slot for table in due.tables for entry in table.seats}
        slots |= {bye.entry: bye.slot for bye in due.byes}
        feeders = {e: f for t in due.tables for e, f in zip(t.seats, t.feeders, strict=True)}
        bronze = {entry for table in due.tables if table.bronze for entry in table.seats}
        sides = {entry: table.bracket for table in due.tables for entry in table.seats}
        sides |= {bye.entry: bye.bracket for bye in due.byes}
        tables = [
            table._replace(
                slot=min(slots.get(entry, len(slots)) for entry in table.seats),
                bronze=bronze.issuperset(table.seats),
                feeders=tuple(map(feeders.get, table.seats)),
                # The main bracket, whose name is empty, if any of them is due in it.
                bracket=min((sides[entry] for entry in table.seats if entry in sides), default=""),
            )
            for table in seating.tables
        ]
        byes = [
            bye._replace(slot=slots.get(bye.entry, len(slots)), bracket=sides.get(bye.entry, ""))
            for bye in seating.byes
        ]
        return replace(seating, tables=tables, byes=byes)

    def knocked_out(
        self, stage: StageResults, lineup: Lineup, seated: set[EntryId]
    ) -> set[EntryId]:
        if not stage.rounds_seated:
            return set()
        try:
            due = self.seat(stage, lineup)
        except SeatingError:
            return set(lineup.players) - seated
        return set(lineup.players).difference(
            *(table.seats for table in due.tables), (bye.entry for bye in due.byes)
        )

    def plays_again(self, stage: StageResults, entry: EntryId) -> bool:
        to_come = self.bracket(stage)[stage.rounds_seated :]
        return any(entry in slot.entries for slots in to_come for slot in slots)

    def bracket(self, stage: StageResults) -> list[list[Slot]]:
        return knockout.bracket(stage)

    def misplaced_entrants(self, stage: StageResults) -> dict[int, set[EntryId]]:
        return knockout.misplaced_entrants(stage)

    def affected_matches(self, stage: StageResults) -> list[int]:
        return knockout.affected_matches(stage)

    def before_ranking(self, stage: StageResults) -> StageResults:
        return for_bracket(stage)

    def ranking_key(self, crosstable: Crosstable, entry: EntryId) -> tuple[Any, ...]:
        if not crosstable.cells[entry]:
            return Progress(0, not crosstable.rounds)
        number, result, match, seat = crosstable.cells[entry][-1]
        # A winner whose seat was given to someone else counts as out in this round.
        out = Progress(number, False)
        through = Progress(number + 1, True) if number == crosstable.rounds else out
        outcome = result.outcome
        if outcome is None:
            return through
        finish = 1 + len(match.seats) - outcome.places[seat]
        if match.bronze:
            return Progress(number - 1, False, finish if outcome.through else 1)
        if not outcome.over:
            return Progress(number, True)
        if match is crosstable.cached(_final):
            return Progress(number, False, finish)
        return through if seat in outcome.through else out

    def explain_order(self, upper: tuple[Any, ...], lower: tuple[Any, ...]) -> str:
        if upper[:2] == lower[:2]:
            return _("{0} is above {1} by the final or the bronze match.")
        return _("{0} is above {1} for getting further in the knockout.")

    def default_tiebreaks(self, table_size: int) -> list[str]:
        return []

    def offered_tiebreaks(self, table_size: int) -> list[str]:
        return []

    def plans(self, constraints: Constraints) -> Iterator[Plan]:
        players, table_size = constraints.players, constraints.table_size
        if players > table_size:
            rounds = self.bracket(StageResults(self.key, range(players), table_size))
            tables = [sum(not slot.bye for slot in slots) for slots in rounds]
            why = _("The quickest way to one winner, but whoever loses stops playing.")
            yield Plan(tables, why)


def _final(crosstable: Crosstable) -> MatchResult | None:
    stage, last = crosstable.stage, crosstable.rounds
    matches = [match for match in stage.matches if match.round == last and not match.bronze]
    alone = len(matches) == 1 and not any(bye.round == last for bye in stage.byes)
    return matches[0] if alone else None
