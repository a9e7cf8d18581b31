"""What is wrong with an event's tables in a room. It depends on other events and on the time."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.core.cache import UNFILTERED, LRUCache, cache_key
from tournaments.models import Event, Round
from tournaments.results.queries.rooms import Rooms, RoomShare, use_of
from tournaments.rules.number_ranges import write_ranges

RECHECK_SECONDS = 20
_recent: LRUCache[list[str]] = LRUCache(256)


def recent_room_warnings(event: Event) -> list[str]:
    """For a page that polls often. A change in another event shows within `RECHECK_SECONDS`."""
    period = int(timezone.now().timestamp()) // RECHECK_SECONDS
    key = cache_key("room-warnings", UNFILTERED, event, event.olympiad, period)
    return _recent.get_or_compute(key, lambda: room_warnings(event))


def room_warnings(event: Event, only: Round | None = None, rooms: Rooms | None = None) -> list[str]:
    """For the event's unfinished matches and its draft, or for those of `only` one round."""
    rooms = rooms or Rooms(event.olympiad_id)
    if not rooms.by_name or event.awarded_at or not rooms.sessions[event.pk]:
        return []
    use = use_of(event)
    tables = [*use.playing, *use.drafted]
    warnings: list[str] = []
    if only:
        matches = set(only.matches.values_list("id", flat=True))
        tables = [table for table in tables if table.match in matches]
    for room in rooms.by_name.values():
        if used := set(rooms.in_room(event, room, tables)):
            warnings += _about(rooms.share(event, room, use), used, rooms.fixed_tables(event))
    return warnings


def _about(place: RoomShare, used: set[int], fixed: set[int]) -> Iterator[str]:
    room, share = place.room, place.share
    by_event = defaultdict(list)
    for table in used.intersection(share.playing):
        by_event[share.playing[table]].append(table)
    for name, tables in sorted(by_event.items()):
        yield ngettext(
            "%(event)s also has a match at table %(tables)s in %(room)s. Move one of the two.",
            "%(event)s also has matches at tables %(tables)s in %(room)s. Move one from each.",
            len(tables),
        ) % {"event": name, "tables": write_ranges(tables), "room": room}
    for table in sorted(fixed.intersection(share.held) - used):
        message = _("Table %(table)d is a player's fixed table, but %(event)s has it.")
        yield message % {"table": table, "event": share.held[table]}
    if outside := used - fixed - set(room.tables):
        usable = set(room.tables) - used - set(place.event.skipped_tables)
        free = usable.intersection(islice(place.numbers(), len(room.tables)))
        text = ngettext(
            "%(room)s has too few free tables. Set up table %(tables)s, or move that match.",
            "%(room)s has too few free tables. Set up tables %(tables)s, or move those matches.",
            len(outside),
        )
        if len(free) >= len(outside):
            text = ngettext(
                "%(room)s has no table %(tables)s. You can move that match to one of %(free)s.",
                "%(room)s has no tables %(tables)s. You can move those matches to %(free)s.",
                len(outside),
            )
        elif place.elsewhere.intersection(range(max(room.tables) + 1, max(outside))):
            text += " " + _("The numbers in between belong to other rooms.")
        yield text % {"room": room, "tables": write_ranges(outside), "free": write_ranges(free)}
