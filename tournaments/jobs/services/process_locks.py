"""Locks that last beyond a transaction, and end when the process that holds one dies.

So if such a lock is free, the work that it guards is not under way. A time limit could not tell
that from a laptop's sleep or a slow step.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum

from django.conf import settings
from django.core.files import locks
from django.db import Error, connection


class Work(IntEnum):
    JOBS = 1
    HIDDEN_OLYMPIADS = 2
    PUBLISHING = 3  # to one destination, whose number is given in place of a user's


@contextmanager
def process_lock(work: Work, user: int, wait: float = 0) -> Iterator[bool]:
    """Try for `wait` seconds to lock this work of one user, and yield whether that succeeded."""
    lock = _in_postgres if connection.vendor == "postgresql" else _on_a_file
    deadline = time.monotonic() + wait
    with lock(work, user) as attempt:
        while not (held := attempt()) and time.monotonic() < deadline:
            time.sleep(0.05)
        yield held


def is_under_way(work: Work, user: int) -> bool:
    with process_lock(work, user) as free:
        return not free


@contextmanager
def _on_a_file(work: Work, user: int) -> Iterator[Callable[[], bool]]:
    folder = settings.DATA_DIR / "locks"
    folder.mkdir(exist_ok=True)
    with (folder / f"{work.name.lower()}-{user}").open("a") as file:  # closing it unlocks it
        yield lambda: locks.lock(file, locks.LOCK_EX | locks.LOCK_NB)


@contextmanager
def _in_postgres(work: Work, user: int) -> Iterator[Callable[[], bool]]:
    held = False

    def call(function: str) -> bool:
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s::int, %s::int)", [work.value, user % 2**31])
            return cursor.fetchone()[0]

    def attempt() -> bool:
        nonlocal held
        held = call("pg_try_advisory_lock")
        return held

    try:
        yield attempt
    finally:
        if held:
            with suppress(Error):  # a lost connection has lost its locks
                call("pg_advisory_unlock")
