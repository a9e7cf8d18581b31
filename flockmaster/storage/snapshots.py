"""Automatic backups. The latest few of each kind are kept, within a budget of disk."""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.core.files import locks
from django.db import connection

from flockmaster.storage import backups, files, schema

logger = logging.getLogger(__name__)


class Budget(NamedTuple):
    files: int
    bytes: int


# Each kind has its own, so that trying one restore does not delete the snapshots left to try.
BUDGETS = {
    "round": Budget(20, 400 * 10**6),
    "migration": Budget(5, 200 * 10**6),
    "restore": Budget(5, 400 * 10**6),
}
ROUND_WAIT_SECONDS = 0.25  # after this, the round is seated while its snapshot is still written


def new_path(kind: str) -> Path:
    folder = settings.DATA_DIR / "snapshots"
    folder.mkdir(exist_ok=True)
    return folder / f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}-before-{kind}.sqlite3"


def take(kind: str) -> Path:
    with _turn(wait=True):
        path = new_path(kind)
        backups.write(path)
        _delete_old(path, kind)
    return path


@contextmanager
def _turn(*, wait: bool) -> Iterator[bool]:
    """Yield whether it is the caller's turn: one snapshot is written at a time."""
    with (settings.DATA_DIR / "snapshots.lock").open("a") as lock:
        yield locks.lock(lock, locks.LOCK_EX if wait else locks.LOCK_EX | locks.LOCK_NB)


def _delete_old(new: Path, kind: str) -> None:
    """The new one stays, even if it is over the budget by itself."""
    unwanted = list(new.parent.glob("*.part*"))  # from a process that was killed while writing
    budget, used = BUDGETS[kind], new.stat().st_size
    # The new one is excluded by name, since it may not sort last if the clock was put back.
    earlier = sorted(set(new.parent.glob(f"*-before-{kind}.sqlite3")) - {new}, reverse=True)
    for count, old in enumerate(earlier, 2):
        used += old.stat().st_size
        if count > budget.files or used > budget.bytes:
            unwanted.append(old)
    for path in unwanted:
        with suppress(FileNotFoundError, PermissionError):  # Windows keeps a file that is open
            path.unlink()


def _laptop_file() -> Path | None:
    live = files.live_file()
    return live if live and live.is_file() else None


@contextmanager
def _failure_logged() -> Iterator[None]:
    try:
        yield
    except Exception:  # the players are waiting: seat them all the same
        logger.exception("No snapshot was taken before this round")


def before_round(**kwargs: Any) -> None:
    """Rounds that are seated while a snapshot is being written share that snapshot."""
    if not (live := _laptop_file()):
        return
    with _failure_logged(), ExitStack() as turn:
        if not backups.has_room(live):
            logger.warning("The disk is nearly full, so no snapshot was taken before this round.")
        elif turn.enter_context(_turn(wait=False)):
            arguments = (new_path("round"), files.reading(live), turn.pop_all())
            writing = threading.Thread(target=_write_for_round, args=arguments, daemon=False)
            writing.start()
            if not connection.in_atomic_block:  # where waiting would hold up every save
                writing.join(ROUND_WAIT_SECONDS)


def _write_for_round(path: Path, reader: sqlite3.Connection, turn: ExitStack) -> None:
    with _failure_logged(), turn:
        backups.write_from(reader, path)
        _delete_old(path, "round")


def before_migration(plan: list[Any] | None = None, **kwargs: Any) -> None:
    if plan and _laptop_file() and schema.is_ours(connection):
        take("migration")
