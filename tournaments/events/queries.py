"""The planner's suggestions for an event, with the time at which each would finish."""

from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.models import Entry, Event
from tournaments.rules import planner

A_MONTH = 30 * 24 * 60  # in minutes
Plan = tuple[planner.Suggestion, datetime | None]


def usual_inputs(event: Event) -> dict[str, int | None]:
    stage, minutes = event.stages.get(number=1), event.round_minutes
    return {
        "players": max(2, event.entries.filter(status=Entry.Status.PLAYING).count()),
        "table_size": max(2, stage.table_size),
        "games_per_match": stage.games_per_match,
        "game_minutes": max(1, minutes // stage.games_per_match) if minutes else 20,
        "sets": event.sets,
        "minutes_available": None,
        "break_minutes": 5,
    }


def plans_for(event: Event, starts_at: datetime, **inputs: int | None) -> list[Plan]:
    """Returns each suggestion with its finishing time, which is None if over a month away.

    `inputs` has the keys of `usual_inputs`.
    """
    if inputs["table_size"] not in event.engine.seats:
        raise Refused(_("This game cannot be played at a table of that size."), "table_size")
    try:
        suggestions = planner.suggest(**inputs)  # type: ignore[arg-type]
    except ValueError as error:
        raise Refused(str(error)) from error
    if starts_at.year >= datetime.max.year:
        raise Refused(_("Choose an earlier start."), "starts_at")
    return [
        (one, starts_at + timedelta(minutes=one.minutes) if one.minutes <= A_MONTH else None)
        for one in suggestions
    ]
