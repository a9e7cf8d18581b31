"""Whether phones may join. A page writes the host's choice into a file, and `serve` acts on it."""

import os
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from flockmaster.processes import network

LOOPBACK = "127.0.0.1"


class Reach(NamedTuple):
    """Who can reach the site."""

    url: str  # for QR codes; empty if each request's own address is used
    phones: bool

    @property
    def host(self) -> str:
        return "0.0.0.0" if self.phones else LOOPBACK


def possible_urls(port: int) -> list[str]:
    """The likeliest first."""
    return [f"http://{address}:{port}" for address in network.hall_addresses()]


def choose(url: str) -> None:
    """An empty `url` keeps phones out."""
    draft = _file().with_suffix(f".{os.getpid()}")
    draft.write_text(url, encoding="utf-8")
    draft.replace(_file())


class Choices:
    """Reads the file for `serve`."""

    def __init__(self) -> None:
        self._seen = self._read()

    def remembered(self, port: int) -> str:
        """The last choice holds after a restart, but only while the laptop has that address."""
        url = self._seen[0] if self._seen else ""
        return url if url in possible_urls(port) else ""

    def new(self) -> str | None:
        """Return a choice that has been made since the last call."""
        now = self._read()
        if now is None or now == self._seen:
            return None
        self._seen = now
        return now[0]

    @staticmethod
    def _read() -> tuple[str, int] | None:
        try:
            changed_at = _file().stat().st_mtime_ns
            return _file().read_text(encoding="utf-8", errors="replace"), changed_at
        except OSError:
            return None


def _file() -> Path:
    return settings.DATA_DIR / "phones.address"
