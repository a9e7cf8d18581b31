"""Extra processes that share the rendering of many events, such as for a first copy.

They only save time: whatever one of them leaves undone, its parent renders itself.
"""

import json
import os
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from django.conf import settings
from django.db import connection

from tournaments.publishing.inventory import Inventory, Section

MOST = 3
SECTIONS_EACH = 30  # for which a process is worth starting
PROGRAM = "tournaments.publishing.render_process"


def taking(waiting: deque[str]) -> Iterator[str]:
    """Empty a queue that other threads take from too."""
    with suppress(IndexError):
        while True:
            yield waiting.popleft()


@contextmanager
def sharing(
    waiting: deque[str], olympiad: int, inventory: Inventory
) -> Iterator[dict[str, Section]]:
    """Processes take keys from `waiting` during the block, and have filled the dict after it."""
    rendered: dict[str, Section] = {}
    count = min(MOST, _cores() - 1, len(waiting) // SECTIONS_EACH)
    if count < 1 or connection.in_atomic_block:  # whose rows they could not see
        yield rendered
        return
    inventory.save()

    def feed(process: subprocess.Popen) -> None:
        assert process.stdin and process.stdout
        with suppress(OSError, ValueError), process:  # it has died
            for key in taking(waiting):
                print(key, file=process.stdin, flush=True)
                rendered[key] = Section(**json.loads(process.stdout.readline()))

    processes = [_start(olympiad, inventory.folder) for _process in range(count)]
    threads = [threading.Thread(target=feed, args=[process]) for process in processes]
    for thread in threads:
        thread.start()
    try:
        yield rendered
    finally:
        waiting.clear()
        for thread in threads:
            thread.join()


def _cores() -> int:
    usable = getattr(psutil.Process(), "cpu_affinity", None)  # macOS has none
    return len(usable()) if usable else os.cpu_count() or 1


def _start(olympiad: int, folder: Path) -> subprocess.Popen:
    """It ends when its input does, and so when this process dies."""
    return subprocess.Popen(
        [sys.executable, "-m", PROGRAM, str(olympiad), str(folder)],
        cwd=Path(__file__).parents[2],  # so that it runs this very copy of the code
        env={**os.environ, "FLOCKMASTER_DATA": str(settings.DATA_DIR)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # its parent meets the same fault, and reports it
        text=True,
    )
