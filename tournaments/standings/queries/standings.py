"""Standings, computed from the rows and cached under the event's version."""

from fractions import Fraction
from operator import attrgetter
from typing import NamedTuple

from tournaments.core.cache import UNFILTERED, cached
from tournaments.models import Entry, Event, Stage
from tournaments.models.entries import UNPLACED
from tournaments.results.queries.latest_results import latest_results
from tournaments.results.queries.stage_results import started_stages, without_latecomers
from tournaments.rules.imported_standings import Ranked, imported_standings
from tournaments.rules.order import Placing, event_order
from tournaments.rules.results import StageResults
from tournaments.rules.standings import Explanation, Row, Standings, explain, standings


class Finish(NamedTuple):
    placing: Placing
    stage: Stage  # the last that they reached


def standings_of(stage: Stage) -> Standings:
    return _imported(stage.event) if stage.event.elsewhere else _standings(stage)


@cached(UNFILTERED, worded=False)
def _standings(stage: Stage) -> Standings:
    return compute_standings(stage)


def compute_standings(stage: Stage) -> Standings:
    if stage.event.elsewhere:
        return _imported(stage.event)
    return standings(ranked_results(stage))


def ranked_results(stage: Stage) -> StageResults:
    """The results from which the standings follow."""
    return without_latecomers(stage, latest_results(stage))


def _imported(event: Event) -> Standings:
    entries = event.entries.exclude(imported_rank=None).order_by("id")
    ranked = [
        Ranked(
            pk,
            None if place == UNPLACED else place,
            None if points is None else Fraction(points),
            withdrawn=status == Entry.Status.WITHDRAWN,
            disqualified=status == Entry.Status.DISQUALIFIED,
        )
        for pk, place, points, status in entries.values_list(
            "id", "imported_rank", "imported_points", "status"
        )
    ]
    return imported_standings(ranked)


def has_points(stage: Stage) -> bool:
    """Poker has none, and an external event has them only if its ranking gave them."""
    if stage.event.elsewhere:
        return stage.event.entries.exclude(imported_points=None).exists()
    return not stage.format_rules.moves_players


@cached(UNFILTERED)
def explanation_of(stage: Stage, entry: int) -> Explanation:
    return explain(ranked_results(stage), entry)


def order_of(event: Event) -> list[Placing]:
    """The event's order over all its stages."""
    return list(event_order([standings_of(stage) for stage in started_stages(event)]))


_cached_order = cached(UNFILTERED, worded=False)(order_of)


def finishes_of(event: Event, top: int | None) -> list[Finish]:
    """The event's order down to place `top`, with the stage that each entrant reached."""
    stages = started_stages(event)
    reached = {row.entry: stage for stage in stages for row in standings_of(stage).rows}
    return [
        Finish(placing, reached[placing.entry])
        for placing in _cached_order(event)
        if placing.entry in reached and (top is None or placing.rank <= top)
    ]


def by_pool(rows: list[Row]) -> list[Row]:
    """The rows as they are shown: each pool's together, if there are pools."""
    return sorted(rows, key=attrgetter("pool", "pool_rank")) if rows and rows[0].pool else rows


def top_rows(rows: list[Row], top: int | None) -> list[Row]:
    """The rows that someone limited to the `top` places may see."""
    return rows if top is None else [row for row in rows if row.rank <= top]
