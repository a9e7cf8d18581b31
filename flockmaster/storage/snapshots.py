"""Automatic backups. The latest few of each kind are kept."""

import logging
import shutil
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection

from flockmaster.storage import backups, files, schema

logger = logging.getLogger(__name__)

KEPT = {"round": 20, "migration": 5, "restore": 5}
ROOM_FOR_RESULTS = 50 * 2**20  # bytes of the disk that a snapshot before a round leaves free


def new_path(kind: str) -> Path:
    folder = settings.DATA_DIR / "snapshots"
    folder.mkdir(exist_ok=True)
    return folder / f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}-before-{kind}.sqlite3"


def take(kind: str) -> Path:
    path = new_path(kind)
    backups.write(path)
    # The new one is excluded by name, since it may not sort last if the clock was put back.
    earlier = sorted(set(path.parent.glob(f"*-before-{kind}.sqlite3")) - {path}, reverse=True)
    for old in earlier[KEPT[kind] - 1 :]:
        old.unlink(missing_ok=True)
    return path


def _laptop_file() -> Path | None:
    live = files.live_file()
    return live if live and live.is_file() else None


def before_round(**kwargs: Any) -> None:
    try:
        if not (live := _laptop_file()):
            return
        if shutil.disk_usage(settings.DATA_DIR).free - live.stat().st_size < ROOM_FOR_RESULTS:
            logger.warning("The disk is nearly full, so no snapshot was taken before this round.")
        else:
            take("round")
    except Exception:  # the players are waiting: seat them all the same
        logger.exception("No snapshot was taken before this round")


def before_migration(plan: list[Any] | None = None, **kwargs: Any) -> None:
    if plan and _laptop_file() and schema.is_ours(connection):
        take("migration")
