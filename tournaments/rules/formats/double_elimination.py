from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from games.messages import _, gettext_noop
from tournaments.rules import knockout
from tournaments.rules.bracket import Slot
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.double_elimination import drawing
from tournaments.rules.double_elimination.plan import PLAY_IN, WINNER
from tournaments.rules.double_elimination.state import Arrival, State
from tournaments.rules.formats.base import SCORING
from tournaments.rules.formats.knockout import Knockout
from tournaments.rules.planner import Constraints, Plan
from tournaments.rules.points import outcome
from tournaments.rules.pool_seeding import with_origins
from tournaments.rules.results import Bye, ByeKind, EntryId, Format, Note, Side, StageResults
from tournaments.rules.seating.plan import Feeder, Lineup, Seating, SeatingError, Table
from tournaments.rules.sentences import seating_message


class DoubleElimination(Knockout):
    """A first loss leads to the losers' bracket, and a second one out.

    After round 1, a round has every match whose players are known. Whoever else is still in rests.
    """

    key = Format.DOUBLE_ELIMINATION
    name = gettext_noop("Double elimination")
    settings = SCORING | {"replay_final"}
    has_second_bracket = True
    resting = gettext_noop("Plays in a later round")

    def seat(self, stage: StageResults, lineup: Lineup) -> Seating:
        knockout.check_ready(stage, lineup)
        state, number = State(stage, lineup.players), stage.rounds_seated + 1
        if not (due := state.due()):
            raise knockout.all_played()
        seeds = {entry: seed for seed, entry in enumerate(lineup.players, 1)}
        tables = [
            _placed(
                Table(seats, _reasons(state, at, seeds), frozenset(seats) - seeds.keys()), state, at
            )
            for at, seats in due.items()
        ]
        resting = state.to_play.difference(*due.values())
        byes = [Bye(number, entry, ByeKind.REST) for entry in sorted(resting)]
        if number == 1:  # only these byes have a place in a bracket
            slots = {e: at for at in reversed(range(len(state.nodes))) for e in state.entries(at)}
            byes = [bye._replace(slot=slots[bye.entry], bracket=Side.WINNERS) for bye in byes]
        drawn = {entry for at in range(len(state.nodes)) for entry in state.entries(at)}
        seating = knockout.with_warnings(Seating(tables, byes), lineup, drawn)
        return with_origins(seating, lineup.origins)

    def planned_rounds(self, stage: StageResults) -> int:
        return _state(stage).rounds

    def after_seating_by_hand(
        self, stage: StageResults, lineup: Lineup, seating: Seating
    ) -> Seating:
        """Each table takes the place of a match that is due, if possible one of its players'."""
        if any(len(table.seats) != 2 for table in seating.tables):
            raise SeatingError(_("Every table of a double elimination has two players."))
        if not stage.rounds_seated:
            seating = super().after_seating_by_hand(stage, lineup, seating)
            tables = [table._replace(bracket=Side.WINNERS) for table in seating.tables]
            return replace(seating, tables=tables)
        state = _state(stage)
        free = state.due()
        if len(seating.tables) > len(free):
            raise SeatingError(_("This is more tables than the brackets have matches to play now."))
        node_of = {entry: at for at, seats in free.items() for entry in seats}
        places: dict[int, int] = {}
        for needed in (2, 1):
            for index, table in enumerate(seating.tables):
                for at, count in Counter(node_of[e] for e in table.seats if e in node_of).items():
                    if count >= needed and index not in places and at in free:
                        places[index] = at
                        del free[at]
        spare = iter(free)
        tables = [
            _placed(table, state, places[index] if index in places else next(spare))
            for index, table in enumerate(seating.tables)
        ]
        return replace(seating, tables=tables)

    def plays_again(self, stage: StageResults, entry: EntryId) -> bool:
        return entry in _state(stage).to_play

    def bracket(self, stage: StageResults) -> list[list[Slot]]:
        return self.brackets(stage)[Side.WINNERS]

    def brackets(self, stage: StageResults) -> dict[str, list[list[Slot]]]:
        return drawing.brackets(_state(stage))

    def misplaced_entrants(self, stage: StageResults) -> dict[int, set[EntryId]]:
        found = {}
        for number in range(2, stage.rounds_seated + 1):
            matches = [match for match in stage.matches if match.round < number]
            before = _state(replace(stage, rounds_seated=number - 1, matches=matches))
            due = {(e, _side(before, at)) for at, seats in before.due().items() for e in seats}
            seated = {(e, m.bracket) for m in stage.matches if m.round == number for e in m.seats}
            if wrong := {e for e, _where in due ^ seated if (number, e) not in stage.overrides}:
                found[number] = wrong
        return found

    def affected_matches(self, stage: StageResults) -> list[int]:
        wrong = self.misplaced_entrants(stage)
        affected: list[int] = []
        touched: set[EntryId] = set()
        for match in sorted(stage.matches, key=lambda match: match.round) if wrong else ():
            touched |= wrong.pop(match.round, set())
            if touched.intersection(match.seats):
                affected.append(match.id)
                touched.update(match.seats)
        return affected

    def before_ranking(self, stage: StageResults) -> StageResults:
        return stage

    def ranking_key(self, crosstable: Crosstable, entry: EntryId) -> tuple[Any, ...]:
        return crosstable.cached(_ranking_keys).get(entry, (False, 0))

    def explain_order(self, upper: tuple[Any, ...], lower: tuple[Any, ...]) -> str:
        if lower[0]:
            return _("{0} is above {1} for having lost fewer matches.")
        if upper[0]:
            return _("{0} is above {1}, who is out.")
        return _("{0} is above {1} for going out later.")

    def plans(self, constraints: Constraints) -> Iterator[Plan]:
        if constraints.table_size == 2 and constraints.players > 2:
            matches = Counter(
                _state(StageResults(self.key, range(constraints.players))).pending.values()
            )
            why = _("Nobody is out before their second loss. The final may need one round more.")
            yield Plan([matches[number] for number in sorted(matches)], why)


def _state(stage: StageResults) -> State:
    return State(stage, [entry for entry in stage.entrants if entry not in stage.withdrawn])


def _side(state: State, at: int) -> str:
    return Side.LOSERS if (bracket := state.nodes[at].bracket) == PLAY_IN else bracket


def _placed(table: Table, state: State, at: int) -> Table:
    feeders = {one.entry: _feeder(state, one) for one in state.arrivals[at]}
    return table._replace(
        slot=at,
        bracket=_side(state, at),
        feeders=tuple(map(feeders.get, table.seats)),
    )


def _feeder(state: State, arrival: Arrival) -> Feeder | None:
    if arrival.origin is None or (match := state.played.get(arrival.origin[0])) is None:
        return None
    place = 1 if arrival.origin[1] == WINNER else 2
    return Feeder(match.id, place) if arrival.entry in match.seats else None


def _reasons(state: State, at: int, seeds: dict[EntryId, int]) -> tuple[Note, ...]:
    if at == len(state.nodes) - 1:
        return (Note(seating_message("final_again")),)
    if state.nodes[at].bracket == PLAY_IN:
        return (Note(seating_message("both_dropped")),)
    notes = []
    for one in state.arrivals[at]:
        assert one.entry is not None
        if not state.stage.rounds_seated:
            text = seating_message("seed", seed=seeds[one.entry])
        elif (feeder := _feeder(state, one)) and feeder.place == 1:
            text = seating_message("won", round=one.round)
        elif feeder:
            text = seating_message("dropped", round=one.round)
        elif one.origin and one.origin[0] in state.played:  # in place of somebody else
            text = seating_message("by_hand")
        else:
            text = seating_message("had_bye", round=1)
        notes.append(Note(text, (one.entry,)))
    return tuple(notes)


def _ranking_keys(crosstable: Crosstable) -> dict[EntryId, tuple[bool, int]]:
    """Those who are still in rank by their losses, and the others by how late they went out."""
    stage = crosstable.stage
    state = _state(stage)
    keys: dict[EntryId, tuple[bool, int]] = {}
    for at, node in enumerate(state.nodes):
        displaced = (one.entry for one in state.arrivals[at] if not state.moved_on(one))
        for entry in {*state.entries(at), *displaced}:
            if entry is not None:
                keys[entry] = max(keys.get(entry, (False, 0)), (False, node.level))
    losses = Counter(
        entry
        for match in stage.matches
        if (result := outcome(match, stage)).over
        for seat, entry in enumerate(match.seats)
        if seat not in result.through
    )
    still_in = state.to_play.union(filter(None, [state.champion.entry]))
    return keys | {entry: (True, -losses[entry]) for entry in still_in}
