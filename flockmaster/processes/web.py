"""The web server: granian, configured for many phones that keep their connections open."""

import logging
import os
import sys
from contextlib import suppress
from typing import Any

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from flockmaster.processes import child_processes

logger = logging.getLogger(__name__)

CONNECTIONS = 20_000
SWITCH_SECONDS = 0.0005  # a save waits this long for a busy thread, after each of its queries


def run(host: str, port: int, processes: int) -> None:
    _allow_open_files(2 * CONNECTIONS)
    child_processes.follow_parent()
    server = Granian(
        "flockmaster.serving.application",
        address=host,
        port=port,
        interface=Interfaces.ASGINL,
        websockets=False,
        http=HTTPModes.http1,
        workers=processes,
        backlog=CONNECTIONS,
        backpressure=CONNECTIONS,
        respawn_failed_workers=True,
        respawn_interval=0,
        workers_kill_timeout=child_processes.GRACE_SECONDS - 1,
        log_level=LogLevels.error,
    )
    server.serve(target_loader=_Loader(), wrap_loader=False)


class _Loader:
    """Loads the site in each serving process, and makes that process exit with its parent."""

    def __init__(self) -> None:
        self.parent = os.getpid()

    def __call__(self) -> Any:
        os.environ[child_processes.PARENT] = str(self.parent)
        child_processes.follow_parent()
        try:
            # Only serving processes load the site.
            from flockmaster.serving.application import Application
        except Exception:
            logger.exception("The site could not be loaded")
            sys.exit(1)
        sys.setswitchinterval(SWITCH_SECONDS)
        return Application()


def _allow_open_files(wanted: int) -> None:
    if sys.platform == "win32":
        return
    import resource  # Windows does not have it

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for limit in (wanted, 10_240, hard):  # macOS refuses more than 10,240
        if soft != resource.RLIM_INFINITY and limit > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
                return
