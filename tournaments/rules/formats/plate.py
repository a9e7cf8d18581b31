from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import Any, NamedTuple

from games.messages import _
from tournaments.rules import knockout
from tournaments.rules.bracket import Slot, for_bracket
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.formats.knockout import Knockout, Progress
from tournaments.rules.planner import Constraints, Plan
from tournaments.rules.points import advancing, is_over
from tournaments.rules.results import EntryId, Note, Side, StageResults
from tournaments.rules.seating.plan import Lineup, Seating
from tournaments.rules.sentences import seating_message


class Part(NamedTuple):
    """The main bracket or the plate, as a knockout of its own with rounds that count from 1."""

    stage: StageResults
    numbers: list[int]  # those rounds' numbers in the whole stage

    @property
    def rounds_left(self) -> int:
        return max(0, len(knockout.bracket(self.stage)) - len(self.numbers))


class KnockoutWithPlate(Knockout):
    """Those who lose in round 1 play a second knockout, from round 2 on."""

    has_second_bracket = True

    def seat(self, stage: StageResults, lineup: Lineup) -> Seating:
        if not stage.rounds_seated:
            return super().seat(stage, lineup)
        knockout.check_ready(stage, lineup)
        main, plate, number = _main(stage), _plate(stage), stage.rounds_seated + 1
        if not (main.rounds_left or plate.rounds_left):
            raise knockout.all_played()
        first = knockout.seat(main.stage, lineup) if main.rounds_left else Seating([])
        second = _seat_plate(plate, lineup) if plate.rounds_left else Seating([])
        return Seating(
            [*first.tables, *second.tables],
            [bye._replace(round=number) for bye in (*first.byes, *second.byes)],
            [*first.warnings, *second.warnings],
        )

    def planned_rounds(self, stage: StageResults) -> int:
        plate = _plate(stage).rounds_left
        plate_ends = plate and max(stage.rounds_seated, 1) + plate
        return max(stage.rounds_seated + _main(stage).rounds_left, plate_ends)

    def plays_again(self, stage: StageResults, entry: EntryId) -> bool:
        """Going home after a first-round loss is no withdrawal, until the plate is seated."""
        main, plate = _main(stage), _plate(stage)
        in_plate = bool(plate.numbers) and super().plays_again(plate.stage, entry)
        return in_plate or super().plays_again(main.stage, entry)

    def bracket(self, stage: StageResults) -> list[list[Slot]]:
        return knockout.bracket(_main(stage).stage)

    def brackets(self, stage: StageResults) -> dict[str, list[list[Slot]]]:
        drawn = knockout.bracket(_plate(stage).stage) if _first_round_over(stage) else []
        plate = [[slot._replace(bracket=Side.PLATE) for slot in slots] for slots in drawn]
        return {Side.MAIN: self.bracket(stage)} | ({Side.PLATE: plate} if plate else {})

    def misplaced_entrants(self, stage: StageResults) -> dict[int, set[EntryId]]:
        found: dict[int, set[EntryId]] = {}
        for part in (_main(stage), _plate(stage)):
            for number, entries in knockout.misplaced_entrants(part.stage).items():
                found.setdefault(part.numbers[number - 1], set()).update(entries)
        return found

    def affected_matches(self, stage: StageResults) -> list[int]:
        main, plate = _main(stage).stage, _plate(stage).stage
        affected = {*knockout.affected_matches(main), *knockout.affected_matches(plate)}
        # Whoever is wrongly out of the main bracket is wrongly in the plate.
        touched = set().union(*knockout.misplaced_entrants(main).values())
        for match in sorted(plate.matches, key=lambda match: match.round):
            if touched.intersection(match.seats):
                affected.add(match.id)
                touched.update(match.seats)
        return sorted(affected)

    def before_ranking(self, stage: StageResults) -> StageResults:
        return stage

    def ranking_key(self, crosstable: Crosstable, entry: EntryId) -> tuple[Any, ...]:
        main, plate = crosstable.cached(_crosstables)
        in_plate = (
            super().ranking_key(plate, entry) if plate.cells.get(entry) else Progress(0, False)
        )
        return *super().ranking_key(main, entry), *in_plate

    def explain_order(self, upper: tuple[Any, ...], lower: tuple[Any, ...]) -> str:
        if upper[:3] == lower[:3]:
            return _("{0} is above {1} for getting further in the plate.")
        return super().explain_order(upper, lower)

    def plans(self, constraints: Constraints) -> Iterator[Plan]:
        stage = StageResults(self.key, range(constraints.players), constraints.table_size)
        if plate := knockout.bracket(_plate(stage).stage):
            both = zip_longest(knockout.bracket(stage), [[], *plate], fillvalue=list[Slot]())
            tables = [sum(not slot.bye for slot in main + second) for main, second in both]
            why = _("A knockout in which first-round losers play on, for a prize of their own.")
            yield Plan(tables, why, plate=True)


def _part(stage: StageResults, side: Side) -> Part:
    matches = [match for match in stage.matches if match.bracket == side]
    byes = [bye for bye in stage.byes if bye.bracket == side]
    numbers = sorted({match.round for match in matches} | {bye.round for bye in byes})
    own = {number: at for at, number in enumerate(numbers, 1)}
    part = replace(
        stage,
        plate=False,
        rounds_seated=len(numbers),
        matches=[match._replace(round=own[match.round], bracket="") for match in matches],
        byes=[bye._replace(round=own[bye.round], bracket="") for bye in byes],
        overrides=frozenset((own[at], entry) for at, entry in stage.overrides if at in own),
    )
    return Part(part, numbers)


def _main(stage: StageResults) -> Part:
    return _part(stage, Side.MAIN)


def _plate(stage: StageResults) -> Part:
    part, numbers = _part(stage, Side.PLATE)
    if numbers or stage.rounds_seated > 1:
        seated = {e for match in part.matches for e in match.seats} | {b.entry for b in part.byes}
        entrants = [entry for entry in stage.entrants if entry in seated]
    else:
        entrants = _first_round_losers(stage)
    return Part(replace(part, entrants=entrants, bronze_match=False), numbers)


def _first_round_over(stage: StageResults) -> bool:
    first = (match for match in stage.matches if match.round == 1)
    return stage.rounds_seated > 0 and all(is_over(match, stage) for match in first)


def _first_round_losers(stage: StageResults) -> list[EntryId]:
    """Those who do not play for bronze. Until they are known, as many others stand in for them.

    They take over the lowest seeds of their tables, so one corrected result moves nobody else.
    """
    rounds = knockout.bracket(stage)
    if len(rounds) < 2:
        return []
    tables = [slot.entries for slot in rounds[0] if not slot.bye]
    if not _first_round_over(stage):
        losers = [entry for seats in tables for entry in seats[advancing(stage) :]]
        return losers[2 * any(slot.bronze for slot in rounds[1]) :]
    going_on = {entry for slot in rounds[1] for entry in slot.entries}
    seeds = {entry: seed for seed, entry in enumerate(stage.entrants)}
    taken_over: dict[EntryId, int] = {}
    for seats in tables:
        lowest_first = sorted(seeds.keys() & seats, key=seeds.__getitem__, reverse=True)
        losers = [entry for entry in lowest_first if entry not in going_on]
        taken_over |= zip(losers, map(seeds.__getitem__, lowest_first), strict=False)
    return sorted(taken_over, key=taken_over.__getitem__)


def _seat_plate(plate: Part, lineup: Lineup) -> Seating:
    here = set(lineup.players)
    players = [entry for entry in plate.stage.entrants if entry in here]
    if not plate.numbers and len(players) < 2:
        return Seating([])
    seating = knockout.seat(plate.stage, replace(lineup, players=players))
    why = seating_message("through_in_plate") if plate.numbers else seating_message("enters_plate")
    tables = [
        table._replace(bracket=Side.PLATE, reasons=tuple(Note(why, (e,)) for e in table.seats))
        for table in seating.tables
    ]
    byes = [bye._replace(bracket=Side.PLATE) for bye in seating.byes]
    return Seating(tables, byes, seating.warnings)


def _crosstables(whole: Crosstable) -> tuple[Crosstable, Crosstable]:
    main, plate = _main(whole.stage).stage, _plate(whole.stage).stage
    return Crosstable(for_bracket(main)), Crosstable(plate)
