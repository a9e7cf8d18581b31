"""How events that play in one room share its numbered tables."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import chain, count
from typing import NamedTuple

# Whatever is going on now is taken to go on for this long, even after its session.
PAUSE = timedelta(minutes=30)
# How long unfinished matches hold their tables, after their session and the event's last change.
# Without a limit, one forgotten result would take a table for the rest of the week.
OVERRUN = timedelta(hours=6)
OVERRUN_IF_RESUMED = timedelta(hours=1)  # with a later session, they may just be adjourned
# Sessions that are this close get different tables if there are enough, in case one overruns.
CHANGEOVER = timedelta(hours=1)


class Period(NamedTuple):
    start: datetime
    end: datetime

    def overlaps(self, other: "Period", margin: timedelta = timedelta(0)) -> bool:
        return self.start < other.end + margin and other.start < self.end + margin

    def distance(self, now: datetime) -> timedelta:
        return max(self.start - now, now - self.end, timedelta(0))


def nearest(periods: Sequence[Period], now: datetime) -> int:
    """Return the index of the one that is on, or else the closest. Of two, it is the later."""
    return min(range(len(periods)), key=lambda at: (periods[at].distance(now), -at))


@dataclass(frozen=True)
class Tenant:
    """One event's use of the room."""

    name: str
    sessions: Sequence[Period]  # those in this room, in order
    playing: Collection[int] = ()  # the tables of its unfinished matches
    # The tables that it wants for its next round, each with the id of its last match there.
    kept: Mapping[int, int] = field(default_factory=dict)
    fixed: Collection[int] = ()  # the fixed tables of its players
    changed_at: datetime | None = None
    resumes: bool = False  # it has a session yet to start, in any room

    def periods(self, now: datetime) -> list[Period]:
        """Return when it needs its tables: in its remaining sessions, and while it overruns."""
        ahead = [Period(max(start, now), end) for start, end in self.sessions if end > now]
        return [Period(now, now + PAUSE), *ahead] if self._goes_on(now) else ahead

    def next_round(self, now: datetime) -> Period:
        """Return when matches that get their tables now will be played."""
        start, end = self.sessions[nearest(self.sessions, now)]
        return Period(max(start, now), max(end, now + PAUSE))

    def _goes_on(self, now: datetime) -> bool:
        begun = [end for start, end in self.sessions if start <= now]
        if not begun or self.changed_at is None:
            return False
        if self.playing:
            limit = OVERRUN_IF_RESUMED if self.resumes else OVERRUN
            return now < max(*begun, self.changed_at) + limit
        return not self.resumes and now < self.changed_at + PAUSE


@dataclass
class Share:
    """What the other events in a room leave to one event."""

    own: Collection[int] = ()  # it had them last round
    playing: dict[int, str] = field(default_factory=dict)  # by table, who has a match there
    held: dict[int, str] = field(default_factory=dict)  # those, and the tables kept between rounds
    fixed: set[int] = field(default_factory=set)  # for another event's player
    wanted: set[int] = field(default_factory=set)  # by another event, just before or later on

    def numbers(
        self, tables: Sequence[int], first: int, elsewhere: Collection[int], highest: int
    ) -> Iterator[int]:
        """Yield the numbers that the event may use, the best first, without end.

        After the room's `tables` come spare numbers, which no room has (`elsewhere`).
        """
        own, top = set(self.own), max(tables)
        inside = sorted(
            tables, key=lambda n: (n in self.wanted and n not in own, n < first, n not in own, n)
        )
        real = {*tables, *elsewhere}
        spare = chain(range(top + 1, highest + 1), range(1, top), count(highest + 1))
        for number in chain(inside, (n for n in spare if n not in real)):
            if number not in self.held and number not in self.fixed:
                yield number


def share_of(event: Tenant, others: Iterable[Tenant], now: datetime) -> Share:
    share, period, later = Share(event.kept), event.next_round(now), event.periods(now)
    for other in others:
        theirs = other.periods(now)
        # A table that both had goes to whoever had it last.
        kept = [table for table, match in other.kept.items() if match > event.kept.get(table, 0)]
        if any(map(period.overlaps, theirs)):
            share.playing |= dict.fromkeys(other.playing, other.name)
            share.held |= dict.fromkeys([*kept, *other.playing], other.name)
            share.fixed.update(other.fixed)
        elif any(_may_meet(period, later, one, now) for one in theirs):
            share.wanted.update(kept, other.playing, other.fixed)
    return share


def _may_meet(period: Period, later: Sequence[Period], other: Period, now: datetime) -> bool:
    one_is_on = min(period.start, other.start) <= now
    return (one_is_on and period.overlaps(other, CHANGEOVER)) or any(map(other.overlaps, later))
