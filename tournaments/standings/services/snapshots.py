"""Keep the public standings of a large event nearly current, without ranking in the web process.

A request that finds its snapshot outdated asks a worker for a new one, and is shown the old one
meanwhile, unless that is more than `LAG` seconds old.
"""

import time

from tournaments.core.cache import (
    UNFILTERED,
    Key,
    LRUCache,
    TemporaryValues,
    cache_key,
    computing,
    publish,
    published,
    worker_heartbeats,
)
from tournaments.core.queues import enqueue
from tournaments.models import Event
from tournaments.standings.queries.snapshots import StandingsSnapshot, take_snapshot
from tournaments.standings.queries.standings import compute_standings, standings_of

TASK = "tournaments.rank"
LAG = 1.85  # seconds, which leaves time to render and send the page within two
DUE = 1.45  # the age of a snapshot at which the next should be ready
WORKER_WAIT = 4  # seconds, after which a request does the work itself

_snapshots: LRUCache[StandingsSnapshot] = LRUCache(32)
_requested = TemporaryValues("snapshot-requested", 2 * WORKER_WAIT)  # by event
_published_at = TemporaryValues("snapshot-published-at", 600)  # by event
_worker_wanted = TemporaryValues("snapshot-worker-wanted", WORKER_WAIT)


def snapshot_for(event: Event, read_at: float) -> StandingsSnapshot | None:
    """Return a current snapshot or, in a large event, one at most `LAG` older than `read_at`."""
    key = _key(event)

    def recent_enough() -> StandingsSnapshot | None:
        snapshot = _snapshots.get(key) or _newest(event, key)
        # A change to the olympiad, such as to what is private, must show at once.
        if snapshot is None or snapshot.event.olympiad.token != event.olympiad.token:
            return None
        if snapshot.event.token == event.token:
            snapshot.true_at = max(snapshot.true_at, read_at)
            return snapshot
        if snapshot.large and abs(read_at - snapshot.true_at) > DUE - snapshot.took:
            _request_next(event.pk)
        oldest = read_at - (LAG if snapshot.large else 0)
        # A snapshot dated in the future was taken before the system clock was set back.
        return snapshot if oldest < snapshot.true_at <= time.time() else None

    if found := recent_enough():
        return found
    give_up = time.monotonic() + WORKER_WAIT
    while _worker_is_computing(event.pk) and time.monotonic() < give_up:
        time.sleep(0.01)
        if found := recent_enough():
            return found
    with computing(key.subject):
        if found := recent_enough():
            return found
        found = take_snapshot(event.pk, standings_of)
        return found and _snapshots.set(_key(found.event), found)


def worker_wanted() -> bool:
    return _worker_wanted.get(default=False)


def publish_snapshot(event: int) -> None:
    """The worker's task: compute a snapshot and share it with the web processes."""
    # If several messages were queued, only the first has work to do.
    if _requested.get(event) and (snapshot := take_snapshot(event, compute_standings)):
        publish(_key(snapshot.event), snapshot)
        _published_at.set(event, snapshot.true_at)
    _requested.delete(event)


def _key(event: Event) -> Key:
    return cache_key("standings-snapshot", UNFILTERED, event, event.olympiad, worded=False)


def _newest(event: Event, key: Key) -> StandingsSnapshot | None:
    """This process's snapshot, unless a worker has published a later one."""
    with computing(f"fetching:{key.subject}"):
        own = _snapshots.get(key, any_version=True)
        later = _published_at.get(event.pk, 0) > (own.true_at if own else 0) and published(key)
        return _snapshots.set(_key(later.event), later) if later else own


def _request_next(event: int) -> None:
    # Looking first is cheaper, since a claim writes to the laptop's cache file.
    if not _requested.get(event) and _requested.claim(event):
        _worker_wanted.set()
        enqueue(TASK, event)


def _worker_is_computing(event: int) -> bool:
    return bool(_requested.get(event) and worker_heartbeats.get("standings"))
