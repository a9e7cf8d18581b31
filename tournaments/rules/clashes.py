"""Finds events whose sessions overlap, so that nobody can play in both."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime


def clashing_events(
    sessions: Iterable[tuple[datetime, datetime, int]],
) -> dict[int, dict[int, datetime]]:
    """Given (start, end, event) sessions, return when each event first overlaps each other one.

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
