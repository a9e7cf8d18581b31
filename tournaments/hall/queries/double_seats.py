"""People who have a match to play in two events at once."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from itertools import permutations

from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.hall.queries.seat_finder import Whereabouts, everyone_in
from tournaments.models import Event, Member, Round
from tournaments.rules.room_sharing import OVERRUN, PAUSE, Period

MOST_NAMED = 5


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
    warnings = sorted({_in_words(*seats) for seats in found})  # a pair may be in both together
    if more := len(warnings[MOST_NAMED:]):
        warnings[MOST_NAMED:] = [_("Others in two events at once: %(count)d.") % {"count": more}]
    return warnings


def _in_words(at: Whereabouts, other: Whereabouts) -> str:
    assert at.place and other.place
    message = _("%(name)s is also playing in %(event)s.")
    if other.place.table:
        message = _("%(name)s is also playing in %(event)s, at table %(table)d.")
    return message % {"name": at.place.name, "event": other.event, "table": other.place.table}
