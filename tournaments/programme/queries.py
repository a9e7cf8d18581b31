"""An olympiad's events with everything that a programme says about them."""

from datetime import date
from zoneinfo import ZoneInfo

from django.db.models import Max, Min, QuerySet

from tournaments.models import Event, Olympiad
from tournaments.schedule.queries import sessions_of


def programme_of(olympiad: Olympiad) -> QuerySet[Event]:
    return olympiad.events.select_related("registration").prefetch_related("stages", "sessions")


def first_and_last_day(olympiad: Olympiad) -> tuple[date, date] | None:
    """Returns the local days on which its first and last sessions start, if it has any."""
    span = sessions_of(olympiad).aggregate(first=Min("starts_at"), last=Max("starts_at"))
    if span["first"] is None:
        return None
    zone = ZoneInfo(olympiad.time_zone)
    return span["first"].astimezone(zone).date(), span["last"].astimezone(zone).date()
