"""An event's standings as they stood at one moment, which many phones can be shown."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from tournaments.models import Event, Stage
from tournaments.queries.owners import with_owners
from tournaments.queries.stages import started_stages
from tournaments.rules.standings import Row, Standings

LARGE = 300  # entrants, from which on the public may be shown an edition that lags


class Table(NamedTuple):
    stage: Stage
    rounds: int
    rows: list[Row]


class State(NamedTuple):
    """What decides whether a stranger's page of an event has changed."""

    token: str
    olympiad_token: str
    short_names: bool
    top: int | None


@dataclass
class Edition:
    token: str
    olympiad_token: str
    true_at: float  # it holds every change made before this time
    took: float  # seconds to work out
    tables: list[Table]

    @property
    def large(self) -> bool:
        return len(self.tables[0].rows) >= LARGE


def public_state(event: int) -> State | None:
    """None unless there is such an event and it is public."""
    public = Event.objects.filter(pk=event, olympiad__public=True).order_by()
    fields = "token", "olympiad__token", "olympiad__short_names", "olympiad__public_top"
    return next((State(*row) for row in public.values_list(*fields)), None)


def table_of(stage: Stage, rows: list[Row]) -> Table:
    return Table(stage, stage.rounds.filter(published=True).count(), rows)


def new_edition(pk: int, rank: Callable[[Stage], Standings]) -> Edition | None:
    began, event = time.time(), with_owners(Event, pk)
    if event is None:
        return None
    tables = [table_of(stage, rank(stage).rows) for stage in started_stages(event)]
    return Edition(event.token, event.olympiad.token, began, time.time() - began, tables)
