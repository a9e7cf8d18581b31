"""Runs Django for visitors, in a process of low priority once there is much to do.

Python runs one thread at a time, so rendering a hall's pages in the web process would slow every
save. A small or quiet site does not start the extra process, and saves its memory.
"""

import asyncio
import itertools
import logging
import math
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from enum import IntEnum
from queue import PriorityQueue
from typing import Any, TypeVar

from django.db import connections

from flockmaster import folders

logger = logging.getLogger(__name__)
T = TypeVar("T")

BUSY_SHARE, STRAINED_SHARE = 0.1, 0.6  # of the time spent working
AVERAGED_SECONDS = 10
BUSY_QUEUE = 5  # calls that are waiting
RESTART_SECONDS = 30
LONGEST_START = 30


class Priority(IntEnum):
    """The seconds for which a call lets later ones go first. So no kind can wait for ever."""

    SHARED = -60  # versions and static files, which many pages wait for
    PAGE = 0  # a person is waiting
    POLL = 1


class RendererStopped(Exception):
    """The process ended before it had answered."""


class RendererProcess:
    """A child process that calls functions for this one, one at a time."""

    def __init__(self, niceness: int) -> None:
        self.popen = subprocess.Popen(
            [sys.executable, "-m", "flockmaster.serving.renderer_process", str(niceness)],
            cwd=folders.PACKAGE.parent,  # so that it runs this very copy of the code
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        requests: Any = self.popen.stdin
        answers: Any = self.popen.stdout
        try:
            pickle.dump((function, arguments), requests)
            requests.flush()
            failure, value = pickle.load(answers)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.close()
            raise RendererStopped from error
        if failure:
            raise RuntimeError(failure)
        return value

    def close(self) -> None:
        with suppress(OSError), self.popen:  # closes the pipes, and waits
            self.popen.kill()


class Renderer:
    """A queue of calls, which are made one at a time, the most urgent first.

    While `too_slow_here` returns true, even the first call waits for the process.
    """

    def __init__(self, niceness: int, too_slow_here: Callable[[], bool] = bool) -> None:
        self.niceness, self.too_slow_here = niceness, too_slow_here
        self.process: RendererProcess | None = None
        self._queue: PriorityQueue[tuple[float, int, Future, Any, tuple]] = PriorityQueue()
        self._numbers = itertools.count()
        self._work = (0.0, time.monotonic())  # the share of the time spent working, and when
        self._next_start = 0.0
        self._starter: threading.Thread | None = None
        threading.Thread(target=self._run, daemon=True).start()

    def call(
        self, priority: Priority, function: Callable[..., T], *arguments: object
    ) -> asyncio.Future[T]:
        """Queue a call. The function, its arguments and its result must be picklable."""
        done: Future[T] = Future()
        self._queue.put(
            (time.monotonic() + priority, next(self._numbers), done, function, arguments)
        )
        return asyncio.wrap_future(done)

    @property
    def busy(self) -> bool:
        return self._share() > BUSY_SHARE or self._queue.qsize() >= BUSY_QUEUE

    @property
    def strained(self) -> bool:
        return self._share() > STRAINED_SHARE

    def _share(self) -> float:
        share, at = self._work
        return share * math.exp((at - time.monotonic()) / AVERAGED_SECONDS)

    def _run(self) -> None:
        while True:
            _priority, _number, done, function, arguments = self._queue.get()
            if not done.set_running_or_notify_cancel():
                continue
            began = time.monotonic()
            try:
                self._start_if_needed()
                done.set_result(self._call(function, arguments))
            except Exception as error:
                done.set_exception(error)
            now = time.monotonic()
            self._work = self._share() + (now - began) / AVERAGED_SECONDS, now
            if self._starter:  # leaves most of the GIL to saves until the process is there
                self._starter.join(3 * (now - began))

    def _start_if_needed(self) -> None:
        if time.monotonic() < self._next_start:
            return
        if (wait := self.too_slow_here()) or self._share() > BUSY_SHARE:
            self._next_start = math.inf
            self._starter = threading.Thread(target=self._start_process, daemon=True)
            self._starter.start()
            self._starter.join(LONGEST_START if wait else 0)

    def _call(self, function: Callable[..., T], arguments: tuple) -> T:
        if self.process:
            connections.close_all()  # this thread's, since the process has its own
            try:
                return self.process.call(function, *arguments)
            except RendererStopped:
                self._do_without_process()
        return function(*arguments)

    def _start_process(self) -> None:
        try:
            process = RendererProcess(self.niceness)
            process.call(int)  # returns once the site is loaded
        except (OSError, RendererStopped):
            self._do_without_process()
        else:
            self.process = process

    def _do_without_process(self) -> None:
        logger.warning("A process for visitors' pages stopped. The web server does its work.")
        self.process, self._next_start = None, time.monotonic() + RESTART_SECONDS
