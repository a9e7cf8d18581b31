"""How far an event has got, and so what the organiser does next."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.core.cache import UNFILTERED, cache_key, cached, get_or_compute
from tournaments.core.errors import Refused
from tournaments.models import Entry, Event, Match, Round, Stage
from tournaments.models.events import MAX_ROUNDS
from tournaments.results.queries.latest_results import latest_results
from tournaments.results.queries.open_matches import unfinished_match_ids
from tournaments.results.queries.stage_results import (
    current_stage,
    results_of,
    started_stages,
    takes_newcomers,
    without_latecomers,
)
from tournaments.rules.order import Cut
from tournaments.rules.points import is_over
from tournaments.rules.results import StageResults
from tournaments.rules.seating import planned_rounds
from tournaments.standings.queries.affected import Affected, affected_in
from tournaments.standings.queries.provisional import Doubt, doubts_in, seating_warnings
from tournaments.standings.queries.qualifiers import cut_for, stage_before
from tournaments.standings.queries.standings import order_of, standings_of

MEDALS = 3
NAMED = 3


class _Counts(NamedTuple):
    entrants: int
    rounds_seated: int
    rounds_planned: int
    open_matches: list[int]
    latecomers: int


@dataclass(frozen=True)
class Progress:
    stage: Stage  # the last that has a published round, or else the first
    next_stage: Stage | None
    draft: Round | None
    rounds_so_far: int  # in all stages, a draft included
    entrants: int
    rounds_seated: int
    rounds_planned: int
    open_in_stage: list[int]  # match ids, the earliest round first
    latecomers: int  # entered after the last round was seated

    @cached_property
    def open_matches(self) -> list[int]:
        """In every stage, since a result can be cleared in one that was over."""
        earlier = _open_in_earlier_stages(self.stage) if self.stage.number > 1 else []
        return earlier + self.open_in_stage

    @cached_property
    def named_open_matches(self) -> str:
        first = Match.objects.filter(pk__in=self.open_matches[:NAMED])
        names = [str(match) for match in first.select_related("round__stage").order_by("id")]
        return "; ".join(names + ["…"] * (len(self.open_matches) > NAMED))

    @property
    def all_seated(self) -> bool:
        return self.rounds_seated >= max(self.rounds_planned, 1)

    @property
    def stage_over(self) -> bool:
        return self.all_seated and not self.open_in_stage

    @property
    def finished(self) -> bool:
        played_out = self.all_seated and self.next_stage is None and not self.open_matches
        return self.stage.event.elsewhere or played_out

    @property
    def stage_to_seat(self) -> Stage:
        return self.next_stage if self.all_seated and self.next_stage else self.stage

    @property
    def next_round(self) -> int:
        """Its number in the stage that is seated next."""
        return self.rounds_seated + 1 if self.stage_to_seat == self.stage else 1

    @property
    def least_players(self) -> int:
        return min(2, self.stage.table_size)

    @property
    def lacks_players(self) -> bool:
        """Whether too few are left for the next round. A schedule or a bracket runs to its end."""
        if self.cut:
            qualified = len(self.cut.through) + self.cut.places_left
            return qualified < min(2, self.stage_to_seat.table_size)
        runs_on = self.rounds_seated and self.stage.format_rules.seats_withdrawn
        resting = self.stage.bye_requests.filter(
            round_number=self.next_round, entry__status=Entry.Status.PLAYING
        )
        return not runs_on and self.entrants - resting.count() < self.least_players

    @property
    def can_start_early(self) -> bool:
        """Whether the next round can be seated while results are missing."""
        return not self.all_seated and not self.stage.format_rules.needs_all_results

    @property
    def seats_latecomers(self) -> bool:
        """Whether late entrants are waiting for a seat in the round that is under way."""
        return self.stage.format_rules.moves_players and bool(
            self.latecomers and self.open_in_stage
        )

    @property
    def can_close(self) -> bool:
        """Whether this is a drop-in that has begun, and that the arbiter has yet to end."""
        return (
            self.stage.format_rules.seats_the_free
            and self.rounds_seated > 0
            and not self.stage.closed
        )

    @property
    def length_can_change(self) -> bool:
        return "rounds_planned" in self.stage.format_rules.settings

    @property
    def can_add_round(self) -> bool:
        if self.stage.format_rules.has_schedule:
            return bool(self.latecomers) or self.rounds_planned < schedule_length(self.stage)
        return self.length_can_change and self.rounds_planned < MAX_ROUNDS

    @property
    def can_drop_round(self) -> bool:
        least = max(self.rounds_seated + bool(self.draft), 1)
        return self.length_can_change and self.rounds_planned > least

    @cached_property
    def cut(self) -> Cut | None:
        """Who goes through, once the stage is over and another follows."""
        return cut_for(self.next_stage) if self.stage_over and self.next_stage else None

    @cached_property
    def not_checked_in(self) -> int:
        """Those who would join the next round if they checked in."""
        stage = self.stage_to_seat
        if not takes_newcomers(stage, self.rounds_seated > 0):
            return 0
        expected = stage.event.entries.filter(status=Entry.Status.PLAYING, starts=None)
        return expected.filter(checked_in=False).count()

    @cached_property
    def next_round_warnings(self) -> list[str]:
        return warnings_before(self.stage_to_seat, self.next_round)

    @cached_property
    def nobody_played(self) -> bool:
        return not any(placing.took_part for placing in order_of(self.stage.event))

    @cached_property
    def medal_tie(self) -> Stage | None:
        """The stage in which the best shared medal could be settled."""
        event = self.stage.event
        if not self.finished or event.elsewhere or event.awarded_at:
            return None
        top = [p for p in order_of(event) if p.rank <= MEDALS and p.took_part]
        sharing = Counter(placing.rank for placing in top)
        tied = next((placing.entry for placing in top if sharing[placing.rank] > 1), None)
        for stage in reversed(started_stages(event)) if tied else ():
            if any(row.entry == tied for row in standings_of(stage).rows):
                return stage
        return None

    @cached_property
    def affected_stages(self) -> list[Affected]:
        return affected_in(self.stage.event)

    @cached_property
    def affected(self) -> list[int]:
        """The matches that no longer follow from the results before them."""
        return [match for found in self.affected_stages for match in found.matches]

    @cached_property
    def affected_entries(self) -> list[int]:
        rounds = (entries for found in self.affected_stages for entries in found.entries.values())
        return sorted(set().union(*rounds))

    @cached_property
    def doubts(self) -> list[Doubt]:
        return doubts_in(self.stage.event)


def progress_of(event: Event) -> Progress:
    stage = current_stage(event)
    return _progress(stage, _latest_counts(stage))


@cached(UNFILTERED, worded=False)
def _latest_counts(stage: Stage) -> _Counts:
    return _counts(stage, latest_results(stage))


@cached(UNFILTERED, worded=False)
def _open_in_earlier_stages(stage: Stage) -> list[int]:
    return unfinished_match_ids(stage.event.stages.filter(number__lt=stage.number))


def progress_and_results(event: Event) -> tuple[Progress, StageResults]:
    """For services: bypasses the cache, and loads the results only once."""
    stage = current_stage(event)
    results = results_of(stage)
    return _progress(stage, _counts(stage, results)), results


def last_round(event: Event) -> Round | None:
    rounds = Round.objects.filter(stage__event=event)
    return rounds.select_related("stage__event__olympiad").last()


def check_no_later_stage(stage: Stage, field: str | None = None) -> None:
    if later_stage_seated(stage):
        raise Refused(_("A later stage has been seated. Take its rounds back first."), field)


def later_stage_seated(stage: Stage) -> bool:
    later = Round.objects.filter(stage__event=stage.event_id, stage__number__gt=stage.number)
    return later.exists()


def warnings_before(stage: Stage, number: int) -> list[str]:
    """Warn if this round is seated from results that are flagged or disputed."""
    if number == 1 and stage.number > 1:
        return seating_warnings(stage.event, stage_before(stage).rounds.all())
    if number > 1 and stage.format_rules.seated_by_results:
        return seating_warnings(stage.event, stage.rounds.filter(number__lt=number))
    return []


def schedule_length(stage: Stage) -> int:
    """The rounds that an all-play-all needs for everyone to meet."""
    # `double` is in the key because an uncommitted change to it has no new version yet.
    return get_or_compute(
        cache_key("schedule", UNFILTERED, stage, stage.double),
        lambda: planned_rounds(replace(results_of(stage), rounds_planned=None)),
    )


def _progress(stage: Stage, counts: _Counts) -> Progress:
    event, rounds = stage.event, Round.objects.filter(stage__event=stage.event_id)
    return Progress(
        stage,
        event.stages.filter(number=stage.number + 1).first(),
        rounds.filter(published=False).select_related("stage").first(),
        rounds.count(),
        *counts,
    )


def _counts(stage: Stage, results: StageResults) -> _Counts:
    seated, field = results.rounds_seated, without_latecomers(stage, results)
    planned = planned_rounds(field) if field.entrants else stage.rounds_planned or 0
    latecomers = len(results.entrants) - len(field.entrants)
    return _Counts(
        len(results.entrants) - len(results.withdrawn) - latecomers,
        seated,
        max(planned, seated),
        [match.id for match in results.matches if not is_over(match, results)],
        latecomers,
    )
