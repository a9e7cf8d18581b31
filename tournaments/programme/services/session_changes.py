"""Making an event's sessions those that a programme lists. One that has moved keeps its uuid."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import Any

from django.utils.translation import gettext as _

from tournaments.core.dates import local_date
from tournaments.core.errors import Refused
from tournaments.files.imports.plan import Plan
from tournaments.models import Event
from tournaments.models.schedule import Session
from tournaments.programme.reading.cells import in_column
from tournaments.programme.reading.events import ListedEvent
from tournaments.rules.names import exact
from tournaments.schedule.services import FIELDS, MAX_SESSIONS, local_values, set_session

# What makes a listed session the same as a saved one, the surest first. None matches nothing.
LIKENESS: Sequence[Callable[[dict[str, Any]], object]] = (
    lambda one: tuple(one.values()),
    lambda one: (one["day"], one["start"], one["end"], exact(one["room"])),
    lambda one: exact(one["title"]) or None,
    lambda one: (one["day"], one["start"], one["end"]),
    lambda one: (one["day"], one["start"]),
    lambda one: (one["day"], one["end"]),
    lambda one: one["day"],
    lambda one: True,
)


@dataclass
class SessionChanges:
    added: list[Session] = field(default_factory=list)
    moved: list[tuple[Session, Session]] = field(default_factory=list)  # before and after
    removed: list[Session] = field(default_factory=list)

    @cached_property
    def before(self) -> str:
        return in_words([*(old for old, _new in self.moved), *self.removed])

    @cached_property
    def after(self) -> str:
        return in_words([*(new for _old, new in self.moved), *self.added])

    def __bool__(self) -> bool:
        return bool(self.added or self.moved or self.removed)


def in_words(sessions: Iterable[Session]) -> str:
    texts = []
    for one in map(local_values, sorted(sessions, key=lambda session: session.starts_at)):
        when = f"{local_date(one['day'], 'D j M Y')} {one['start']:%H:%M}–{one['end']:%H:%M}"
        texts.append(", ".join(filter(None, [when, one["room"], one["title"]])))
    return "; ".join(texts)


def session_changes(
    plan: Plan, listed: ListedEvent, event: Event, saved: Sequence[Session]
) -> SessionChanges:
    """An event that is listed without times keeps its sessions. Nothing is saved."""
    wanted, changes = _sessions(plan, listed, event), SessionChanges()
    if not wanted:
        return changes
    old, new = ([(one, local_values(one)) for one in some] for some in (saved, wanted))
    for likeness in LIKENESS:
        for session, values in list(new):
            key = likeness(values)
            if pair := next((one for one in old if key and likeness(one[1]) == key), None):
                old.remove(pair)
                new = [one for one in new if one[0] is not session]
                if moved := _moved(pair[0], session):
                    changes.moved.append((pair[0], moved))
    changes.added, changes.removed = ([one for one, _values in rest] for rest in (new, old))
    return changes


def _sessions(plan: Plan, listed: ListedEvent, event: Event) -> list[Session]:
    if len(listed.sessions) > MAX_SESSIONS:
        with plan.at(listed.sessions[MAX_SESSIONS].line):
            raise Refused(_("An event has at most %(most)d sessions.") % {"most": MAX_SESSIONS})
        return []
    sessions = []
    for one in listed.sessions:
        with plan.at(one.line), in_column(plan.table):
            set_session(session := Session(event=event), *one.times, one.room, one.title)
            sessions.append((session, one.line.number))
    sessions.sort(key=lambda pair: pair[0].starts_at)
    for (first, line), (second, other) in combinations(sessions, 2):
        if second.starts_at < first.ends_at and exact(first.room) == exact(second.room):
            message = _("The sessions of %(name)s on lines %(line)d and %(other)d overlap.")
            plan.warnings.append(message % {"name": event.name, "line": line, "other": other})
            break
    return [session for session, _line in sessions]


def _moved(saved: Session, listed: Session) -> Session | None:
    moved = copy(saved)
    moved.starts_at, moved.ends_at = listed.starts_at, listed.ends_at
    if listed.room and exact(listed.room) != exact(saved.room):
        moved.room = listed.room
    moved.title = listed.title or saved.title
    moved.revision += 1
    return moved if any(getattr(moved, name) != getattr(saved, name) for name in FIELDS) else None
