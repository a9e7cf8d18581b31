"""The state of every table of the rounds in play, and of the checks."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.core.cache import worker_heartbeats
from tournaments.models import Check, Event, Match, Round
from tournaments.results.queries.reports import ReportedGame
from tournaments.results.queries.review import checks_to_review
from tournaments.rounds.queries.current_round import rounds_in_play
from tournaments.standings.queries.progress import Progress

# Most urgent first: a table shows the first state that applies.
STATES = {
    "disputed": _("disputed"),
    "flagged": _("flagged"),
    "failed": _("check failed"),
    "reported": _("reported"),
    "out": _("unfinished"),
    "done": _("done"),
}
LONG_WAIT = timedelta(seconds=30)


class Table(NamedTuple):
    match: int
    number: int | None
    state: str

    @property
    def label(self) -> str:
        return str(STATES[self.state])


class Overview(NamedTuple):
    round: Round
    tables: list[Table]

    @property
    def legend(self) -> list[tuple[str, str, int]]:
        """Each state that occurs, with its label and its number of tables."""
        found = Counter(table.state for table in self.tables)
        return [(state, str(STATES[state]), found[state]) for state in STATES if found[state]]


def overviews(
    progress: Progress, cases: Sequence[ReportedGame], most: int | None = None
) -> list[Overview]:
    """The current round, then the other unfinished ones. `cases` is from `open_reports`."""
    event = progress.stage.event
    play = rounds_in_play(event, progress)
    rounds = play.rounds[:most]
    marked = defaultdict(set, out=set(play.unfinished_matches))
    for case in cases:
        marked[case.state].add(case.detail.match.pk)
    for status, match in checks_to_review(event).values_list("status", "game__match_id"):
        marked[status].add(match)
    matches = Match.objects.filter(round__in=rounds).order_by(F("table").asc(nulls_last=True), "id")
    tables = defaultdict(list)
    for pk, round_id, number in matches.values_list("id", "round_id", "table"):
        state = next((state for state in STATES if pk in marked[state]), "done")
        tables[round_id].append(Table(pk, number, state))
    return [Overview(round_, tables[round_.pk]) for round_ in rounds]


def stalled_checks(event: Event) -> int:
    """Count pending checks: all if no worker is running, or else those that have waited long."""
    pending = Check.objects.filter(
        status=Check.Status.PENDING, game__match__round__stage__event=event
    )
    if worker_heartbeats.get("checks"):
        pending = pending.filter(sent_at__lt=timezone.now() - LONG_WAIT)
    return pending.count()
