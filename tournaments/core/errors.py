"""Why a change was not made. Pages and the API each show these in their own way."""

from collections.abc import Mapping
from typing import Any


class Refused(Exception):
    """The input is wrong. `field` names where, and `seat` (from 0) whose box, if any."""

    def __init__(self, message: str, field: str | None = None, seat: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.seat = seat


class Conflict(Refused):
    """Somebody else got there first. `current` is what stands now."""

    def __init__(self, message: str, current: Mapping[str, Any] | None = None) -> None:
        super().__init__(message)
        self.current = current or {}
