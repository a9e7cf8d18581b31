"""The players, requested byes and constraints for a stage's next round."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import inf

from django.db.models import F

from tournaments.core.entrants import entrants_of
from tournaments.models import Entry, Seat, Stage
from tournaments.rules.names import fold
from tournaments.rules.points import is_over
from tournaments.rules.results import Bye, ByeKind, StageResults
from tournaments.rules.seating.plan import Lineup
from tournaments.standings.queries.qualifiers import cut_for, stage_before
from tournaments.standings.queries.standings import standings_of


def with_current_entrants(stage: Stage, results: StageResults) -> StageResults:
    """The stage's results, with the field as it would be if the next round were seated now."""
    entries = Entry.objects.filter(event=stage.event_id)
    expected = entries.filter(status=Entry.Status.PLAYING, checked_in=True)
    if not results.rounds_seated:
        seeded = expected.order_by(F("rating").desc(nulls_last=True), "id")
        field = cut_for(stage).through if stage.number > 1 else seeded.values_list("id", flat=True)
        return replace(
            results, entrants=list(field), withdrawn=frozenset(), disqualified=frozenset()
        )
    statuses = dict(entries.exclude(status=Entry.Status.PLAYING).values_list("id", "status"))
    # A player who has only been in a draft can still be removed entirely.
    seated = Seat.objects.filter(round__stage=stage, round__published=True).values("entry_id")
    dropped = set(entries.exclude(pk__in=expected).exclude(pk__in=seated).values_list("id"))
    entrants = [entry for entry in results.entrants if (entry,) not in dropped]
    left = frozenset(statuses).intersection(entrants)
    return replace(
        results,
        entrants=entrants,
        withdrawn=left,
        disqualified=frozenset(e for e in left if statuses[e] == Entry.Status.DISQUALIFIED),
    )


def requested_byes(stage: Stage, results: StageResults) -> list[Bye]:
    if not stage.format_rules.takes_bye_requests:
        return []
    number = results.rounds_seated + 1
    playing = set(results.entrants) - results.withdrawn
    asked = stage.bye_requests.filter(round_number=number).order_by("entry_id")
    return [
        Bye(number, entry, ByeKind(kind), requested=True)
        for entry, kind in asked.values_list("entry_id", "kind")
        if entry in playing
    ]


def lineup_for(stage: Stage, results: StageResults, byes: Sequence[Bye]) -> Lineup:
    away = results.withdrawn | {bye.entry for bye in byes}
    clubs = {}
    if stage.clubs_apart:
        clubs = {e.id: fold(e.club) for e in entrants_of(stage.event).values() if e.club}
    lineup = Lineup(
        players=[entry for entry in results.entrants if entry not in away],
        apart=list(stage.event.kept_apart.order_by("id").values_list("first_id", "second_id")),
        clubs=clubs,
        bye=ByeKind(stage.bye),
        seed=stage.seed,
        origins=_origins(stage, results),
    )
    return _who_is_here(stage, results, lineup) if stage.format_rules.seats_the_free else lineup


def _origins(stage: Stage, results: StageResults) -> dict[int, tuple[int, int]]:
    if results.rounds_seated or stage.number == 1:
        return {}
    qualified, places = set(results.entrants), Counter[int]()
    origins = {}
    for row in standings_of(stage_before(stage)).rows:
        if row.pool and row.entry in qualified:
            places[row.pool] += 1
            origins[row.entry] = row.pool, places[row.pool]
    return origins


def _who_is_here(stage: Stage, results: StageResults, lineup: Lineup) -> Lineup:
    """A drop-in leaves out those who have gone, and needs the waits and the free game sets."""
    here = stage.event.entries.filter(checked_in=True).values_list("id", "waiting_since")
    since = {entry: moment.timestamp() if moment else inf for entry, moment in here}
    in_use = sum(not is_over(match, results) for match in results.matches)
    return replace(
        lineup,
        players=[player for player in lineup.players if player in since],
        waiting_since=since,
        free_tables=stage.event.sets and stage.event.sets - in_use,
    )
