"""Checks a copy of a backup, then replaces the live data with it in one transaction."""

import shutil
from pathlib import Path

from django.core.management import CommandError
from django.db import connection

from flockmaster.storage import files, rows, schema, snapshots
from tournaments.core.cache import clear_all


def restore(backup: Path) -> Path | None:
    """Returns the snapshot of what was replaced, if there was anything."""
    with files.scratch() as copy:
        _prepare(backup, copy)
        live = files.live_file()
        kept = _into_sqlite(copy, live) if live else _into_postgres(copy)
    clear_all()  # which also prompts the workers to send the restored pending checks
    return kept


def _prepare(backup: Path, copy: Path) -> None:
    def unusable(why: str) -> CommandError:
        return CommandError(f"{backup} {why}. Nothing was changed.", returncode=2)

    if not backup.is_file():
        raise unusable("is not a file" if backup.exists() else "does not exist")
    if not files.is_sqlite(backup):
        raise unusable("is not a Flockmaster backup")
    shutil.copyfile(backup, copy)
    # A database copied from a data folder may have its latest results in the write-ahead log.
    if (log := Path(f"{backup}-wal")).exists():
        shutil.copyfile(log, f"{copy}-wal")
    if not files.is_intact(copy):
        raise unusable("is damaged or incomplete")
    with files.opened(copy) as database:
        if not schema.is_ours(database):
            raise unusable("is not a Flockmaster backup")
        behind = schema.is_behind(database)
    if behind:
        files.migrate(copy)


def _into_sqlite(copy: Path, live: Path) -> Path | None:
    kept = None
    if not files.is_intact(live):
        kept = snapshots.new_path("restore").with_suffix(".damaged")
        for suffix in ("", "-wal", "-shm"):
            if (piece := Path(f"{live}{suffix}")).exists():
                shutil.move(piece, f"{kept}{suffix}")
    elif schema.is_ours(connection):
        kept = snapshots.take("restore")
    files.replace_contents(copy, live)
    return kept


def _into_postgres(copy: Path) -> Path | None:
    had_data = schema.is_ours(connection)
    schema.bring_up_to_date()
    kept = snapshots.take("restore") if had_data else None
    with files.opened(copy) as database:
        rows.replace_all(database, connection)
    return kept
