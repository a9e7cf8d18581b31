"""Places and matches, worked out once for all the people whose own pages show them."""

import time
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from tournaments.awards.queries.outcomes import outcome_of, points_in, state_of
from tournaments.awards.queries.titles import ranking_of, titles_of, unsettled
from tournaments.core.cache import Audience, LRUCache, cache_key
from tournaments.core.entrants import entrants_of
from tournaments.core.in_use import in_use
from tournaments.models import Entry, Event, Olympiad, Round
from tournaments.models.awards import Title
from tournaments.models.rounds import SEAT_BYES
from tournaments.results.queries.latest_results import latest_results
from tournaments.results.queries.stage_results import started_stages
from tournaments.rules.points import match_points
from tournaments.standings.queries.snapshots import LARGE

LAG = 60  # seconds, for which a large olympiad's places are reused

Score = list[tuple[str, Fraction | None]]  # each player's name, and their points once it has begun


class Standing(NamedTuple):
    rank: int
    field: int
    points: Fraction | None
    final: bool


class RoundLine(NamedTuple):
    round: Round
    score: Score
    bye: str = ""

    @property
    def bye_earns(self) -> str:
        return str(SEAT_BYES[self.bye])


class TitlePlaces(NamedTuple):
    title: Title
    final: bool
    places: dict[int, tuple[int, float]]  # by participant: the rank and the total


_recent: LRUCache[Any] = LRUCache(512)


def is_large(olympiad: Olympiad) -> bool:
    """Whether its places are too slow to work out again for each phone."""
    entries = Entry.objects.filter(event__olympiad=olympiad)
    return _reused(olympiad, "large", entries[LARGE - 1 :].exists, period=True)


def standings_in(event: Event) -> dict[int, Standing]:
    """By entry."""
    return _of_event(event, "standings", partial(_standings, event))


def rounds_in(event: Event) -> dict[int, list[RoundLine]]:
    """By entry."""
    return _of_event(event, "rounds", partial(_rounds, event))


def places_in_titles(olympiad: Olympiad) -> list[TitlePlaces]:
    if is_large(olympiad):
        return _reused(olympiad, "titles", partial(_titles, olympiad), period=True)
    return _titles(olympiad)


def _of_event(event: Event, name: str, compute: Callable[[], dict]) -> dict:
    may_lag = not event.awarded_at and is_large(event.olympiad)
    version = "" if may_lag else event.token
    return _reused(event.olympiad, f"{name} {event.pk}", compute, may_lag, version)


def _reused(
    olympiad: Olympiad, name: str, compute: Callable[[], Any], period: bool, version: str = ""
) -> Any:
    """With `period`, it is worked out again every `LAG` seconds, whatever has changed."""
    audience = Audience(olympiad.short_names, top=None)
    key = cache_key("own-pages", audience, olympiad, name, worded=False)
    minute = int(time.monotonic() // LAG) if period else ""
    return _recent.get_or_compute(
        key._replace(version=f"{key.version} {version} {minute}"), compute
    )


def _standings(event: Event) -> dict[int, Standing]:
    order = outcome_of(event).order
    played = [one for one in order if one.took_part]
    points, final = points_in(event) or {}, state_of(event).final
    return {
        one.entry: Standing(one.rank, len(played if final else order), points.get(one.entry), final)
        for one in played
        if not one.disqualified and not one.unplaced
    }


def _rounds(event: Event) -> dict[int, list[RoundLine]]:
    entrants, lines = entrants_of(event, short=event.olympiad.short_names), defaultdict(list)
    for stage in started_stages(event):
        if event.elsewhere or stage.format_rules.moves_players:
            continue
        results, rounds = latest_results(stage), {one.number: one for one in stage.rounds.all()}
        for match in (one for one in results.matches if one.round in rounds):
            has_begun = match.games or match.absent or match.ended
            points = match_points(match, results) if has_begun else [None] * len(match.seats)
            score = [(entrants[e].name, won) for e, won in zip(match.seats, points, strict=True)]
            for entry in match.seats:
                lines[entry].append(RoundLine(rounds[match.round], score))
        for bye in (one for one in results.byes if one.round in rounds):
            lines[bye.entry].append(RoundLine(rounds[bye.round], [], bye.kind.value))
    return {entry: sorted(theirs, key=_order_of_play) for entry, theirs in lines.items()}


def _order_of_play(line: RoundLine) -> tuple[int, int]:
    return line.round.stage.number, line.round.number


def _titles(olympiad: Olympiad) -> list[TitlePlaces]:
    has_pentamind = in_use(olympiad).pentamind
    return [
        TitlePlaces(
            title,
            not unsettled(title),
            {one.participant: (one.rank, one.total) for one in ranking_of(title).places},
        )
        for title in titles_of(olympiad)
        if has_pentamind or not title.main
    ]
