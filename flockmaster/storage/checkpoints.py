"""Chooses the one process that checkpoints the laptop's SQLite files, and runs its checkpointers.

Every process that opens the database is a candidate, and the one that holds a file lock does the
work. That is `serve`, which starts first. Without it, it is a web process, a worker or a command.
"""

import atexit
import logging
import sqlite3
import threading
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files import locks
from django.db import DEFAULT_DB_ALIAS

from flockmaster import write_ahead_log
from flockmaster.storage import files

logger = logging.getLogger(__name__)

CHECK_SECONDS = 0.25
RETRY_SECONDS = 2

_started = threading.Lock()  # taken once, and never released


def on_connection(connection: Any, **kwargs: Any) -> None:
    durable = dict.fromkeys(files.embedded_files(), False)
    if connection.vendor == "sqlite":
        if connection.is_in_memory_db():
            return
        connection.connection.executescript(write_ahead_log.PRAGMAS)
        durable[Path(connection.settings_dict["NAME"])] = True
    if connection.alias == DEFAULT_DB_ALIAS and durable and _started.acquire(blocking=False):
        # Stopped at exit, so that the last connection closes and leaves no log behind.
        atexit.register(Candidate(settings.DATA_DIR / "checkpoints.lock", durable).stop)


class Candidate:
    """Once it has the lock, checkpoints the files, each of which is `durable` or not."""

    def __init__(self, lock: Path, durable: dict[Path, bool]) -> None:
        self.stopping = threading.Event()
        self.thread = threading.Thread(target=self._run, args=[lock, durable], daemon=True)
        self.thread.start()

    def stop(self) -> None:
        self.stopping.set()
        self.thread.join()

    def _run(self, lock: Path, durable: dict[Path, bool]) -> None:
        while not self.stopping.is_set():
            try:
                with lock.open("a") as file:
                    if locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
                        self._look_after_all(durable)
            except OSError:  # the lock only saves work: several checkpointers are safe too
                self._look_after_all(durable)
            self.stopping.wait(RETRY_SECONDS)

    def _look_after_all(self, durable: dict[Path, bool]) -> None:
        threads = [
            threading.Thread(target=self._look_after, args=item, daemon=True)
            for item in durable.items()
        ]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()

    def _look_after(self, path: Path, durable: bool) -> None:
        failing = False
        while not self.stopping.wait(RETRY_SECONDS if failing else CHECK_SECONDS):
            if not Path(f"{path}-wal").exists():  # nobody has it open
                continue
            try:
                with closing(write_ahead_log.Checkpointer(path, durable=durable)) as checkpointer:
                    while not self.stopping.wait(CHECK_SECONDS):
                        checkpointer.check()
                        failing = False
            except (OSError, sqlite3.Error):
                if not failing:
                    logger.exception(
                        "A checkpoint of %s failed, and will be tried again", path.name
                    )
                failing = True
