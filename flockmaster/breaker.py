"""Stops a request from waiting for Redis over and over while it is down or frozen."""

import logging
import time

logger = logging.getLogger(__name__)

PATIENCE = 0.2  # seconds that one call may wait
QUICK_SOCKET = {"socket_timeout": PATIENCE, "socket_connect_timeout": PATIENCE}


class Breaker:
    """After a failure, callers leave the service alone for `rest` seconds."""

    def __init__(self, name: str, rest: float = 2.0) -> None:
        self.name = name
        self.rest = rest
        self._failed_at = float("-inf")

    @property
    def resting(self) -> bool:
        return time.monotonic() - self._failed_at < self.rest

    def trip(self, error: Exception) -> None:
        now = time.monotonic()
        if now - self._failed_at > 60:  # one line for one outage
            logger.warning("The %s is not answering; carrying on without it: %s", self.name, error)
        self._failed_at = now
