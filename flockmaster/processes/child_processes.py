"""Starting our own commands as children that do not outlive their parent."""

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
    with _deaf_to_ctrl_c() as flags:
        return subprocess.Popen(
            [sys.executable, "-m", "flockmaster", *arguments],
            cwd=folders.PACKAGE.parent,  # so that it runs this very copy of the code
            env={**os.environ, **env, PARENT: str(os.getpid())},
            stdin=subprocess.DEVNULL,
            creationflags=flags,
            **options,
        )


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[int]:
    """The parent hears it and stops its children. One still starting would print a traceback."""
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
    """If one of our processes started this one, end when that one does, however it ends."""
    if is_supervised():
        threading.Thread(target=_follow, args=[int(os.environ[PARENT])], daemon=True).start()


def _follow(pid: int) -> None:
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.25)
    stop_self()


def stop_self() -> None:
    """Ask this process to finish its work and end, and insist after a while."""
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
    """Become a group that can be signalled as one, unless that would cut us off from Ctrl-C."""
    if sys.platform == "win32":
        return
    with suppress(OSError), open("/dev/tty") as terminal:  # noqa: PTH123
        if os.tcgetpgrp(terminal.fileno()) == os.getpgrp():
            return
    with suppress(PermissionError):  # a session's leader leads its group already
        os.setpgid(0, 0)
