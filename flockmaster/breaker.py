"""A circuit breaker, so that requests do not keep waiting for Redis while it is down."""

import logging
import time

logger = logging.getLogger(__name__)

TIMEOUT = 0.2  # seconds that one call may wait
QUICK_SOCKET = {"socket_timeout": TIMEOUT, "socket_connect_timeout": TIMEOUT}


class Breaker:
    """After a failure, `is_open` is true for `pause` seconds, and callers skip the service."""

    def __init__(self, name: str, pause: float = 2.0) -> None:
        self.name = name
        self.pause = pause
        self._failed_at = float("-inf")

    @property
    def is_open(self) -> bool:
        return time.monotonic() - self._failed_at < self.pause

    def trip(self, error: Exception) -> None:
        now = time.monotonic()
        if now - self._failed_at > 60:  # log each outage only once
            logger.warning("The %s is not answering; carrying on without it: %s", self.name, error)
        self._failed_at = now
