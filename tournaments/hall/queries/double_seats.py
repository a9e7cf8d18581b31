"""People who have a match to play in two events at once."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from itertools import permutations

from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.lists import abbreviated_list
from tournaments.hall.queries.seat_finder import Whereabouts, everyone_in
from tournaments.models import Event, Member, Round
from tournaments.rules.room_sharing import OVERRUN, PAUSE, Period


def double_seats(
    events: Iterable[Event], now: datetime
) -> defaultdict[int, list[tuple[Whereabouts, Whereabouts]]]:
    """By event, each such player's seat in it and their seat in the other."""
    seats = defaultdict(list)
    for event in events:
        for participant, at in everyone_in(event, short=False).items():
            if at.playing and (period := _period(at, now)):
                seats[participant].append((at, period))
    found = defaultdict(list)
    for theirs in seats.values():
        for (at, period), (other, other_period) in permutations(theirs, 2):
            if period.overlaps(other_period):
                found[at.event.pk].append((at, other))
    return found


def _period(at: Whereabouts, now: datetime) -> Period | None:
    """When their match is played. None if its sessions are long over, and it is just forgotten."""
    if not at.sessions:
        return Period(now, now + PAUSE)
    session = next((one for one in at.sessions if now < one.ends_at + OVERRUN), None)
    return Period(session.starts_at, max(session.ends_at, now + PAUSE)) if session else None


def double_seat_warnings(event: Event) -> list[str]:
    shared = Member.objects.filter(participant__memberships__event=event).values("event")
    started = Exists(Round.objects.filter(stage__event=OuterRef("pk"), published=True))
    events = list(Event.objects.filter(started, pk__in=shared, awarded_at=None))
    found = double_seats(events, timezone.now())[event.pk] if len(events) > 1 else []
    by_event = defaultdict(set)  # a pair may be in both together
    for at, other in found:
        by_event[other.event.name].add(_name_and_table(at, other))
    message = _("Also playing in %(event)s: %(names)s.")
    return [
        message % {"event": name, "names": abbreviated_list(sorted(players))}
        for name, players in sorted(by_event.items())
    ]


def _name_and_table(at: Whereabouts, other: Whereabouts) -> str:
    assert at.place and other.place
    values = {"name": at.place.name, "table": other.place.table}
    return _("%(name)s (table %(table)d)") % values if other.place.table else at.place.name
