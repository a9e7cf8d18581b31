"""The ties of a stage that an arbiter could settle."""

from dataclasses import replace
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from tournaments.core.cache import UNFILTERED, cached
from tournaments.core.entrants import entrants_of
from tournaments.models import Event, Stage, StageEntry
from tournaments.results.queries.open_matches import published_matches, unfinished_matches
from tournaments.rules.standings import Row, standings
from tournaments.standings.queries.progress import progress_of
from tournaments.standings.queries.qualifiers import cut_for
from tournaments.standings.queries.standings import ranked_results, standings_of


class Tie(NamedTuple):
    rows: list[Row]
    places_left: int = 0  # in the next stage, if they are tied for qualification


def is_over(stage: Stage) -> bool:
    progress = progress_of(stage.event)
    if stage.number < progress.stage.number:
        return not unfinished_matches(stage, published_matches(stage))
    return stage == progress.stage and progress.stage_over


def lapsed_rulings(event: Event) -> list[tuple[Stage, list[str]]]:
    """Each stage in which a correction has ended a ruling, with the names of those concerned."""
    lapsed = StageEntry.objects.filter(stage__event=event, ruling=None, ruling_group__gt=0)
    lapsed = lapsed.select_related("stage").order_by("stage__number", "ruling_group", "seed")
    names = entrants_of(event, [one.entry_id for one in lapsed]) if lapsed else {}
    return [
        (stage, [names[one.entry_id].name for one in group])
        for stage, group in groupby(lapsed, attrgetter("stage"))
    ]


def overruling(event: Event) -> list[tuple[Stage, list[str]]]:
    """Each stage in which a ruling reverses the tie-breaks, with the names of those concerned.

    This happens when a corrected score changes the tie-breaks but not the points.
    """
    found = []
    for stage in event.stages.filter(starters__ruling__isnull=False).distinct():
        if entries := _reversed_by_rulings(stage):
            names = entrants_of(event, entries)
            found.append((stage, [names[entry].name for entry in entries]))
    return found


@cached(UNFILTERED)
def _reversed_by_rulings(stage: Stage) -> list[int]:
    unruled = standings(replace(ranked_results(stage), rulings={}))
    usual = {row.entry: row.rank for row in unruled.rows}
    neighbours = pairwise(row.entry for row in standings_of(stage).rows)
    return list(dict.fromkeys(e for a, b in neighbours if usual[a] > usual[b] for e in (a, b)))


def ties_in(stage: Stage, before_tiebreaks: bool = False) -> list[Tie]:
    """Groups that share a place, or are level on points. A tie for qualification comes first."""
    following = stage.event.stages.filter(number=stage.number + 1).first()
    cut = None
    if following:
        went_on = following.starters.filter(stage__rounds__published=True)
        cut = cut_for(following, staying=set(went_on.values_list("entry_id", flat=True)))
    stage_entries = set(stage.starters.values_list("entry_id", flat=True))
    rows = [row for row in standings_of(stage).rows if row.entry in stage_entries]
    ties = []
    for _key, members in groupby(rows, attrgetter("position" if before_tiebreaks else "rank")):
        if len(level := list(members)) > 1:
            at_cut = cut and cut.tied and any(row.entry == cut.tied[0] for row in level)
            ties.append(Tie(level, cut.places_left if cut and at_cut else 0))
    return sorted(ties, key=lambda tie: not tie.places_left)
