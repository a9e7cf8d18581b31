"""The web server: granian, configured for many phones that keep their connections open."""

import logging
import os
import sys
from contextlib import suppress
from wsgiref.types import WSGIApplication

from django.conf import settings
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from flockmaster.processes import child_processes
from flockmaster.processes.request_buffer import RequestBuffer

logger = logging.getLogger(__name__)

CONNECTIONS = 4096
WAITING_THREADS = 64
WORKING_THREADS = 4  # more would compete for the GIL; each has a database connection


def run(host: str, port: int, processes: int) -> None:
    _allow_open_files(4 * CONNECTIONS)
    child_processes.follow_parent()
    server = Granian(
        "flockmaster.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        workers=processes,
        blocking_threads=WAITING_THREADS,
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

    def __call__(self) -> WSGIApplication:
        os.environ[child_processes.PARENT] = str(self.parent)
        child_processes.follow_parent()
        try:
            from flockmaster.wsgi import application  # only serving processes load the site
        except Exception:
            logger.exception("The site could not be loaded")
            sys.exit(1)
        # SQLite takes one writer at a time, and makes the others sleep.
        writers = 1 if "sqlite" in settings.DATABASES["default"]["ENGINE"] else WORKING_THREADS
        largest = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        return RequestBuffer(application, WORKING_THREADS, largest, writers)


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
