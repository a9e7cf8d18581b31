"""An olympiad's sessions, and whose entries clash."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime
from itertools import combinations
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import Max, Min, QuerySet
from django.utils import timezone

from tournaments.models import Entry, Event, Member, Olympiad, Participant
from tournaments.models.schedule import Session
from tournaments.rules.clashes import clashing_events

EXPECTED = (Entry.Status.PLAYING, Entry.Status.WAITING)


class Clash(NamedTuple):
    first: Event
    second: Event
    at: datetime  # when the two first overlap

    def involves(self, event: Event) -> bool:
        return event in (self.first, self.second)


def sessions_of(olympiad: Olympiad, participant: Participant | None = None) -> QuerySet[Session]:
    """Returns the olympiad's sessions, or only those of the events that `participant` plays in."""
    sessions = Session.objects.filter(event__olympiad=olympiad).select_related("event__olympiad")
    if participant is None:
        return sessions
    playing = participant.memberships.filter(entry__status=Entry.Status.PLAYING)
    return sessions.filter(event__in=playing.values("event"))


def first_and_last_day(olympiad: Olympiad) -> tuple[date, date] | None:
    """Returns the local days on which its first and last sessions start, if it has any."""
    span = sessions_of(olympiad).aggregate(first=Min("starts_at"), last=Max("starts_at"))
    if span["first"] is None:
        return None
    zone = ZoneInfo(olympiad.time_zone)
    return span["first"].astimezone(zone).date(), span["last"].astimezone(zone).date()


def today_in(olympiad: Olympiad) -> date:
    return timezone.localdate(timezone=ZoneInfo(olympiad.time_zone))


def clashes_in(olympiad: Olympiad, only: Iterable[int] | None = None) -> dict[int, list[Clash]]:
    """Returns the clashes by participant id, in name order. Waiting-list entries count too."""
    sessions = list(sessions_of(olympiad))
    events = {session.event_id: session.event for session in sessions}
    overlaps = clashing_events((one.starts_at, one.ends_at, one.event_id) for one in sessions)
    members = Member.objects.filter(event__in=overlaps, entry__status__in=EXPECTED)
    if only is not None:
        members = members.filter(participant__in=list(only))
    entered = defaultdict(list)
    in_order = members.order_by("participant__person__key", "event_id")
    for participant, event in in_order.values_list("participant_id", "event_id"):
        entered[participant].append(event)
    clashes = defaultdict(list)
    for participant, theirs in entered.items():
        for one, other in combinations(theirs, 2):
            if other in overlaps[one]:
                clashes[participant].append(Clash(events[one], events[other], overlaps[one][other]))
    return dict(clashes)
