"""The event's order over all its stages, as a visitor may see it."""

from typing import NamedTuple

from tournaments.core.cache import UNFILTERED, cached
from tournaments.models import Event, Stage
from tournaments.results.queries.stage_results import started_stages
from tournaments.rules.order import Placing
from tournaments.standings.queries.standings import order_of, standings_of


class Finish(NamedTuple):
    placing: Placing
    stage: Stage  # the last that they reached


def finishes_of(event: Event, top: int | None) -> list[Finish]:
    reached = {
        row.entry: stage for stage in started_stages(event) for row in standings_of(stage).rows
    }
    order = _order(event)
    return [
        Finish(placing, reached[placing.entry])
        for placing in order
        if placing.entry in reached and (top is None or placing.rank <= top)
    ]


@cached(UNFILTERED)
def _order(event: Event) -> list[Placing]:
    return order_of(event)
