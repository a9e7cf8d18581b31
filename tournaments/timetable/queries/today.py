"""The chief arbiter's board: each event that is on or next, and what needs a person.

It is worked out for every poll, with a fixed number of queries while no event changes.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from tournaments.core.cache import version_of
from tournaments.core.permissions import RIGHTS, Access, Right
from tournaments.hall.queries.double_seats import double_seats
from tournaments.models import Event, Role, Round, User
from tournaments.models.schedule import Session
from tournaments.results.queries.rooms import Rooms, nearest_session, room_name, seated_for
from tournaments.rounds.queries.room_warnings import room_warnings
from tournaments.timetable.queries.needs import Kind, Need, need
from tournaments.timetable.queries.status import Status, status_of

READY = timedelta(minutes=15)  # before its session, an event's round should be seated
LATE = timedelta(minutes=5)  # after its start, an event without a round is late


class Phase(Enum):
    ON = auto()  # or it has tables out ahead of its session
    OVERRUNNING = auto()  # its last session is over, or matches are unfinished after a session
    LATE = auto()
    NEXT = auto()  # which may be its second session
    FINISHED = auto()


class Line(NamedTuple):
    event: Event
    phase: Phase
    session: Session | None  # the one that is on, overrun or next
    room: str
    status: Status
    needs: list[Need]  # the most urgent first
    url: str  # of its desk, or of its tables for a reader who has no desk

    @property
    def is_waiting(self) -> bool:
        """Whether it needs more than its medals."""
        return any(not one.kind.after_play for one in self.needs)

    @property
    def has_time_left(self) -> bool:
        time_up = any(one.kind == Kind.TIME_UP for one in self.needs)
        return bool(self.status.clock_ends_at) and not time_up


class Board(NamedTuple):
    lines: list[Line]  # the most urgent first

    @property
    def version(self) -> str:
        shown = [
            (line.event, line.phase.name, line.session, line.url, [n[1:] for n in line.needs])
            for line in self.lines
        ]
        return version_of(shown)

    def sections(self) -> list[tuple[str, list[Line]]]:
        titles = (
            _("Needs someone"),
            _("Under way"),
            pgettext("heading of the events to come", "Next"),
            _("Finished, not yet awarded"),
        )
        found = [[line for line in self.lines if _section(line) == at] for at in range(len(titles))]
        return [(title, lines) for title, lines in zip(titles, found, strict=True) if lines]


def board_of(access: Access, user: User, now: datetime) -> Board:
    olympiad, zone = access.olympiad, ZoneInfo(access.olympiad.time_zone)
    rooms, rights = Rooms(olympiad.pk, now), _rights_by_event(access, user)
    starts = (one.starts_at for theirs in rooms.sessions.values() for one in theirs)
    # Once the day's last session has begun, the next day's are next.
    coming = min((start for start in starts if start > now), default=now)
    days = {now.astimezone(zone).date(), coming.astimezone(zone).date()}
    started = Exists(Round.objects.filter(stage__event=OuterRef("pk")))
    events, lines = list(olympiad.events.filter(awarded_at=None).annotate(started=started)), []
    twice = double_seats((one for one in events if one.started and status_of(one).out), now)
    for event in events:
        sessions = rooms.sessions[event.pk]
        for session in sessions:
            session.event = event
        due = any(
            one.starts_at.astimezone(zone).date() in days or one.starts_at <= now < one.ends_at
            for one in sessions
        )
        if due or event.started or event.elsewhere:
            clashing = len({at.place for at, _other in twice[event.pk]})
            line = _line(event, sessions, rooms, rights.get(event.pk, access.rights), clashing)
            if line and (due or line.needs or line.phase != Phase.NEXT):
                lines.append(line)
    return Board(sorted(lines, key=lambda line: _order(line, now)))


def _rights_by_event(access: Access, user: User) -> dict[int | None, frozenset[Right]]:
    """For an official of only some events, whose rights in the olympiad are fewer."""
    post = access.olympiad.officials.filter(user=user)
    return {event: RIGHTS[Role(role)] for role, event in post.values_list("role", "events")}


def _line(
    event: Event, sessions: Sequence[Session], rooms: Rooms, rights: frozenset[Right], clashing: int
) -> Line | None:
    status, now = status_of(event), rooms.now
    phase, session = _phase(status, sessions, now)
    if phase == Phase.LATE and not status.entered and sessions[-1].ends_at <= now:
        return None  # nobody entered, so it did not take place
    if phase == Phase.FINISHED and not status.needs:
        return None  # nobody played, so there are no medals
    needs = [*status.needs, *_timed_needs(event, status, phase, session, now)]
    if status.out or (status.next_step and status.next_step.kind == Kind.PUBLISH):
        for text in room_warnings(event, rooms=rooms):
            needs.append(need(Kind.TABLES, text, "desk", event.pk, Right.SCORE))
    if clashing:
        text = ngettext(
            "%d player is in another event too", "%d players are in another event too", clashing
        )
        needs.append(need(Kind.CLASH, text % clashing, "desk", event.pk, Right.SCORE))
    needs = [one if one.right in rights else one._replace(url="") for one in needs]
    room = room_name(status.round, sessions) if status.out else ""
    return Line(
        event,
        phase,
        session,
        room or (session.room if session else ""),
        status,
        sorted(needs, key=lambda one: one.kind.value),
        reverse("desk" if Right.SCORE in rights else "tables", args=[event.pk]),
    )


def _phase(
    status: Status, sessions: Sequence[Session], now: datetime
) -> tuple[Phase, Session | None]:
    if status.finished:
        return Phase.FINISHED, nearest_session(sessions, now)
    if not sessions:
        return Phase.ON, None
    begun = [one for one in sessions if one.starts_at <= now]
    ahead = [one for one in sessions if one.starts_at > now]
    if not begun:
        return Phase.ON if status.out else Phase.NEXT, ahead[0]
    last = max(begun, key=lambda one: one.ends_at)
    if not status.round:
        return (Phase.LATE if now >= begun[0].starts_at + LATE else Phase.NEXT), last
    if now < last.ends_at:
        return Phase.ON, last
    if ahead and not status.out:
        return Phase.NEXT, ahead[0]
    if ahead and seated_for(status.round, sessions) == ahead[0]:
        return Phase.ON, ahead[0]
    return Phase.OVERRUNNING, last


def _timed_needs(
    event: Event, status: Status, phase: Phase, session: Session | None, now: datetime
) -> Iterator[Need]:
    if status.clock_ends_at and status.clock_ends_at <= now:
        yield need(Kind.TIME_UP, _("Time is up"), "desk", event.pk, Right.SCORE)
    if phase == Phase.LATE and status.entered:
        yield need(Kind.LATE, _("Should have started"), "desk", event.pk, Right.SCORE)
    if phase == Phase.OVERRUNNING:
        yield need(Kind.OVERRUN, _("Running past its session"), "desk", event.pk, Right.SCORE)
    early = phase == Phase.NEXT and session and now < session.starts_at - READY
    if status.next_step and not early:
        yield status.next_step


def _section(line: Line) -> int:
    return 0 if line.is_waiting else {Phase.NEXT: 2, Phase.FINISHED: 3}.get(line.phase, 1)


def _order(line: Line, now: datetime) -> tuple:
    urgency = line.needs[0].kind.value if line.is_waiting else 0
    return _section(line), urgency, line.session.starts_at if line.session else now, line.event.pk
