"""A games week whose events have sessions, and a clock that a test sets."""

from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

from tests.support.events import make_event
from tournaments.events.services import olympiads
from tournaments.schedule.services import add_session

MONDAY = date(2030, 8, 19)


class Week:
    """It starts on Monday at 10:00 UTC."""

    def __init__(self, owner, monkeypatch):
        week = self

        class Stopped(datetime):
            @classmethod
            def now(cls, tz=None):
                return week.now

        self.set_time("10:00")
        monkeypatch.setattr(timezone, "datetime", Stopped)
        self.owner = owner
        self.olympiad = olympiads.create_olympiad(owner, name="Games week")

    def set_time(self, at, day=0):
        self.now = datetime.combine(MONDAY + timedelta(day), time.fromisoformat(at), UTC)

    def event(self, name, players=4, hours="10:00-13:00", room="Studio", day=0, **settings):
        event = make_event(
            self.owner, players, self.olympiad, **{"name": name, "format": "swiss"} | settings
        )
        if hours:
            self.session(event, hours, room, day)
        return event

    def session(self, event, hours, room="Studio", day=0):
        start, end = map(time.fromisoformat, hours.split("-"))
        when = {"day": MONDAY + timedelta(day), "start": start, "end": end}
        return add_session(self.owner, event, room=room, **when)
