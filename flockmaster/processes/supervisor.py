"""Keeps a set of child commands running until it is told to stop."""

import logging
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import psutil

from flockmaster.processes import child_processes

logger = logging.getLogger(__name__)

STEADY_SECONDS = 10
LONGEST_PAUSE = 10


@dataclass
class Child:
    """A child process. After it ends, it is restarted only when `needed()` is true."""

    name: str
    arguments: list[str]
    env: dict[str, str]
    needed: Callable[[], bool] = lambda: True

    def __post_init__(self) -> None:
        self.pause = 0.25
        self.start()

    def start(self) -> None:
        self.process = child_processes.start(self.arguments, self.env)
        self.started = time.monotonic()
        self.due: float | None = None

    @property
    def alive(self) -> bool:
        return self.process.poll() is None

    def restart_if_ended(self) -> None:
        """The pause before a restart grows while the process keeps failing."""
        now = time.monotonic()
        if self.due is not None:
            if now >= self.due and self.needed():
                self.start()
        elif not self.alive:
            if self.process.returncode:
                logger.warning("The %s stopped. Starting it again.", self.name)
            # Being killed by a signal is not a failure to start, so the pause need not grow.
            steady = now - self.started > STEADY_SECONDS or self.process.returncode < 0
            self.pause = 0.5 if steady else min(2 * self.pause, LONGEST_PAUSE)
            self.due = now + self.pause


def stop(children: list[Child]) -> None:
    _stop(children, psutil.Process().children(recursive=True))


def stop_one(child: Child) -> None:
    everyone = []
    with suppress(psutil.NoSuchProcess):
        everyone = [own := psutil.Process(child.process.pid), *own.children(recursive=True)]
    _stop([child], everyone)
    psutil.wait_procs(everyone, timeout=1)  # until they have given up their port


def _stop(children: list[Child], everyone: list[psutil.Process]) -> None:
    for child in children:
        child.process.terminate()
    deadline = time.monotonic() + child_processes.GRACE_SECONDS
    for child in children:
        with suppress(subprocess.TimeoutExpired):
            child.process.wait(max(0, deadline - time.monotonic()))
    for process in everyone:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    for child in children:
        child.process.wait()
