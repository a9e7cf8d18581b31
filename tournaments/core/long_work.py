"""Ways for long work to read and write without holding up a save."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import islice
from typing import TypeVar

from django.db import connection, transaction

from tournaments.core.locks import TURN_SECONDS

T = TypeVar("T")
Progress = Callable[[float], None]  # is told the share of the work that is done, from 0 to 1

PAUSE_SECONDS = 0.12  # a writer that waits for SQLite tries again at least every 0.1 s
PACED_SECONDS = 0.4
UNLOCKED_PLANS = 3  # after so many are outdated by other changes, the next is made under the lock


def unwatched(share: float) -> None:
    """The `Progress` of work that has no progress bar."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """Return the `Progress` of a step that fills the bar from `start` to `end`."""
    return lambda share: progress(start + share * (end - start))


def counted(items: Sequence[T], progress: Progress) -> Iterator[T]:
    for done, item in enumerate(items):
        progress(done / len(items))
        yield item


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


@contextmanager
def consistent_reads() -> Iterator[None]:
    """Read the database as it was at one moment, without blocking changes. Write nothing inside."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        connection.cursor().execute("BEGIN DEFERRED")  # `atomic` would take the write lock
        try:
            yield
        finally:
            connection.rollback()


@contextmanager
def planned_then_locked(
    plan: Callable[[], T], version: Callable[[], object], lock: Callable[[], AbstractContextManager]
) -> Iterator[T]:
    """Make a slow plan without the lock, and yield it inside the lock if it is still current.

    `plan` writes nothing. `version` returns a value that changes with anything that `plan` reads.
    """
    for _attempt in range(UNLOCKED_PLANS):
        with consistent_reads():
            planned, seen = plan(), version()
        with lock():
            if version() == seen:
                yield planned
                return
    with lock():
        yield plan()


def paced(items: Iterable[T]) -> Iterator[T]:
    """Yield the items of a loop of short transactions, with pauses in which others can write."""
    resumed = time.monotonic()
    for item in items:
        if time.monotonic() - resumed > PACED_SECONDS:
            _pause()
            resumed = time.monotonic()
        yield item


def in_turns(steps: Iterator[object], lock: Callable[[], AbstractContextManager]) -> None:
    """Run a generator that writes, in short transactions. It yields wherever one may end."""
    while True:
        with lock():
            until = time.monotonic() + TURN_SECONDS
            more = any(time.monotonic() > until for _step in steps)
        if not more:
            return
        _pause()


def _pause() -> None:
    # SQLite has no queue of writers, so without a pause the next transaction would always win.
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(PAUSE_SECONDS)
