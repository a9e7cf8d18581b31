"""Lists of events in the order of the programme, with what a search of them looks at."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tournaments.models import Event, Olympiad
from tournaments.models.schedule import Session
from tournaments.rules.names import fold


class ListedEvent(NamedTuple):
    """`core/event_row.html` turns one that is named `row` into the attributes for the finder."""

    event: Event
    sessions: Sequence[Session]
    days: Sequence[date]

    @property
    def words(self) -> str:
        event, rooms = self.event, (session.room for session in self.sessions)
        parts = dict.fromkeys([event.name, event.discipline, event.category, *rooms])
        return " ".join(filter(None, parts))

    def matches(self, search: str, day: date | None = None) -> bool:
        text = _searchable(self.words)
        return day in (None, *self.days) and all(w in text for w in _searchable(search).split())


def _searchable(text: str) -> str:
    return fold(text).replace("'", "").replace("’", "")


def in_programme_order(
    olympiad: Olympiad, events: Iterable[Event], sessions: Mapping[int, list[Session]] | None = None
) -> list[ListedEvent]:
    """Pass `sessions_by_event`, if it is already loaded, to save a query."""
    sessions = sessions_by_event(olympiad) if sessions is None else sessions
    rows = (
        ListedEvent(event, theirs := sessions.get(event.pk, []), days_of(theirs, olympiad))
        for event in events
    )
    return sorted(rows, key=lambda row: programme_order(row.event, row.sessions))


def programme_order(event: Event, sessions: Sequence[Session]) -> tuple:
    """Sorts events by their first session. Those without one come last, the oldest first."""
    return not sessions, [one.starts_at for one in sessions[:1]], event.pk


def sessions_by_event(olympiad: Olympiad | int) -> defaultdict[int, list[Session]]:
    found = defaultdict(list)
    for session in Session.objects.filter(event__olympiad=olympiad):
        found[session.event_id].append(session)
    return found


def days_of(sessions: Iterable[Session], olympiad: Olympiad) -> list[date]:
    """The local days on which they start."""
    zone = ZoneInfo(olympiad.time_zone)
    return sorted({session.starts_at.astimezone(zone).date() for session in sessions})
