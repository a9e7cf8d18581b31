"""The ties of a stage that an arbiter could settle."""

from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from tournaments.models import Stage
from tournaments.queries.hall import cut_for
from tournaments.queries.progress import progress_of
from tournaments.queries.standings import standings_of
from tournaments.rules.standings import Row


class Tie(NamedTuple):
    rows: list[Row]
    places_left: int = 0  # in the next stage, if the tie is across the cut


def is_over(stage: Stage) -> bool:
    progress = progress_of(stage.event)
    return stage.number < progress.stage.number or (stage == progress.stage and progress.stage_over)


def ties_in(stage: Stage, before_tiebreaks: bool = False) -> list[Tie]:
    """Those who share a place, or are just level on points. A tie across the cut comes first."""
    following = stage.event.stages.filter(number=stage.number + 1).first()
    undrawn = following and not following.rounds.filter(published=True).exists()
    cut = cut_for(following) if following and undrawn else None
    starters = set(stage.starters.values_list("entry_id", flat=True))
    rows = [row for row in standings_of(stage).rows if row.entry in starters]
    ties = []
    for _key, members in groupby(rows, attrgetter("position" if before_tiebreaks else "rank")):
        if len(level := list(members)) > 1:
            at_cut = cut and cut.tied and any(row.entry == cut.tied[0] for row in level)
            ties.append(Tie(level, cut.places_left if cut and at_cut else 0))
    return sorted(ties, key=lambda tie: not tie.places_left)
