"""The ties of a stage that an arbiter could settle."""

from collections import defaultdict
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


@cached(UNFILTERED, worded=False)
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
    at_cut = cut.ties if cut else ()
    # Pools can have several ties at the cut, each among only some of those who share a place.
    own_tie = {e: -at for at, (tied, _places) in enumerate(at_cut, 1) for e in tied}
    in_pools = stage.format_rules.has_pools
    groups: dict[object, list[Row]] = defaultdict(list)
    for row in rows:
        key = (row.pool, row.level) if before_tiebreaks else row.rank
        groups[own_tie.get(row.entry, key) if in_pools and not before_tiebreaks else key].append(
            row
        )
    ties = [
        Tie(level, sum(places for tied, places in at_cut if {*tied} <= {r.entry for r in level}))
        for level in groups.values()
        if len(level) > 1
    ]
    return sorted(ties, key=lambda tie: not tie.places_left)
