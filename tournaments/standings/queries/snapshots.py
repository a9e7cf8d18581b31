"""An event's standings at one moment, from which the public page is rendered."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from tournaments.core.owners import with_owners
from tournaments.models import Event, Stage
from tournaments.results.queries.stage_results import started_stages
from tournaments.rules.standings import Row, Standings

LARGE = 300  # with this many entrants, the public may be shown a slightly outdated snapshot


class Table(NamedTuple):
    stage: Stage
    rounds: int
    rows: list[Row]


@dataclass
class StandingsSnapshot:
    event: Event  # with its olympiad, both in the versions that were ranked
    true_at: float  # it includes every change made before this time
    took: float  # seconds to compute
    tables: list[Table]

    @property
    def large(self) -> bool:
        return len(self.tables[0].rows) >= LARGE


def table_of(stage: Stage, rows: list[Row]) -> Table:
    return Table(stage, stage.rounds.filter(published=True).count(), rows)


def take_snapshot(pk: int, rank: Callable[[Stage], Standings]) -> StandingsSnapshot | None:
    began, event = time.time(), with_owners(Event, pk)
    if event is None:
        return None
    tables = [table_of(stage, rank(stage).rows) for stage in started_stages(event)]
    return StandingsSnapshot(event, began, time.time() - began, tables)
