"""The errors that services raise. Pages and the API each show them in their own way."""

from collections.abc import Mapping
from typing import Any


class Refused(Exception):
    """Invalid input. `field` and `seat` (from 0) say which form field is at fault, if any."""

    def __init__(self, message: str, field: str | None = None, seat: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.seat = seat


class Conflict(Refused):
    """Someone else changed the data first. `current` holds the current values."""

    def __init__(self, message: str, current: Mapping[str, Any] | None = None) -> None:
        super().__init__(message)
        self.current = current or {}
