"""Allows one `serve` for each data folder. The system frees the lock however its holder ends."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.files import locks
from django.core.management import CommandError


class AlreadyRunning(CommandError):
    def __init__(self, folder: Path, url: str) -> None:
        super().__init__(_already_running(folder, url))
        self.url = url


@contextmanager
def held(folder: Path, url: str) -> Iterator[None]:
    """Hold the folder for the site at this address, or raise an error that names the holder's."""
    with (folder / "serve.lock").open("ab") as lock:
        # The address has its own file, since Windows lets nobody else read a locked one.
        with (folder / "serve.address").open("a+b", buffering=0) as address:
            locks.lock(address, locks.LOCK_EX)  # so that it is never read before it is written
            if not locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB):
                address.seek(0)
                raise AlreadyRunning(folder, address.read().decode(errors="replace"))
            with suppress(OSError):  # a full disk
                address.truncate(0)
                address.write(url.encode())
        yield


def _already_running(folder: Path, url: str) -> str:
    where = f" Open {url}/ to use it." if url else ""
    return (
        f"Flockmaster is already running on the data in {folder}.{where} "
        "To start it with other options, first press Ctrl-C in its window."
    )
