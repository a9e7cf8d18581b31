"""Which events cannot both be played, because their sessions overlap."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime


def clashing_events(
    sessions: Iterable[tuple[datetime, datetime, int]],
) -> dict[int, dict[int, datetime]]:
    """From each session's start, end and event: for each event, when it first overlaps another.

    A session may start at the moment that another ends.
    """
    clashes: defaultdict[int, dict[int, datetime]] = defaultdict(dict)
    running: dict[int, datetime] = {}
    for start, end, event in sorted(sessions):
        running = {other: until for other, until in running.items() if until > start}
        for other in running.keys() - {event}:
            clashes[event].setdefault(other, start)
            clashes[other].setdefault(event, start)
        running[event] = max(end, running.get(event, end))
    return dict(clashes)
