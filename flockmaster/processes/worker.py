"""A Celery worker, with a pulse for /healthz and, if it takes checks, the sweep."""

import logging
import os
import socket
import sys
import threading
import time
from collections.abc import Callable

import psutil
from celery.signals import task_prerun
from celery.worker import state
from django.db import close_old_connections

from flockmaster import health
from flockmaster.celery import app
from flockmaster.processes import child_processes
from tournaments.core.cache import HEARTBEAT_SECONDS, TemporaryValues
from tournaments.core.queues import queue_length
from tournaments.playing.services import analyses
from tournaments.results.services import checks
from tournaments.standings.services import snapshots
from tournaments.tasks import sweep

logger = logging.getLogger(__name__)

TASKS = {"checks": checks.TASK, "analysis": analyses.TASK, "standings": snapshots.TASK}
SWEEP_SECONDS = 2
IDLE_SECONDS = 120
HEARING_SECONDS = 10
LONGEST_CHECK = 60  # seconds; a sound one takes milliseconds, or waits for a lock


def run(queues: list[str]) -> None:
    def stop() -> None:
        state.should_stop = 0  # Celery's warm shutdown, with this exit code

    def ready(consumer: object) -> None:
        _every(HEARTBEAT_SECONDS, lambda: health.record_heartbeat(queues))
        _every(HEARING_SECONDS, Hearing(TASKS[queues[0]]))
        if "checks" in queues:
            _every(SWEEP_SECONDS, Sweeper())
            _every(1, Watchdog())
        elif child_processes.is_supervised():
            _every(IDLE_SECONDS, Retirement())

    task_prerun.connect(_mend_connections)
    child_processes.on_stop_signal(stop)
    child_processes.follow_parent()
    if queues == ["analysis"]:
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS if sys.platform == "win32" else 10)
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # Django's checks would load every page's code
    app.WorkController(
        hostname=f"{'+'.join(queues)}-{os.getpid()}@{socket.gethostname()}",
        queues=queues,
        pool="solo",
        concurrency=1,
        ready_callback=ready,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    ).start()


def _mend_connections(**signal: object) -> None:
    close_old_connections()


class Sweeper:
    """Sends overdue work again, and all pending work whenever the broker may have lost it."""

    # The cache and the broker are one Redis, so they vanish together.
    broker_intact = TemporaryValues("broker-intact", None)
    turn = TemporaryValues("sweeping", SWEEP_SECONDS - 1)

    def __init__(self) -> None:
        self.new = True
        self.lost = False

    def __call__(self) -> None:
        close_old_connections()
        intact = self.broker_intact.get()
        self.broker_intact.set()
        if not intact:
            self.lost = True
        if self.lost and self.broker_intact.get():
            sweep(everything=True)
            self.new = self.lost = False
        elif self.new:  # the worker before it took checks with it, but no analysis
            checks.sweep(everything=True)
            self.new = False
        elif self.turn.claim():  # one worker's turn at a time
            sweep()


class Watchdog:
    """Ends a worker that is stuck in a check, which then counts as one failed attempt.

    It counts its own calls, so that a laptop's sleep is not taken for time spent on the check.
    """

    def __init__(self) -> None:
        self.seconds: dict[str, int] = {}

    def __call__(self) -> None:
        running = [task.id for task in list(state.active_requests) if task.name == checks.TASK]
        self.seconds = {task: self.seconds.get(task, 0) + 1 for task in running}
        if max(self.seconds.values(), default=0) > LONGEST_CHECK:
            logger.error("A check has run for %d s. Stopping its worker.", LONGEST_CHECK)
            os._exit(1)


class Hearing:
    """Ends a worker that sits idle while messages wait: it has lost the broker unawares."""

    MOST_MISSES = 4

    def __init__(self, task: str) -> None:
        self.task = task
        self.done = self.misses = 0

    def __call__(self) -> None:
        before, self.done = self.done, state.all_total_count[0]
        idle = before == self.done and not state.active_requests
        self.misses = self.misses + 1 if idle and queue_length(self.task) else 0
        if self.misses >= self.MOST_MISSES:
            logger.error("A worker no longer takes the work that waits. Stopping it.")
            os._exit(1)


class Retirement:
    """Ends a worker that has worked and then sat idle, which gives its memory back."""

    def __init__(self) -> None:
        self.done = 0

    def __call__(self) -> None:
        before, self.done = self.done, state.all_total_count[0]
        if before and before == self.done and not state.reserved_requests:
            state.should_stop = 0


def _every(seconds: float, chore: Callable[[], None]) -> None:
    def repeat() -> None:
        failing = False
        while True:
            try:
                chore()
                failing = False
            except Exception:
                if not failing:
                    logger.exception("A worker's routine failed, and will be tried again")
                failing = True
            time.sleep(seconds)

    threading.Thread(target=repeat, daemon=True).start()
