"""The kinds of thing that wait for a person, and where each is dealt with."""

from enum import Enum, auto
from typing import NamedTuple

from django.urls import reverse

from tournaments.core.permissions import Right


class Kind(Enum):
    """The most urgent first. The API gives their names, so those cannot change."""

    DISPUTE = auto()
    CORRECTION = auto()
    FLAG = auto()
    TIME_UP = auto()
    TABLES = auto()
    CLASH = auto()
    LATE = auto()
    PUBLISH = auto()
    TIE = auto()
    SEAT = auto()
    PLAYERS = auto()
    REPORT = auto()
    OVERRUN = auto()
    REGISTRATION = auto()
    MEDAL_TIE = auto()
    AWARD = auto()

    @property
    def urgent(self) -> bool:
        """Whether players are held up, or a standing may be wrong."""
        return self.value <= Kind.PLAYERS.value

    @property
    def after_play(self) -> bool:
        return self in (Kind.MEDAL_TIE, Kind.AWARD)


class Need(NamedTuple):
    kind: Kind
    text: str
    url: str  # empty for a reader who may not open that page
    right: Right  # which that page asks for


def need(kind: Kind, text: str, page: str, pk: int, right: Right = Right.RUN) -> Need:
    return Need(kind, text, reverse(page, args=[pk]), right)
