"""Helpers for SQLite files: the laptop's database, and backups."""

import os
import sqlite3
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

from flockmaster import write_ahead_log
from flockmaster.processes import child_processes

PAGES_PER_FLUSH = 1024


def live_file() -> Path | None:
    """Return the path of the site's database, or None on PostgreSQL."""
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def embedded_files() -> list[Path]:
    """Return the paths of the cache and the broker, unless Redis takes their place."""
    if settings.REDIS_URL:
        return []
    cache = settings.CACHES["default"].get("LOCATION")
    return [
        Path(path) for path in (cache, settings.CELERY_BROKER_TRANSPORT_OPTIONS["path"]) if path
    ]


def is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def replace_contents(source: Path, target: Path) -> None:
    """Copy one database over another in one transaction. The target may be in use."""
    with (
        closing(sqlite3.connect(source, timeout=20)) as reader,
        closing(sqlite3.connect(target, timeout=20)) as writer,
    ):
        writer.executescript(write_ahead_log.PRAGMAS)
        reader.backup(writer)


def reading(path: Path) -> sqlite3.Connection:
    """Return a connection, for any thread, that keeps seeing the database as it is now."""
    reader = sqlite3.connect(path, timeout=20, isolation_level=None, check_same_thread=False)
    try:
        reader.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
    except sqlite3.Error:
        reader.close()
        raise
    return reader


def write_copy(reader: sqlite3.Connection, target: Path) -> None:
    """Fill an empty file with a database that needs no write-ahead log beside it."""
    with target.open("r+b") as file, closing(sqlite3.connect(target)) as writer:
        # Flushed in steps, since a save's own flush may have to wait for all that is unwritten.
        reader.backup(writer, pages=PAGES_PER_FLUSH, progress=lambda *_: os.fsync(file.fileno()))
        writer.execute("PRAGMA journal_mode=DELETE")


def is_intact(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path, timeout=20)) as database:
            return database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    except sqlite3.OperationalError:  # such as a lock, which does not mean that it is damaged
        raise
    except sqlite3.DatabaseError:
        return False


@contextmanager
def scratch() -> Iterator[Path]:
    """Yield a database path in a temporary data folder, which is removed afterwards."""
    with tempfile.TemporaryDirectory(prefix="scratch-", dir=settings.DATA_DIR) as folder:
        yield Path(folder) / settings.DATABASE_FILE


def migrate(scratch_file: Path) -> None:
    """Migrate it in another process, so that a migration cannot touch the live database."""
    env = {"FLOCKMASTER_DATA": str(scratch_file.parent), "DATABASE_URL": "", "REDIS_URL": ""}
    process = child_processes.start(
        ["migrate", "-v0", "--skip-checks"], env, stderr=subprocess.PIPE
    )
    _, errors = process.communicate()
    if process.returncode:
        raise CommandError(f"The copy could not be migrated. {errors.decode(errors='replace')}")


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """The file as a second Django database."""
    entry = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    database = connections["copy"] = ConnectionHandler({"default": {}, "copy": entry})["copy"]
    try:
        yield database
    finally:
        database.close()
        del connections["copy"]
