"""Helpers for SQLite files: the laptop's database, and backups."""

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

from flockmaster.processes import child_processes


def live_file() -> Path | None:
    """Return the path of the site's database, or None on PostgreSQL."""
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def copy(source: Path, target: Path, *, standalone: bool) -> None:
    """Copy one database over another in one transaction. Both may be in use."""
    with (
        closing(sqlite3.connect(source, timeout=20)) as reader,
        closing(sqlite3.connect(target, timeout=20)) as writer,
    ):
        reader.backup(writer)
        if standalone:  # one file, with no write-ahead log beside it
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
