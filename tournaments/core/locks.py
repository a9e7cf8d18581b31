"""The locks that changes take.

SQLite allows one writer at a time, so there a transaction is the only lock. On PostgreSQL a change
holds either its organiser's lock alone, or a share of that lock and then one event's lock. Asking
for more later could deadlock, so it raises `RuntimeError`, on both databases.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.conf import settings
from django.db import OperationalError, connection, transaction

from tournaments.models import Event, Olympiad

TURN_SECONDS = 0.15  # how long other work may keep saves waiting at a time
LOCK_NOT_AVAILABLE = "55P03"
LEDGERS = 2**62  # with an olympiad's id added, the lock of an event that cannot exist

# The organiser's id, and the event's unless the organiser's lock is held alone.
_held: ContextVar[tuple[int, int | None] | None] = ContextVar("held", default=None)


@contextmanager
def organiser_lock(olympiad: Olympiad) -> Iterator[None]:
    """Open a transaction that blocks other changes to all of this organiser's olympiads."""
    check_not_confined()
    with _holding(olympiad.organiser_id, None):
        yield


@contextmanager
def event_lock(event: Event) -> Iterator[None]:
    """Open a transaction that may change only this event, and read what events share."""
    with _holding(event.olympiad.organiser_id, event.pk):
        yield


@contextmanager
def ledger_lock(olympiad: Olympiad) -> Iterator[None]:
    """Open a transaction that may change only people's accounts. It holds up no event."""
    with _holding(olympiad.organiser_id, LEDGERS + olympiad.pk):
        yield


def lock_table_numbers(olympiad_id: int) -> None:
    """Until this change ends, no other event of the olympiad can choose tables in a room.

    It cannot deadlock, because it is taken after the other locks and each olympiad has only one.
    """
    if not _held.get():
        raise RuntimeError("Table numbers are chosen inside a change.")
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:  # a pair of keys never equals a single key
            cursor.execute("SELECT pg_advisory_xact_lock(1, %s::int)", [olympiad_id % 2**31])


def check_not_confined() -> None:
    """Call this before changing what events share, such as people."""
    if (held := _held.get()) and held[1]:
        raise RuntimeError("This change holds one event's lock. Begin it with `beyond_event=True`.")


@contextmanager
def _holding(organiser: int, event: int | None) -> Iterator[None]:
    held = _held.get()
    if held not in (None, (organiser, None), (organiser, event)):
        raise RuntimeError("A change that holds one lock cannot take another.")
    with transaction.atomic():
        if not held and connection.vendor == "postgresql":
            if event:
                _lock_event(organiser, event)
            else:
                _lock_organiser(organiser)
        before = _held.set(held or (organiser, event))
        try:
            yield
        finally:
            _held.reset(before)


def _lock_event(organiser: int, event: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock_shared(%s)", [organiser])
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [-event])


def _lock_organiser(organiser: int) -> None:
    # Every event's changes queue behind this one while it waits, so it keeps leaving the queue.
    deadline = time.monotonic() + settings.LOCK_WAIT_SECONDS
    while True:
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute(f"SET LOCAL lock_timeout = {TURN_SECONDS * 1000:.0f}")
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [organiser])
                cursor.execute("SET LOCAL lock_timeout TO DEFAULT")
            return
        except OperationalError as error:
            timed_out = getattr(error.__cause__, "sqlstate", None) == LOCK_NOT_AVAILABLE
            if not timed_out or time.monotonic() > deadline:
                raise
