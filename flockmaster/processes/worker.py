"""A Celery worker, with a heartbeat for /healthz. A worker for checks also runs the sweep."""

import logging
import os
import socket
import threading
import time
from collections.abc import Callable
from importlib import import_module

from celery.signals import task_prerun
from celery.worker import state
from django.conf import settings
from django.db import close_old_connections

from flockmaster import health
from flockmaster.celery import app
from flockmaster.processes import child_processes
from tournaments.core.cache import HEARTBEAT_SECONDS, TemporaryValues
from tournaments.core.queues import queue_length
from tournaments.jobs.priority import lower_priority
from tournaments.jobs.services import jobs
from tournaments.playing.services import analysis_queue
from tournaments.publishing import services as publishing
from tournaments.results.services import checks
from tournaments.standings.services import snapshots
from tournaments.tasks import sweep

logger = logging.getLogger(__name__)

TASKS = {
    "checks": checks.TASK,
    "analysis": analysis_queue.TASK,
    "standings": snapshots.TASK,
    "jobs": jobs.TASK,
    "publishing": publishing.TASK,
}
SWEEP_SECONDS = 2
IDLE_SECONDS = 120
STALL_SECONDS = 10
LONGEST_CHECK = 60  # seconds; a normal one takes milliseconds, or waits for a lock


def run(queues: list[str]) -> None:
    def stop() -> None:
        state.should_stop = 0  # Celery's warm shutdown, with this exit code

    def ready(consumer: object) -> None:
        _every(HEARTBEAT_SECONDS, lambda: health.record_heartbeat(queues))
        _every(STALL_SECONDS, StallDetector(TASKS[queues[0]]))
        if "checks" in queues:
            _every(SWEEP_SECONDS, Sweeper())
            _every(1, Watchdog())
        elif child_processes.is_supervised():
            _every(IDLE_SECONDS, IdleShutdown())

    task_prerun.connect(close_old_connections)
    child_processes.on_stop_signal(stop)
    child_processes.follow_parent()
    if queues == ["publishing"]:
        import_module(settings.ROOT_URLCONF)  # loads the pages while the priority is normal
        lower_priority(15)
    if queues == ["analysis"]:
        if not child_processes.is_supervised():
            queues = [*queues, "jobs"]  # a server that was set up without a worker for jobs
        lower_priority(10 if "jobs" in queues else 19)  # 19 is below every renderer of pages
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


class Sweeper:
    """Enqueues overdue work again, and all pending work whenever the broker may have lost it."""

    # The cache and the broker share one Redis, so if this value is gone, so are the messages.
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
        elif self.new:  # the previous worker may have died holding checks, but not analyses
            checks.sweep(everything=True)
            self.new = False
        elif self.turn.claim():  # only one worker sweeps at a time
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


class StallDetector:
    """Ends a worker that is idle while messages wait, as it has lost its broker connection."""

    MOST_MISSES = 4

    def __init__(self, task: str) -> None:
        self.task = task
        self.done = self.misses = 0

    def __call__(self) -> None:
        before, self.done = self.done, state.all_total_count[0]
        idle = before == self.done and not state.active_requests
        self.misses = self.misses + 1 if idle and queue_length(self.task) else 0
        if self.misses >= self.MOST_MISSES:
            logger.error("A worker is idle while tasks are waiting. Stopping it.")
            os._exit(1)


class IdleShutdown:
    """Ends a worker that has done some work and then been idle, to free its memory."""

    def __init__(self) -> None:
        self.done = 0

    def __call__(self) -> None:
        before, self.done = self.done, state.all_total_count[0]
        if before and before == self.done and not state.reserved_requests:
            state.should_stop = 0


def _every(seconds: float, job: Callable[[], None]) -> None:
    def repeat() -> None:
        failing = False
        while True:
            try:
                job()
                failing = False
            except Exception:
                if not failing:
                    logger.exception("A worker's periodic job failed, and will be tried again")
                failing = True
            time.sleep(seconds)

    threading.Thread(target=repeat, daemon=True).start()
