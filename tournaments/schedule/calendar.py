"""A schedule as an iCalendar feed."""

from collections.abc import Callable
from datetime import datetime, timedelta

import icalendar
from django.http import HttpResponse
from django.utils import timezone

from tournaments.core.entrants import person_label
from tournaments.core.permissions import Access
from tournaments.models import Participant
from tournaments.schedule.queries import sessions_of

MEDIA_TYPE = "text/calendar"


def calendar_file(
    access: Access, absolute: Callable[[str], str], participant: Participant | None = None
) -> HttpResponse:
    """Returns the olympiad's sessions, or one person's. Uses UTC, which every calendar reads."""
    name = access.olympiad.name
    if participant:
        name += f": {person_label(participant.named, access.short_names)}"
    calendar = icalendar.Calendar(prodid="-//Flockmaster//Schedule//EN", version="2.0")
    calendar.add("name", name)
    calendar.add("x-wr-calname", name)
    calendar.add("refresh-interval", icalendar.vDuration(timedelta(hours=1)), {"VALUE": "DURATION"})
    for session in sessions_of(access.olympiad, participant):
        event = icalendar.Event()
        event.add("uid", str(session.uuid))
        event.add("dtstamp", timezone.now())
        event.add("sequence", session.revision - 1)
        event.add("dtstart", session.starts_at)
        event.add("dtend", session.ends_at)
        event.add("summary", str(session))
        event.add("url", absolute(session.event.get_absolute_url()))
        if session.room:
            event.add("location", session.room)
        calendar.add_component(event)
    if not calendar.subcomponents:
        calendar.add_component(_utc())
    return HttpResponse(
        calendar.to_ical(),
        content_type=f"{MEDIA_TYPE}; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="schedule.ics"'},
    )


def _utc() -> icalendar.Timezone:
    """RFC 5545 (3.6) requires at least one component. A time zone shows nothing in a calendar."""
    standard = icalendar.TimezoneStandard()
    standard.add("dtstart", datetime(1970, 1, 1))
    standard.add("tzoffsetfrom", timedelta(0))
    standard.add("tzoffsetto", timedelta(0))
    zone = icalendar.Timezone(tzid="UTC")
    zone.add_component(standard)
    return zone
