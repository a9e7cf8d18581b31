"""Setting when and where an event is played. Times are in the olympiad's time zone."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, fill, log
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right
from tournaments.models import Event, Olympiad, User
from tournaments.models.schedule import Session

MAX_SESSIONS = 50  # of one event
YEARS = range(2000, 2100)
FIELDS = ("starts_at", "ends_at", "room", "title")


def add_session(actor: User, event: Event, **values: Any) -> Session:
    """`values` has the keys of `local_values`. Adding the same session again changes nothing."""
    session = Session(event=event)
    with changing(actor, Right.RUN, event):
        set_session(session, **values)
        same = event.sessions.filter(**{field: getattr(session, field) for field in FIELDS})
        if existing := same.first():
            return existing
        if event.sessions.count() >= MAX_SESSIONS:
            raise Refused(_("An event has at most %(most)d sessions.") % {"most": MAX_SESSIONS})
        session.save()
        log(actor, event, gettext_noop("Added a session."), after=local_values(session))
    return session


def change_session(actor: User, session: Session, revision: int | None, **values: Any) -> None:
    with changing(actor, Right.RUN, session):
        before = local_values(session)
        set_session(session, **before | values)
        after = local_values(session)
        if after == before:
            return
        if revision != session.revision:
            message = _(
                "Someone else changed this session while you were editing. It is now on %(day)s, "
                "from %(start).5s to %(end).5s. Room: %(room)s."
            )
            current = before | {"revision": session.revision}
            raise Conflict(message % (before | {"room": before["room"] or "–"}), current)
        session.revision += 1
        session.save()
        log(actor, session, gettext_noop("Changed a session."), before=before, after=after)


def remove_session(actor: User, session: Session) -> None:
    with changing(actor, Right.RUN, session):
        log(actor, session, gettext_noop("Removed a session."), before=local_values(session))
        Session.objects.filter(pk=session.pk).delete()


def keep_clock_times(olympiad: Olympiad, old_zone: str) -> None:
    """Keeps the sessions' local times when the time zone changes. Needs a transaction."""
    old, new = ZoneInfo(old_zone), ZoneInfo(olympiad.time_zone)
    for session in Session.objects.filter(event__olympiad=olympiad):
        starts, ends = session.starts_at.astimezone(old), session.ends_at.astimezone(old)
        session.starts_at = _to_utc(starts.date(), starts.time(), new, "time_zone")
        session.ends_at = _to_utc(ends.date(), ends.time(), new, "time_zone")
        session.revision += 1
        session.save()


def local_values(session: Session) -> dict[str, Any]:
    """Returns the session's fields as the form shows them, in the olympiad's time zone."""
    zone = ZoneInfo(session.event.olympiad.time_zone)
    starts, ends = session.starts_at.astimezone(zone), session.ends_at.astimezone(zone)
    return {
        "day": starts.date(),
        "start": starts.time(),
        "end": ends.time(),
        "room": session.room,
        "title": session.title,
    }


def set_session(
    session: Session, day: date, start: time, end: time, room: str = "", title: str = ""
) -> None:
    """Validates and sets the fields, without saving."""
    if day.year not in YEARS:
        message = _("Give a day between the years %(first)d and %(last)d.")
        raise Refused(message % {"first": YEARS[0], "last": YEARS[-1]}, "day")
    start, end = (time(at.hour, at.minute) for at in (start, end))
    if start == end:
        raise Refused(_("A session must end after it starts."), "end")
    zone = ZoneInfo(session.event.olympiad.time_zone)
    starts_at = _to_utc(day, start, zone, "start")
    ends_at = _to_utc(day + timedelta(days=end < start), end, zone, "end")
    fill(session, dict(zip(FIELDS, (starts_at, ends_at, room, title), strict=True)))


def _to_utc(day: date, at: time, zone: ZoneInfo, field: str) -> datetime:
    """Converts a local time to UTC. Of a time that occurs twice, it takes the first."""
    moment = datetime.combine(day, at, zone).astimezone(UTC)
    if moment.astimezone(zone).replace(tzinfo=None) != datetime.combine(day, at):
        message = _("There is no %(time)s that night in %(zone)s: the clocks go forward.")
        raise Refused(message % {"time": f"{at:%H:%M}", "zone": zone.key}, field)
    return moment
