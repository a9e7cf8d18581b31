"""How far an event has got, and so what the organiser does next."""

from dataclasses import dataclass

from tournaments.models import Event, Round, Stage
from tournaments.queries.stages import current_stage, results_of
from tournaments.queries.standings import cached
from tournaments.rules.points import is_over
from tournaments.rules.seating import planned_rounds


@dataclass(frozen=True)
class Progress:
    stage: Stage  # the last that has a published round, or else the first
    next_stage: Stage | None
    draft: Round | None
    rounds_so_far: int  # in all stages, a draft included
    entrants: int
    rounds_seated: int
    rounds_planned: int
    open_matches: list[int]  # ids, the earliest round first

    @property
    def all_seated(self) -> bool:
        return self.rounds_seated >= max(self.rounds_planned, 1)

    @property
    def stage_over(self) -> bool:
        return self.all_seated and not self.open_matches

    @property
    def finished(self) -> bool:
        return self.stage.event.elsewhere or (self.stage_over and self.next_stage is None)


def progress_of(event: Event) -> Progress:
    stage = current_stage(event)
    return Progress(
        stage,
        event.stages.filter(number=stage.number + 1).first(),
        Round.objects.filter(stage__event=event, published=False).select_related("stage").first(),
        rounds_so_far(event),
        *cached(event, f"progress:{stage.pk}", lambda: _counts(stage)),
    )


def rounds_so_far(event: Event) -> int:
    return Round.objects.filter(stage__event=event).count()


def _counts(stage: Stage) -> tuple[int, int, int, list[int]]:
    results = results_of(stage)
    planned = planned_rounds(results) if results.entrants else stage.rounds_planned or 0
    still_out = [match.id for match in results.matches if not is_over(match, results)]
    return len(results.entrants), results.rounds_seated, planned, still_out
