"""The events that people can tick, by day, and which of them are on today."""

from collections.abc import Collection
from datetime import date, datetime
from functools import cached_property
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils import timezone

from tournaments.core.event_lists import (
    ListedEvent,
    in_programme_order,
    programme_order,
    sessions_by_event,
)
from tournaments.models import Event, Olympiad
from tournaments.registration.queries import Places, places_by_event
from tournaments.rules.clashes import clashing_events
from tournaments.schedule.queries import Clash, today_in


class Listing(NamedTuple):
    places: Places
    row: ListedEvent

    @property
    def event(self) -> Event:
        return self.row.event


class Programme:
    """Loads an olympiad's sessions, and if need be its places, once."""

    def __init__(self, olympiad: Olympiad) -> None:
        self.olympiad, self._zone = olympiad, ZoneInfo(olympiad.time_zone)
        self.sessions = sessions_by_event(olympiad)
        self.has_sessions = bool(self.sessions)

    @cached_property
    def places(self) -> dict[int, Places]:
        return places_by_event(self.olympiad)

    def order(self, event: Event) -> tuple:
        return programme_order(event, self.sessions[event.pk])

    def listings(self) -> list[Listing]:
        events = (one.event for one in self.places.values())
        rows = in_programme_order(self.olympiad, events, self.sessions)
        return [Listing(self.places[row.event.pk], row) for row in rows]

    def is_today(self, event: Event) -> bool:
        """True if a session starts today, or is still running after midnight."""
        now, today = timezone.now(), today_in(self.olympiad)
        return not self.has_sessions or any(
            self._day(one.starts_at) == today or one.starts_at <= now < one.ends_at
            for one in self.sessions[event.pk]
        )

    def clashes(self, events: Collection[Event]) -> list[Clash]:
        by_id = {event.pk: event for event in events}
        times = ((one.starts_at, one.ends_at, pk) for pk in by_id for one in self.sessions[pk])
        found = [
            Clash(by_id[one], by_id[other], at)
            for one, others in clashing_events(times).items()
            for other, at in others.items()
            if one < other
        ]
        return sorted(found, key=lambda clash: (clash.at, clash.first.pk, clash.second.pk))

    def _day(self, moment: datetime) -> date:
        return moment.astimezone(self._zone).date()
