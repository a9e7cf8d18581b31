"""Giving a room its numbered tables. No table that a match has already is changed."""

from collections.abc import Sequence
from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, edit_conflict, fill, log, renew_event_versions
from tournaments.core.errors import Refused
from tournaments.core.log import in_words
from tournaments.core.permissions import Right
from tournaments.models import Olympiad, User
from tournaments.models.events import MAX_TABLE
from tournaments.models.schedule import Room, Session
from tournaments.results.queries.rooms import room_key
from tournaments.rules.number_ranges import write_ranges
from tournaments.timetable.queries.rooms import sessions_in

MAX_ROOMS = 200
MAX_TABLES = 10_000  # in one room


def add_room(actor: User, olympiad: Olympiad, name: str, tables: Sequence[int] = ()) -> Room:
    """It is spelt as in the schedule. Adding the same room again changes nothing."""
    room = Room(olympiad=olympiad)
    with changing(actor, Right.OWN, olympiad):
        _set(room, name, tables)
        room.name = next((one.room for one in sessions_in(olympiad, room.name)), room.name)
        namesake = _namesake(room)
        if namesake and namesake.tables == room.tables:
            return namesake
        _check_name_is_free(room)
        if olympiad.rooms.count() >= MAX_ROOMS:
            raise Refused(_("There can be up to %(most)d rooms.") % {"most": MAX_ROOMS})
        room.save()
        log(actor, olympiad, gettext_noop("Added a room."), after=_for_log(room))
    return room


def change_room(actor: User, room: Room, revision: int | None, **values: Any) -> None:
    """A new `name` goes to the room's sessions too, even in events whose medals are awarded."""
    with changing(actor, Right.OWN, room):
        before, old = _for_log(room), {"name": room.name, "tables": room.tables}
        _set(room, **old | values)
        if _for_log(room) == before:
            return
        if revision != room.revision:
            raise edit_conflict(in_words(before), old | {"revision": room.revision})
        _check_name_is_free(room)
        room.revision += 1
        room.save()
        if room.name != before["name"]:
            sessions = sessions_in(room.olympiad, before["name"])
            theirs = Session.objects.filter(pk__in=[session.pk for session in sessions])
            theirs.update(room=room.name, revision=F("revision") + 1)
            renew_event_versions(room.olympiad.events.filter(pk__in=theirs.values("event")))
        log(actor, room, gettext_noop("Changed a room."), before=before, after=_for_log(room))


def remove_room(actor: User, room: Room) -> None:
    """Its sessions keep the name, and their events number their own tables again."""
    with changing(actor, Right.OWN, room):
        log(actor, room, gettext_noop("Removed a room's tables."), before=_for_log(room))
        Room.objects.filter(pk=room.pk).delete()


def _set(room: Room, name: str, tables: Sequence[int]) -> None:
    if not all(1 <= number <= MAX_TABLE for number in tables):
        raise Refused(_("Table numbers run from 1 to %(most)d.") % {"most": MAX_TABLE}, "tables")
    if len(set(tables)) > MAX_TABLES:
        raise Refused(_("A room has at most %(most)d tables.") % {"most": MAX_TABLES}, "tables")
    fill(room, {"name": name, "tables": sorted(set(tables))})


def _namesake(room: Room) -> Room | None:
    others = room.olympiad.rooms.exclude(pk=room.pk)
    return next((one for one in others if room_key(one.name) == room_key(room.name)), None)


def _check_name_is_free(room: Room) -> None:
    if other := _namesake(room):
        message = _("There is a room named “%(name)s” already. Change that one instead.")
        raise Refused(message % {"name": other.name}, "name")


def _for_log(room: Room) -> dict[str, str]:
    return {"name": room.name, "tables": write_ranges(room.tables)}
