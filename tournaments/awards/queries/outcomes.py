"""Each event's final order and state, cached because a page may need a hundred events."""

from collections import defaultdict
from enum import StrEnum
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.core.cache import UNFILTERED, cached
from tournaments.models import Entry, Event
from tournaments.results.queries.stage_results import started_stages
from tournaments.rules.order import Placing
from tournaments.standings.queries.progress import progress_of
from tournaments.standings.queries.provisional import is_provisional
from tournaments.standings.queries.standings import has_points, order_of, standings_of

A_WEEK = 7 * 24 * 60 * 60  # an olympiad can last a week, and finished events rarely change


class State(StrEnum):
    NO_RESULTS = "no-results"
    RUNNING = "running"
    PROVISIONAL = "provisional"  # all played, but the arbiter has something to resolve
    FINISHED = "finished"
    AWARDED = "awarded"

    @property
    def final(self) -> bool:
        return self in (State.FINISHED, State.AWARDED)

    @property
    def label(self) -> str:
        return {
            State.NO_RESULTS: _("No results yet"),
            State.RUNNING: _("Not final: under way"),
            State.PROVISIONAL: _("Not final: provisional"),
            State.FINISHED: _("Finished"),
            State.AWARDED: _("Awarded"),
        }[self]


class Outcome(NamedTuple):
    order: list[Placing]
    members: dict[int, list[int]]  # participants by entry


@cached(UNFILTERED, A_WEEK, in_memory=2000, worded=False)
def outcome_of(event: Event) -> Outcome:
    order, members = order_of(event), defaultdict(list)
    for entry, participant in event.members.order_by("id").values_list("entry", "participant"):
        members[entry].append(participant)
    if left := _qualified_but_left(event):
        order = [one._replace(withdrawn=True) if one.entry in left else one for one in order]
    return Outcome(order, dict(members))


@cached(UNFILTERED, A_WEEK, worded=False)
def points_in(event: Event) -> dict[int, Fraction] | None:
    """Each entry's points over all the stages, or None if the event has none, as in poker."""
    stages, points = list(filter(has_points, started_stages(event))), dict[int, Fraction]()
    for stage in stages:
        for row in standings_of(stage).rows:
            points[row.entry] = points.get(row.entry, 0) + row.points
    return points if stages else None


def _qualified_but_left(event: Event) -> set[int]:
    """Returns the qualifiers who withdrew between two stages, which neither's standings show."""
    skipped: set[int] = set()
    for before, after in pairwise(started_stages(event)):
        rows, went_on = standings_of(before).rows, {row.entry for row in standings_of(after).rows}
        cuts = {row.pool: row.rank for row in rows if row.entry in went_on}  # each pool's last
        skipped |= {row.entry for row in rows if row.rank < cuts.get(row.pool, 0)} - went_on
    if not skipped:
        return set()
    left = event.entries.filter(status=Entry.Status.WITHDRAWN).values_list("id", flat=True)
    return skipped.intersection(left)


def state_of(event: Event) -> State:
    return State.AWARDED if event.awarded_at else _state_of_play(event)


@cached(UNFILTERED, A_WEEK, worded=False)
def _state_of_play(event: Event) -> State:
    if not any(placing.took_part for placing in outcome_of(event).order):
        return State.NO_RESULTS
    if not progress_of(event).finished:
        return State.RUNNING
    return State.PROVISIONAL if is_provisional(event) else State.FINISHED
