"""Checkpoints a SQLite file that several processes write, without ever running beside a write.

In SQLite up to 3.51.2, a write that restarts the write-ahead log just as a checkpoint begins can
be lost, and corrupt the file (https://sqlite.org/wal.html#walresetbug). Automatic checkpoints can
meet that race. So can the modes FULL, RESTART and TRUNCATE, which carry on without the write lock
if they cannot get it. The checkpoint on closing the last connection cannot: it locks the file.
"""

import sqlite3
import time
from pathlib import Path

LOG_BYTES = 4 * 2**20
# For every connection. With the size limit, a larger log is one that needs a checkpoint.
PRAGMAS = f"PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={LOG_BYTES};"

IDLE_SECONDS = 1
LONGEST_DELAY = 10  # seconds, for changes that never pause
SHORTEST_WAIT, LONGEST_WAIT = 0.005, 0.16  # seconds for which writers are kept waiting for readers


class Checkpointer:
    """Call `check` a few times a second. A `durable` file is also checkpointed when idle."""

    def __init__(self, path: Path, *, durable: bool) -> None:
        self.log = Path(f"{path}-wal")
        self.durable = durable
        # A connection cannot checkpoint inside a transaction, so another one holds the lock.
        self.locker = sqlite3.connect(path, timeout=1, isolation_level=None)
        self.copier = sqlite3.connect(path, timeout=1, isolation_level=None)
        try:
            for connection in (self.locker, self.copier):  # either may be the last to close
                connection.executescript(f"{PRAGMAS} PRAGMA fullfsync={int(durable)};")
                connection.execute(f"PRAGMA synchronous={'FULL' if durable else 'NORMAL'}")
        except sqlite3.Error:
            self.close()
            raise
        self.version: int | None = None
        self.last_change = 0.0
        self.behind_since: float | None = None
        self.header = b""  # of the log, which changes when the log restarts
        self.copied: int | None = None  # pages of this log, at its last checkpoint
        self.wait = SHORTEST_WAIT

    def close(self) -> None:
        self.locker.close()
        self.copier.close()

    def check(self) -> None:
        now = time.monotonic()
        (version,) = self.copier.execute("PRAGMA data_version").fetchone()
        if version != self.version:
            self.version, self.last_change = version, now
            self.behind_since = self.behind_since or now
        if self.behind_since is None:
            return
        long = self.log.exists() and self.log.stat().st_size > LOG_BYTES
        due = now - self.last_change >= IDLE_SECONDS or now - self.behind_since >= LONGEST_DELAY
        if (long or (due and self.durable)) and self.checkpoint(restart=long):
            self.behind_since = None

    def checkpoint(self, *, restart: bool = False) -> bool:
        """Copy the log into the file, and return whether all of it was copied.

        With `restart`, also wait briefly for readers, so that the next write starts the log again.
        """
        try:
            self.locker.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                return False
            raise
        try:
            self._notice_restart()
            logged, copied = self._copy()
            stuck = self.copied == copied < logged  # behind a long read, such as a backup
            if restart and not stuck:
                logged, copied = self._wait_for_readers(logged, copied)
            self.copied = copied
            return logged == copied
        finally:
            self.locker.rollback()

    def _notice_restart(self) -> None:
        with self.log.open("rb") as log:
            header = log.read(32)
        if header != self.header:
            self.header, self.copied, self.wait = header, None, SHORTEST_WAIT

    def _copy(self) -> tuple[int, int]:
        """Return how many pages the log has, and how many of them are now in the file."""
        busy, logged, copied = self.copier.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        return (1, 0) if busy else (logged, copied)  # busy: another program is checkpointing

    def _wait_for_readers(self, logged: int, copied: int) -> tuple[int, int]:
        """The wait doubles for as long as readers keep the log from restarting."""
        if copied < logged:  # readers that began before the last write
            time.sleep(self.wait)
            logged, copied = self._copy()
        if copied == logged:  # readers that began before it was all copied; later ones ignore it
            time.sleep(self.wait)
        self.wait = min(2 * self.wait, LONGEST_WAIT)
        return logged, copied
