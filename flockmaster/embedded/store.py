"""Opens the broker's and the cache's SQLite files, whose contents can safely be lost."""

import sqlite3
from contextlib import closing
from pathlib import Path

from flockmaster import write_ahead_log

PRAGMAS = f"{write_ahead_log.PRAGMAS} PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;"


def connect(path: str, schema: str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=0.5, isolation_level=None, check_same_thread=False)
    try:
        connection.executescript(PRAGMAS + schema)
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def discard_if_damaged(path: str) -> None:
    try:
        with closing(connect(path, "")) as connection:
            intact = connection.execute("PRAGMA quick_check").fetchone() == ("ok",)
    except sqlite3.OperationalError:  # busy or out of space, which a new file would not fix
        return
    except sqlite3.DatabaseError:
        intact = False
    if not intact:
        for suffix in ("", "-wal", "-shm"):
            Path(path + suffix).unlink(missing_ok=True)
