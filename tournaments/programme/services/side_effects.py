"""Warnings about what an import does beyond its own lines."""

from collections.abc import Collection, Iterator, Sequence

from django.utils.translation import gettext as _

from tournaments.models import Event, Olympiad
from tournaments.models.schedule import Session
from tournaments.programme.services.event_changes import EventChange
from tournaments.results.queries.rooms import Rooms, room_key, use_of


def likely_renames(changes: Sequence[EventChange], unlisted: Collection[Event]) -> Iterator[str]:
    """A new event that has exactly the sessions of one that the file leaves out."""
    message = _(
        "Is %(new)s the event %(old)s under a new name? Then rename it on the site first, "
        "or there will be two."
    )
    by_slots = {_slots(event.sessions.all()): event for event in unlisted}
    for change in changes:
        slots = _slots(change.sessions.added)
        if change.event.pk is None and slots and (old := by_slots.get(slots)):
            yield message % {"new": change.event.name, "old": old.name}


def _slots(sessions: Collection[Session]) -> frozenset[tuple]:
    return frozenset((one.starts_at, one.ends_at, room_key(one.room)) for one in sessions)


def room_moves(
    olympiad: Olympiad, changes: Sequence[EventChange], begun: Collection[int]
) -> Iterator[str]:
    numbered = Rooms(olympiad.pk).by_name
    unnumbered = _(
        "%(old)s has numbered tables and %(new)s has none, so events there may get the same "
        "table. If it is the same room, rename it under “Rooms and tables” first."
    )
    in_play = _(
        "%(event)s has a round in play, which moves to %(new)s with its table numbers. "
        "Check that they are free there."
    )
    for change in changes:
        for old, new in change.sessions.moved:
            if room_key(old.room) == room_key(new.room):
                continue
            values = {"event": change.event.name, "old": old.room, "new": new.room}
            if room_key(old.room) in numbered and room_key(new.room) not in numbered:
                yield unnumbered % values
            playing = use_of(change.event).playing if change.event.pk in begun else ()
            if any(table.session in (str(old.uuid), None) for table in playing):
                yield in_play % values
