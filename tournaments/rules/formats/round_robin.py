from collections.abc import Iterator
from typing import ClassVar

from games.messages import _, gettext_noop
from tournaments.rules import withdrawals
from tournaments.rules.formats.base import StageFormat
from tournaments.rules.planner import Constraints, Plan
from tournaments.rules.results import EntryId, Format, StageResults
from tournaments.rules.seating import round_robin
from tournaments.rules.seating.history import History
from tournaments.rules.seating.next_round import check_ready
from tournaments.rules.seating.plan import Lineup, Seating
from tournaments.rules.seating.schedules import full_schedule
from tournaments.rules.seating.warnings import with_warnings

MAX_SUGGESTED_ROUNDS = 11  # if the planner is given no time limit


class RoundRobin(StageFormat):
    """Everyone meets everyone, once or twice."""

    key = Format.ROUND_ROBIN
    name = gettext_noop("All-play-all")
    settings = StageFormat.settings | {"double", "pools", "clubs_apart"}
    has_schedule = True
    seats_withdrawn = True
    trf_type: ClassVar[tuple[str, str] | None] = ("Round Robin", "CUSTOM_ROUNDROBIN")

    def seat(self, stage: StageResults, lineup: Lineup) -> Seating:
        check_ready(stage, stage.entrants if stage.rounds_seated else lineup.players)
        history = History(stage)
        return with_warnings(stage, lineup, round_robin.seat(stage, lineup, history), history)

    def planned_rounds(self, stage: StageResults) -> int:
        length = round_robin.length(stage)
        return min(length, stage.rounds_planned or length)

    def annulled(self, stage: StageResults) -> frozenset[EntryId]:
        return withdrawals.withdrew_early(stage)

    def plans(self, constraints: Constraints) -> Iterator[Plan]:
        schedule = full_schedule(constraints.players, constraints.table_size)
        rounds = [constraints.tables] * schedule.rounds
        timed = constraints.minutes_available is not None
        if timed and constraints.fits(rounds * 2):
            why = _("There is time for everyone to meet everyone twice, which evens out the luck.")
            yield Plan(rounds * 2, why, cycles=2)
        why = _("Everyone meets everyone, so no draw is luckier than another.")
        yield Plan(rounds, why, last_resort=not timed and len(rounds) > MAX_SUGGESTED_ROUNDS)
