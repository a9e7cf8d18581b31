"""An olympiad's events with everything that a programme says about them."""

from django.db.models import QuerySet

from tournaments.models import Event, Olympiad


def programme_of(olympiad: Olympiad) -> QuerySet[Event]:
    return olympiad.events.select_related("registration").prefetch_related("stages", "sessions")
