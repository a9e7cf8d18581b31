"""What `serve` watches on its computer: jumps of the clock, and the loss of its address."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from django.conf import settings
from django.db import connections

from flockmaster.processes import network
from tournaments.hall import system_clock
from tournaments.hall.queries.slip_addresses import lost_address
from tournaments.hall.services import clock

logger = logging.getLogger(__name__)

CLOCK_SECONDS = 0.1
ADDRESS_SECONDS = 2


class ClockWatcher:
    """Keeps the rounds' clocks through a jump. The first call mends one made while stopped."""

    def __init__(self) -> None:
        self.offset = system_clock.offset()
        self.started = False

    def __call__(self) -> None:
        offset = system_clock.offset()
        if abs(offset - self.offset) >= system_clock.SMALLEST_JUMP or not self.started:
            clock.undo_jump(self.offset)
            self.offset, self.started = offset, True


class AddressWatcher:
    """Tells the desk while the computer lacks the address that is in the QR codes.

    An address that it never had is left alone: it is a name, or a router forwards it.
    """

    def __init__(self, url: str) -> None:
        # Remembered, since `serve` may be started again with a --url that is out of date.
        self.record = settings.DATA_DIR / "hall.address"
        self.lock, self.lost = threading.Lock(), False
        self.follow(url)

    def follow(self, url: str) -> None:
        with self.lock:
            self.url, self.host = url, urlsplit(url).hostname or ""
            self.had_it = self.record.exists() and self.record.read_bytes() == self.host.encode()
            if self.lost:
                lost_address.delete()
            self.lost = False

    def __call__(self) -> None:
        with self.lock:
            self._check()

    def _check(self) -> None:
        has_it = bool(self.host) and self.host in network.hall_addresses()
        if has_it and not self.had_it:
            self.had_it = True
            self.record.write_bytes(self.host.encode())
        lost = bool(self.host) and self.had_it and not has_it
        if lost:
            lost_address.set(value=self.url)
            if not self.lost:
                logger.warning(
                    "Phones cannot reach %s: this computer has lost that address.", self.url
                )
        elif self.lost:
            lost_address.delete()
            logger.warning("This computer is at %s again.", self.url)
        self.lost = lost


@contextmanager
def watching(public_url: str) -> Iterator[AddressWatcher]:
    stopping, address = threading.Event(), AddressWatcher(public_url)
    jobs = [(ClockWatcher(), CLOCK_SECONDS), (address, ADDRESS_SECONDS)]
    threads = [threading.Thread(target=_repeat, args=[*job, stopping]) for job in jobs]
    for thread in threads:
        thread.start()
    try:
        yield address
    finally:
        stopping.set()
        for thread in threads:
            thread.join()


def _repeat(job: Callable[[], None], seconds: float, stopping: threading.Event) -> None:
    failing = False
    while not stopping.wait(seconds):
        try:
            job()
            failing = False
        except Exception:
            if not failing:
                logger.exception("A periodic job of `serve` failed, and will be tried again")
            failing = True
        finally:
            connections.close_all()
