"""The rooms that an olympiad's sessions name."""

from collections import Counter
from typing import NamedTuple

from tournaments.models import Olympiad
from tournaments.models.schedule import Room, Session
from tournaments.results.queries.rooms import room_key
from tournaments.rules.names import fold
from tournaments.rules.number_ranges import write_ranges


class ListedRoom(NamedTuple):
    room: Room  # unsaved, if only sessions name it
    sessions: int

    @property
    def numbers(self) -> str:
        return write_ranges(self.room.tables)


def rooms_of(olympiad: Olympiad) -> list[ListedRoom]:
    """By name."""
    in_a_room = Session.objects.filter(event__olympiad=olympiad).exclude(room="")
    names = list(in_a_room.values_list("room", flat=True))
    counts = Counter(map(room_key, names))
    rooms = {room_key(name): Room(olympiad=olympiad, name=name) for name in reversed(names)}
    rooms |= {room_key(room.name): room for room in olympiad.rooms.all()}
    return [ListedRoom(rooms[key], counts[key]) for key in sorted(rooms, key=fold)]


def sessions_in(olympiad: Olympiad, name: str) -> list[Session]:
    sessions = Session.objects.filter(event__olympiad=olympiad)
    return [session for session in sessions if room_key(session.room) == room_key(name)]
