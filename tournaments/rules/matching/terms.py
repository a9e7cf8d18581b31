"""What the matcher takes and returns."""

import re
from collections.abc import Collection
from datetime import date
from enum import IntEnum, StrEnum
from typing import NamedTuple

from tournaments.rules.labels import Label
from tournaments.rules.names import fold

Id = tuple[str, str]  # the kind of id, and its value


def id_of(field: str, value: str) -> Id:
    """Ids of the same kind are compared across olympiads, so the kind is the field's name."""
    return re.sub(r"[\W_]", "", fold(field)), re.sub(r"\s", "", fold(value))


class Wanted(NamedTuple):
    """A name that was typed or read, with the details that came with it."""

    text: str
    surname: str = ""  # if it had a column of its own
    born: date | None = None
    ids: frozenset[Id] = frozenset()
    club: str = ""
    country: str = ""


class Known(NamedTuple):
    """A person in the list, with their details from all olympiads and remembered answers."""

    id: int
    label: str
    surname: str = ""
    born: Collection[date] = ()
    ids: Collection[Id] = ()
    clubs: Collection[str] = ()
    countries: Collection[str] = ()
    spellings: Collection[str] = ()  # other labels that are known to mean them
    entrant: bool = False  # of the event whose ranking or results are being read
    hidden: bool = False  # from whoever asks, so they are not suggested for a similar name
    anonymised: bool = False


class Reading(IntEnum):
    """How a name means a known person, the closest first."""

    SAME = 0
    REMEMBERED = 1
    ACCENTS = 2
    ORDER = 3


class Doubt(StrEnum):
    SEVERAL = "several"  # it fits several people equally
    TWICE = "twice"  # another line has the name, and nothing tells the two apart
    NAMESAKES = "namesakes"  # another line has the name, and either could be the known person
    OTHER_ORIGIN = "other-origin"  # another line has the name, with another club or country
    OTHER_DETAILS = "other-details"  # another date of birth or id
    SIMILAR = "similar"


class Check(StrEnum):
    """Why a match deserves a look, although it stands without an answer."""

    LABEL = "label"  # of several namesakes, only the lack of a mark picked this one
    CORRECTED = "corrected"  # a list of people gives another date of birth or id
    REMEMBERED = "remembered"  # the earlier answer may have been wrong


class Match(NamedTuple):
    """A known person, a question, or with neither a new person."""

    label: Label
    person: int | None = None
    reading: Reading = Reading.SAME
    doubt: Doubt | None = None
    candidates: tuple[int, ...] = ()
    other_line: int | None = None  # the index of the line that has the same name
    check: Check | None = None

    @property
    def people(self) -> tuple[int, ...]:
        """Everyone whom the line may mean, the likeliest first."""
        return self.candidates or tuple(filter(None, [self.person]))

    @property
    def needs_answer(self) -> bool:
        """Any other question makes a new person if it is not answered."""
        return self.doubt in (Doubt.SEVERAL, Doubt.TWICE, Doubt.NAMESAKES)
