"""What a projector shows. It is always the public view, even for an official."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.announcements.queries import showing
from tournaments.core.cache import Audience, cache_key, get_or_compute
from tournaments.core.entrants import entrants_of
from tournaments.hall.queries.seatings import Place, places_in
from tournaments.models import Event, Olympiad, Round
from tournaments.results.queries.rooms import room_name
from tournaments.results.queries.stage_results import current_stage
from tournaments.rounds.queries.current_round import RoundsInPlay, rounds_in_play
from tournaments.rules.figures import written
from tournaments.rules.formats.base import StageFormat
from tournaments.rules.names import fold
from tournaments.rules.pools import pool_name
from tournaments.rules.standings import Row
from tournaments.standings.queries.provisional import is_provisional
from tournaments.standings.queries.standings import by_pool, has_points, standings_of, top_rows

TOP_PLACES = 100
FINISHED_EVENTS = 3


def projection(olympiad: Olympiad, events: Sequence[Event]) -> dict[str, Any]:
    """The events in play and the last few to finish, or the one event that is asked for."""
    several = len(events) > 1
    plays = [
        (e, rounds_in_play(e)) for e in (_without_old(olympiad, events) if several else events)
    ]
    if several:
        done = sorted(play.current.pk for _event, play in plays if play.current and play.finished)
        earlier = done[:-FINISHED_EVENTS]
        plays = [(e, play) for e, play in plays if play.current and play.current.pk not in earlier]
    names = {event.pk: event.name for event in events}
    return {
        "now": timezone.now(),
        "events": [_event_screens(olympiad, *pair) for pair in plays],
        "announcements": [
            {
                "text": one.text,
                "event_name": names.get(one.event_id or 0, ""),
                "ends_at": one.ends_at,
            }
            for one in showing(olympiad, names)
        ],
    }


def _without_old(olympiad: Olympiad, events: Sequence[Event]) -> list[Event]:
    """Leave out the many awarded events that cannot be among the last to finish."""
    rounds = Round.objects.filter(stage__event__olympiad=olympiad, published=True)
    awarded = rounds.exclude(stage__event__awarded_at=None).values("stage__event")
    latest = awarded.annotate(last=Max("id")).order_by("-last")[:FINISHED_EVENTS]
    recent = {row["stage__event"] for row in latest}
    return [event for event in events if not event.awarded_at or event.pk in recent]


def _event_screens(olympiad: Olympiad, event: Event, play: RoundsInPlay) -> dict[str, Any]:
    short, top = olympiad.short_names, min(olympiad.public_top or TOP_PLACES, TOP_PLACES)

    def compute() -> dict[str, Any]:
        format_ = (play.current.stage if play.current else current_stage(event)).format_rules
        playing = play.current if play.unfinished_matches and not play.finished else None
        return {
            "id": event.pk,
            "name": event.name,
            "round": str(play.current or "") if format_.shows_rounds else "",
            "ends_at": playing and playing.clock_ends_at,
            "standings_title": _title(event, play, format_),
            "seatings_title": _seatings_title(
                format_, room_name(playing, list(event.sessions.all()))
            ),
            "seatings": [
                {
                    "name": place.name,
                    "table": place.table,
                    "seat": place.seat if place.match and format_.moves_players else None,
                    "note": place.note,
                    "opponents": place.opponents,
                }
                for place in (_places(event, playing, play, short) if playing else ())
            ],
            "standings": _standings(event, short, top) if play.current or play.finished else [],
        }

    return get_or_compute(cache_key("projector", Audience(short, top), event), compute)


def _places(event: Event, current: Round, play: RoundsInPlay, short: bool) -> list[Place]:
    """In a drop-in, everyone who is playing, whenever they were seated. In poker, who is in."""
    if current.stage.format_rules.moves_players:
        return [place for place in places_in(event, current, short) if place.match]
    if not current.stage.format_rules.seats_the_free:
        return places_in(event, current, short)
    places = (place for round_ in play.unfinished for place in places_in(event, round_, short))
    playing = [place for place in places if place.match in play.unfinished_matches]
    return sorted(playing, key=lambda place: fold(place.name))


def _seatings_title(format_: StageFormat, room: str) -> str:
    """Empty for a score list, whose players need no table."""
    if format_.adds_scores:
        return ""
    title = _("Tables and seats") if format_.moves_players else _("Table numbers")
    return f"{title} · {room}" if room else title


def _title(event: Event, play: RoundsInPlay, format_: StageFormat) -> str:
    if is_provisional(event):
        return _("Provisional standings")
    if format_.adds_scores:
        return _("Final scores") if play.finished else _("Scores")
    return _("Final standings") if play.finished else _("Standings")


def _standings(event: Event, short: bool, top: int) -> list[dict[str, Any]]:
    # Before the first results, a whole field shares first place.
    stage = current_stage(event)
    rows = by_pool(top_rows(standings_of(stage).rows, top)[:TOP_PLACES])
    entrants = entrants_of(event, [row.entry for row in rows], short)
    with_points = has_points(stage)
    return [
        {
            "rank": row.pool_rank or row.rank,
            "pool": _("Pool %(pool)s") % {"pool": pool_name(row.pool)} if row.pool else "",
            "name": entrants[row.entry].name,
            "club": entrants[row.entry].club or entrants[row.entry].country,
            "points": float(row.points),
            "shown": _shown(row) if with_points else _("still in") * row.still_in,
        }
        for row in rows
    ]


def _shown(row: Row) -> str:
    if row.per_game is None:
        return written(row.points)
    figure = written(row.per_game, 2)
    return f"({figure})" if row.too_few_games else figure
