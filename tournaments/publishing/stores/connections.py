"""Opens a destination, and shares many small steps between several connections to it."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

from tournaments.publishing.destinations import Destination
from tournaments.publishing.problems import NotPublished, Problem
from tournaments.publishing.processes import taking
from tournaments.publishing.stores.base import Store
from tournaments.publishing.stores.folder import FolderStore
from tournaments.publishing.stores.remote import RemoteStore

MOST = 4  # a file takes several round trips, and most of that time is waiting
FILES_EACH = 8  # for which another connection is worth opening
WATCH_SECONDS = 2


def _open(destination: Destination) -> Store:
    if not destination.remote:
        return FolderStore(destination.folder)
    try:
        import fsspec  # noqa: F401

        if destination.url.scheme not in ("sftp", "ssh"):
            return RemoteStore(destination)
        from tournaments.publishing.stores.sftp import SftpStore
    except ImportError as error:
        raise NotPublished(Problem.PACKAGE, "(pip install fsspec paramiko)") from error
    return SftpStore(destination)


class Connections:
    def __init__(self, destination: Destination) -> None:
        self.destination, self.first = destination, _open(destination)
        self.stores, self.most = [self.first], MOST if destination.remote else 1

    def each(
        self, names: Iterable[str], step: Callable[[Store, str], None], watch: Callable[[], None]
    ) -> None:
        """Stops at the first failure. This thread calls `watch` meanwhile, which may also raise."""
        waiting = deque(names)
        while len(self.stores) < min(self.most, len(waiting) // FILES_EACH):
            try:
                self.stores.append(_open(self.destination))
            except NotPublished:  # a host may allow fewer
                self.most = len(self.stores)

        def work(store: Store) -> None:
            try:
                for name in taking(waiting):
                    step(store, name)
            finally:
                waiting.clear()

        with ThreadPoolExecutor(len(self.stores)) as pool:
            workers = [pool.submit(work, store) for store in self.stores]
            try:
                while wait(workers, WATCH_SECONDS).not_done:
                    watch()
            finally:
                waiting.clear()
        for worker in workers:
            worker.result()

    def close(self) -> None:
        for store in self.stores:
            with suppress(Exception):  # its connection may be dead
                store.close()
