"""The rest of a person's page: their timetable, results, places and titles."""

import time
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from django.utils import timezone

from tournaments.awards.queries.outcomes import outcome_of, points_in, state_of
from tournaments.awards.queries.titles import ranking_of, titles_of, unsettled
from tournaments.core.cache import UNFILTERED, LRUCache, cache_key
from tournaments.core.event_lists import in_programme_order
from tournaments.core.in_use import in_use
from tournaments.models import Entry, Event, Match, Olympiad, Participant, Round, Seat
from tournaments.models.awards import Title
from tournaments.models.schedule import Session
from tournaments.results.queries.matches import MatchDetail, match_details
from tournaments.results.queries.stage_results import started_stages
from tournaments.rules.clashes import clashing_events
from tournaments.schedule.queries import sessions_of
from tournaments.standings.queries.snapshots import LARGE

WITH_MATCHES = 4  # the latest events, whose matches are listed
LAG = 60  # seconds, for which a large olympiad's places are reused


class Appointment(NamedTuple):
    session: Session
    clashes: list[Event]


class Standing(NamedTuple):
    rank: int
    field: int
    points: Fraction | None
    final: bool


class Played(NamedTuple):
    entry: Entry
    standing: Standing | None
    place_is_public: bool
    rounds: list[tuple[Round, MatchDetail | None, Seat]]


class TitlePlace(NamedTuple):
    title: Title
    rank: int | None  # None where the public is not shown that far down
    total: float
    final: bool


_recent: LRUCache[dict] = LRUCache(512)


def is_large(olympiad: Olympiad) -> bool:
    """Whether its places are too slow to work out for each phone."""
    return Entry.objects.filter(event__olympiad=olympiad)[LARGE - 1 :].exists()


def week_of(participant: Participant) -> list[Appointment]:
    """Their sessions that have not ended."""
    theirs = sessions_of(participant.olympiad, participant).filter(event__awarded_at=None)
    sessions = list(theirs.filter(ends_at__gt=timezone.now()))
    overlaps = clashing_events((one.starts_at, one.ends_at, one.pk) for one in sessions)
    return [
        Appointment(
            one,
            [
                o.event
                for o in sessions
                if o.pk in overlaps.get(one.pk, ()) and o.event != one.event
            ],
        )
        for one in sessions
    ]


def results_of(participant: Participant, may_lag: bool) -> list[Played]:
    """The events in which they have been seated or ranked, the latest first."""
    olympiad = participant.olympiad
    entries = Entry.objects.filter(members__participant=participant).select_related("event")
    by_event = {entry.event_id: entry for entry in entries}
    seats = Seat.objects.filter(entry__in=by_event.values(), round__published=True)
    seated = set(seats.values_list("entry", flat=True))
    found: list[Played] = []
    for row in reversed(in_programme_order(olympiad, (e.event for e in by_event.values()))):
        event, entry = row.event, by_event[row.event.pk]
        if entry.pk not in seated and not event.elsewhere:
            continue
        event.olympiad = olympiad
        standings = _lagging(may_lag, olympiad, f"event {event.pk}", partial(_standings, event))
        standing = standings.get(entry.pk)
        rounds = list(_rounds(entry)) if len(found) < WITH_MATCHES else []
        found.append(Played(entry, standing, _is_public(olympiad, standing), rounds))
    return found


def titles_held(participant: Participant, may_lag: bool) -> list[TitlePlace]:
    olympiad, found = participant.olympiad, []
    has_pentamind = in_use(olympiad).pentamind
    for title in titles_of(olympiad):
        if has_pentamind or not title.main:
            places = _lagging(may_lag, olympiad, f"title {title.pk}", partial(_places, title))
            if participant.pk in places:
                rank, total, final = places[participant.pk]
                is_shown = rank <= (olympiad.public_top or rank)
                found.append(TitlePlace(title, rank if is_shown else None, total, final))
    return found


def _is_public(olympiad: Olympiad, standing: Standing | None) -> bool:
    """Where only the top places are public, a child is not told that they came last."""
    return standing is not None and standing.rank <= (olympiad.public_top or standing.rank)


def _lagging(may_lag: bool, olympiad: Olympiad, name: str, compute: Callable[[], dict]) -> dict:
    if not may_lag:
        return compute()
    key = cache_key("own-places", UNFILTERED, olympiad, name, worded=False)
    period = int(time.monotonic() // LAG)
    return _recent.get_or_compute(key._replace(version=f"{key.version}-{period}"), compute)


def _standings(event: Event) -> dict[int, Standing]:
    order = outcome_of(event).order
    played = [one for one in order if one.took_part]
    points, final = points_in(event) or {}, state_of(event).final
    return {
        one.entry: Standing(one.rank, len(played if final else order), points.get(one.entry), final)
        for one in played
        if not one.disqualified and not one.unplaced
    }


def _places(title: Title) -> dict[int, tuple[int, float, bool]]:
    final = not unsettled(title)
    return {one.participant: (one.rank, one.total, final) for one in ranking_of(title).places}


def _rounds(entry: Entry) -> Iterator[tuple[Round, MatchDetail | None, Seat]]:
    for stage in started_stages(entry.event):
        if stage.format_rules.moves_players:
            continue
        theirs = entry.seats.filter(round__stage=stage, round__published=True)
        seats = list(theirs.select_related("round__stage").order_by("round__number"))
        matches = Match.objects.filter(pk__in=[s.match_id for s in seats]).select_related("round")
        details = match_details(stage, matches, entry.event.olympiad.short_names)
        by_id = {detail.match.pk: detail for detail in details}
        yield from ((seat.round, by_id.get(seat.match_id or 0), seat) for seat in seats)
