"""Which room a round is played in, and which of that room's tables each event has."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef
from django.utils import timezone

from tournaments.core.cache import UNFILTERED, cached
from tournaments.core.event_lists import sessions_by_event
from tournaments.models import Entry, Event, Match, Round
from tournaments.models.events import MAX_TABLE
from tournaments.models.schedule import Room, Session
from tournaments.results.queries.latest_results import latest_results
from tournaments.results.queries.open_matches import unfinished_match_ids
from tournaments.results.queries.stage_results import started_stages, without_latecomers
from tournaments.rules.room_sharing import Period, Share, Tenant, nearest, share_of
from tournaments.rules.seating import planned_rounds

# In a round's `basis`: the UUID of the session that it was seated for.
SESSION = "session"


def room_key(name: str) -> str:
    return name.casefold()


def nearest_session(sessions: Sequence[Session], now: datetime) -> Session | None:
    return sessions[nearest(_periods(sessions), now)] if sessions else None


def seated_for(round_: Round | None, sessions: Sequence[Session]) -> Session | None:
    uuid = round_.basis.get(SESSION) if round_ else None
    return next((one for one in sessions if str(one.uuid) == uuid), None)


def room_name(round_: Round | None, sessions: Sequence[Session]) -> str:
    """Return the room to show to players, or "" if unknown. It does not depend on the time."""
    if session := seated_for(round_, sessions):
        return session.room
    return sessions[0].room if len({room_key(one.room) for one in sessions}) == 1 else ""


class Table(NamedTuple):
    number: int
    match: int  # its id
    session: str | None


class Use(NamedTuple):
    """An event's tables, in whichever rooms."""

    playing: Sequence[Table] = ()
    drafted: Sequence[Table] = ()
    kept: Sequence[Table] = ()
    over: bool = False
    changed_at: datetime | None = None


@cached(UNFILTERED, in_memory=500)
def use_of(event: Event) -> Use:
    stages = started_stages(event)
    matches = Match.objects.filter(round__stage__event=event).exclude(table=None)
    unfinished = set(unfinished_match_ids(stages))
    if not unfinished and stages[-1] == event.stages.last():
        results = without_latecomers(stages[-1], latest_results(stages[-1]))
        all_seated = results.rounds_seated and results.rounds_seated >= planned_rounds(results)
        if all_seated and not matches.filter(round__published=False).exists():
            return Use(over=True)
    rounds = list(Round.objects.filter(stage__event=event))
    return Use(
        [table for table in _tables(rounds) if table.match in unfinished] if unfinished else [],
        _tables(round_ for round_ in rounds if not round_.published),
        kept_tables(event),
        changed_at=event.changes.values_list("at", flat=True).first(),
    )


def kept_tables(event: Event) -> list[Table]:
    """Those of the last round and of a draft. It is never cached, so a change can call it."""
    rounds = list(Round.objects.filter(stage__event=event).select_related("stage"))
    published = [round_ for round_ in rounds if round_.published]
    if published and (event.sets or published[-1].stage.format_rules.seats_the_free):
        # A table passes from match to match, so the last round may have only a few of them.
        latest = {table.number: table for table in _tables(rounds)}
        return sorted(latest.values(), key=lambda table: -table.match)[: event.sets]
    return _tables([*published[-1:], *rounds[len(published) :]])


def _tables(rounds: Iterable[Round]) -> list[Table]:
    sessions = {round_.pk: round_.basis.get(SESSION) for round_ in rounds}
    matches = Match.objects.filter(round__in=sessions).order_by("id")
    rows = matches.values_list("table", "id", "round")
    return [Table(number, pk, sessions[round_]) for number, pk, round_ in rows if number]


class RoomShare(NamedTuple):
    """The tables that one event may use in one room."""

    event: Event
    room: Room
    share: Share
    elsewhere: frozenset[int]  # the numbers of every room

    def numbers(self) -> Iterator[int]:
        first = self.event.first_table
        return self.share.numbers(self.room.tables, first, self.elsewhere, MAX_TABLE)


class Rooms:
    """An olympiad's rooms that have numbered tables, at one moment. It loads only what is used."""

    def __init__(self, olympiad_id: int, now: datetime | None = None) -> None:
        self.olympiad_id, self.now = olympiad_id, now or timezone.now()
        rooms = Room.objects.filter(olympiad=olympiad_id)
        self.by_name = {room_key(room.name): room for room in rooms if room.tables}
        self._tenants: dict[tuple[int, int], Tenant | None] = {}

    @cached_property
    def sessions(self) -> dict[int, list[Session]]:
        """By event."""
        return sessions_by_event(self.olympiad_id)

    def room_of(self, event: int, session: str | None) -> Room | None:
        """The room of that session or, if the event has no such session, of its nearest."""
        if not self.by_name:
            return None
        sessions = self.sessions[event]
        named = next((one for one in sessions if str(one.uuid) == session), None)
        found = named or nearest_session(sessions, self.now)
        return self.by_name.get(room_key(found.room)) if found else None

    def share(self, event: Event, room: Room, use: Use) -> RoomShare:
        """`use` is the event's own, which a change to it cannot take from the cache."""
        others = (one for one in self._events_in[room_key(room.name)] if one.pk != event.pk)
        tenants = (self._other_tenant(other, room) for other in others)
        share = share_of(self._tenant(event, room, use), filter(None, tenants), self.now)
        every = frozenset(number for one in self.by_name.values() for number in one.tables)
        return RoomShare(event, room, share, every)

    def in_room(self, event: Event, room: Room, tables: Iterable[Table]) -> dict[int, int]:
        """Of these tables, those in the room, each with the id of its last match."""
        tables = sorted(tables, key=lambda table: table.match)
        here = {s for s in {t.session for t in tables} if self.room_of(event.pk, s) == room}
        return {table.number: table.match for table in tables if table.session in here}

    def fixed_tables(self, event: Event) -> set[int]:
        return self._fixed[event.pk]

    @cached_property
    def _events_in(self) -> defaultdict[str, list]:
        """By room, the events that can still want its tables."""
        started = Exists(Round.objects.filter(stage__event=OuterRef("pk")))
        events = Event.objects.filter(olympiad=self.olympiad_id, awarded_at=None, elsewhere=False)
        found = defaultdict(list)
        for event in events.annotate(started=started).only(
            "name", "token", "sets", "game", "options"
        ):
            for key in {room_key(session.room) for session in self.sessions[event.pk]}:
                found[key].append(event)
        return found

    @cached_property
    def _fixed(self) -> defaultdict[int, set]:
        entries = Entry.objects.filter(event__olympiad=self.olympiad_id, fixed_table__isnull=False)
        found = defaultdict(set)
        playing = entries.filter(status=Entry.Status.PLAYING)
        for event, table in playing.values_list("event", "fixed_table"):
            found[event].add(table)
        return found

    def _sessions_in(self, event: Event, room: Room) -> list[Session]:
        return [one for one in self.sessions[event.pk] if room_key(one.room) == room_key(room.name)]

    def _other_tenant(self, event: Any, room: Room) -> Tenant | None:
        """None if it has no claim on any table."""
        if (event.pk, room.pk) not in self._tenants:
            wants = event.started or self.fixed_tables(event)
            use = use_of(event) if event.started else Use()
            tenant = self._tenant(event, room, use) if wants else None
            self._tenants[event.pk, room.pk] = (
                tenant if tenant and tenant.periods(self.now) else None
            )
        return self._tenants[event.pk, room.pk]

    def _tenant(self, event: Event, room: Room, use: Use) -> Tenant:
        return Tenant(
            event.name,
            _periods(self._sessions_in(event, room)),
            self.in_room(event, room, use.playing),
            self.in_room(event, room, use.kept),
            () if use.over else self.fixed_tables(event),
            use.changed_at,
            any(session.starts_at > self.now for session in self.sessions[event.pk]),
        )


def _periods(sessions: Iterable[Session]) -> list[Period]:
    return [Period(session.starts_at, session.ends_at) for session in sessions]
