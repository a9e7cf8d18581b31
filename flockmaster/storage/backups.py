"""A backup is a consistent copy in a SQLite file, whichever database the site runs on."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from flockmaster.storage import files, rows, schema
from tournaments.core.commands import command_line
from tournaments.core.long_work import consistent_reads

ROOM_FOR_RESULTS = 50 * 2**20  # bytes


def back_up(target: Path) -> None:
    live = files.live_file()
    if not schema.is_ours(connection):
        raise CommandError(f"There is no data to back up in {live or 'this database'}.")
    if target.exists():
        if live and target.samefile(live):
            raise CommandError(f"{target} is the site's own database. Choose another name.")
        if not target.is_file() or (target.stat().st_size and not files.is_sqlite(target)):
            raise CommandError(f"{target} exists and is not a backup. Choose another name.")
    try:
        write(target)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise CommandError(f"{target} could not be written: {reason}.", returncode=2) from error


def write(target: Path) -> None:
    if live := files.live_file():
        write_from(files.reading(live), target)
    else:
        with files.scratch() as scratch:
            _convert(scratch)
            write_from(files.reading(scratch), target)


def write_from(reader: sqlite3.Connection, target: Path) -> None:
    """Write what the reader sees, atomically and for its owner's eyes only. Closes the reader."""
    with closing(reader):
        handle, name = tempfile.mkstemp(".part", dir=target.parent)
        os.close(handle)
        part = Path(name)
        try:
            files.write_copy(reader, part)
            part.replace(target)
        finally:
            part.unlink(missing_ok=True)


def has_room(live: Path) -> bool:
    """Whether a copy in the data folder would leave enough of the disk for results."""
    return shutil.disk_usage(settings.DATA_DIR).free - live.stat().st_size >= ROOM_FOR_RESULTS


def _convert(scratch: Path) -> None:
    if schema.is_behind(connection):
        raise CommandError(
            "This database belongs to an older version of Flockmaster. Back it up with that "
            f"version, or run `{command_line('migrate')}` first."
        )
    files.migrate(scratch)
    with files.opened(scratch) as copy, consistent_reads():
        rows.replace_all(connection, copy)
