"""Starts Flockmaster commands as child processes that end when their parent does."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psutil

from flockmaster import folders

PARENT = "FLOCKMASTER_PARENT"
GRACE_SECONDS = 3


def start(arguments: list[str], env: dict[str, str], **options: Any) -> subprocess.Popen:
    with _ctrl_c_blocked() as flags:
        return subprocess.Popen(
            [sys.executable, "-m", "flockmaster", *arguments],
            cwd=folders.PACKAGE.parent,  # so that it runs this very copy of the code
            env={**os.environ, **env, PARENT: str(os.getpid())},
            stdin=subprocess.DEVNULL,
            creationflags=flags,
            **options,
        )


@contextmanager
def _ctrl_c_blocked() -> Iterator[int]:
    """Only the parent handles Ctrl-C. A child that is still starting would print a traceback."""
    if sys.platform == "win32":
        yield subprocess.CREATE_NEW_PROCESS_GROUP
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])  # children inherit it
        try:
            yield 0
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def is_supervised() -> bool:
    return PARENT in os.environ


def follow_parent() -> None:
    """If a Flockmaster process started this one, exit when that process exits."""
    if is_supervised():
        threading.Thread(target=_follow, args=[int(os.environ[PARENT])], daemon=True).start()


def _follow(pid: int) -> None:
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.25)
    stop_self()


def stop_self() -> None:
    """Ask this process to shut down, and force it to after the grace period."""
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(GRACE_SECONDS)
    os._exit(1)


def on_stop_signal(stop: Callable[[], None]) -> None:
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        under_nohup = name == "SIGHUP" and number and signal.getsignal(number) == signal.SIG_IGN
        if number and not under_nohup:
            signal.signal(number, lambda *_: stop())


def lead_process_group() -> None:
    """Start a new process group, unless this is the terminal's group, which receives Ctrl-C."""
    if sys.platform == "win32":
        return
    with suppress(OSError), open("/dev/tty") as terminal:  # noqa: PTH123
        if os.tcgetpgrp(terminal.fileno()) == os.getpgrp():
            return
    with suppress(PermissionError):  # a session's leader leads its group already
        os.setpgid(0, 0)
