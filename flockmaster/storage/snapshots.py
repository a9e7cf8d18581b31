"""Backups that Flockmaster takes by itself, of which it keeps the latest few of each kind."""

import logging
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection

from flockmaster.storage import backups, files, schema

logger = logging.getLogger(__name__)

KEPT = {"round": 20, "migration": 5, "restore": 5}


def new_path(kind: str) -> Path:
    folder = settings.DATA_DIR / "snapshots"
    folder.mkdir(exist_ok=True)
    return folder / f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}-before-{kind}.sqlite3"


def take(kind: str) -> Path:
    path = new_path(kind)
    backups.write(path)
    # The new one is spared by name, in case the clock has been put back.
    earlier = sorted(set(path.parent.glob(f"*-before-{kind}.sqlite3")) - {path}, reverse=True)
    for old in earlier[KEPT[kind] - 1 :]:
        old.unlink(missing_ok=True)
    return path


def _on_laptop() -> bool:
    live = files.live_file()
    return live is not None and live.is_file()


def before_round(**kwargs: Any) -> None:
    try:
        if _on_laptop():
            take("round")
    except Exception:  # the players are waiting: seat them all the same
        logger.exception("No snapshot was taken before this round")


def before_migration(plan: list[Any] | None = None, **kwargs: Any) -> None:
    if plan and _on_laptop() and schema.is_ours(connection):
        take("migration")
