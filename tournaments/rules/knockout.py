"""Seats a knockout, builds its bracket, and finds the matches that a correction affects."""

from collections.abc import Collection
from dataclasses import replace
from itertools import islice

from games.messages import _
from tournaments.rules.bracket import Line, Slot, for_bracket, rounds
from tournaments.rules.points import is_over
from tournaments.rules.results import Bye, EntryId, Note, StageResults
from tournaments.rules.seating.plan import Feeder, Lineup, Seating, SeatingError, Table
from tournaments.rules.sentences import seating_message


def bracket(stage: StageResults) -> list[list[Slot]]:
    """Return each round's slots from top to bottom, with future rounds. Bronze comes last."""
    return [slots for _due, slots in rounds(stage, _seeds(stage))]


def misplaced_entrants(stage: StageResults) -> dict[int, set[EntryId]]:
    """Return, by round, who is wrongly in it or left out of it, given the round before."""
    stage = for_bracket(stage)
    # A bronze match that the arbiter added or left out has nothing to do with the results.
    stage = replace(stage, bronze_match=any(match.bronze for match in stage.matches))
    found: dict[int, set[EntryId]] = {}
    seen: set[EntryId] = set()
    so_far = islice(rounds(stage, _seeds(stage)), stage.rounds_seated)
    for number, (due, slots) in enumerate(so_far, 1):
        entitled, seated = _places(due), _places(slots)
        wrong = {entry for entry, _bronze in seated - entitled}
        wrong |= {entry for entry, _bronze in entitled - seated} - stage.withdrawn
        if wrong := {entry for entry in wrong & seen if (number, entry) not in stage.overrides}:
            found[number] = wrong
        seen.update(entry for entry, _bronze in seated)
    return found


def affected_matches(stage: StageResults) -> list[int]:
    """Return the ids of the matches that have the wrong players, given the earlier results."""
    wrong = misplaced_entrants(stage)
    affected: list[int] = []
    touched: set[EntryId] = set()
    for number, (due, slots) in enumerate(rounds(stage, _seeds(stage)) if wrong else (), 1):
        touched |= wrong.get(number, set())
        for slot in due if stage.table_size == 2 else ():
            # A player who now belongs here has no seat, so their opponent's match is wrong too.
            if wrong.get(number, set()).intersection(slot.entries):
                touched.update(slot.entries)
        for slot in slots:
            if slot.match is not None and touched.intersection(slot.entries):
                affected.append(slot.match)
                touched.update(slot.entries)
    return affected


def _places(slots: list[Slot]) -> set[tuple[EntryId, bool]]:
    return {(entry, slot.bronze) for slot in slots for entry in slot.entries}


def seat(stage: StageResults, lineup: Lineup) -> Seating:
    """Seat the next round. A player who is due at a table but not in the lineup forfeits."""
    number = stage.rounds_seated + 1
    check_ready(stage, lineup)
    every_round = list(rounds(stage, lineup.players if number == 1 else _seeds(stage)))
    if len(every_round) < number:
        raise all_played()
    slots, here = every_round[number - 1][0], set(lineup.players)
    seeds = {entry: seed for seed, entry in enumerate(lineup.players, 1)}
    tables = [
        Table(
            slot.entries,
            tuple(_reason(line, slot, seeds) for line in slot.lines),
            frozenset(slot.entries) - here,
            slot.slot,
            slot.bronze,
            tuple(None if ln.match is None else Feeder(ln.match, ln.place) for ln in slot.lines),
        )
        for slot in slots
        if not slot.bye
    ]
    byes = [
        Bye(number, entry, lineup.bye, slot=slot.slot)
        for slot in slots
        if slot.bye
        for entry in slot.entries
    ]
    drawn = {e for _due, each in every_round[:number] for slot in each for e in slot.entries}
    return with_warnings(Seating(tables, byes), lineup, drawn)


def check_ready(stage: StageResults, lineup: Lineup) -> None:
    last = stage.rounds_seated
    if not last and len(lineup.players) < 2:
        raise SeatingError(_("A knockout needs at least two players. Add or check in some more."))
    if not all(is_over(match, stage) for match in stage.matches if match.round == last):
        raise SeatingError(
            _("Round %s is not finished. Enter its results, and any deciding games.") % last
        )


def all_played() -> SeatingError:
    return SeatingError(_("The knockout is over, so there is no round left to seat."))


def with_warnings(seating: Seating, lineup: Lineup, drawn: Collection[EntryId]) -> Seating:
    """Warn of those who forfeit, and of those in the lineup who are not among the `drawn`."""
    absent = [entry for table in seating.tables for entry in sorted(table.absent)]
    warnings = [Note(seating_message("unavailable"), (entry,)) for entry in absent]
    outside = [entry for entry in lineup.players if entry not in drawn]
    warnings += [Note(seating_message("not_in_bracket"), (entry,)) for entry in outside]
    return replace(seating, warnings=warnings)


def _seeds(stage: StageResults) -> list[EntryId]:
    return [entry for entry in stage.entrants if entry not in stage.withdrawn]


def _reason(line: Line, slot: Slot, seeds: dict[EntryId, int]) -> Note:
    assert line.entry is not None
    if slot.round == 1:
        text = seating_message("seed", seed=seeds[line.entry])
    elif slot.bronze:
        text = seating_message("plays_for_bronze")
    elif line.match is None:
        text = seating_message("had_bye", round=slot.round - 1)
    elif line.place == 1:
        text = seating_message("won", round=slot.round - 1)
    else:
        text = seating_message("runner_up", round=slot.round - 1)
    return Note(text, (line.entry,))
