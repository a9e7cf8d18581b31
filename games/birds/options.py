"""The rules that an event can switch on."""

from collections.abc import Mapping
from typing import NamedTuple

from games.base import OptionValue
from games.birds.sentences import birds_message
from games.record import RecordError, plain_dashes
from games.text import quoted


class Options(NamedTuple):
    height_in_duels: bool = False
    winner_leads: bool = False
    turnover: bool = False

    @classmethod
    def of(cls, chosen: Mapping[str, OptionValue]) -> "Options":
        """From an event's options."""
        return cls(*(bool(chosen.get(key)) for key in cls._fields))

    @classmethod
    def parse(cls, text: str) -> "Options":
        """From a record's Options tag. Raises `RecordError`."""
        words = plain_dashes(text.replace(",", " ")).lower().replace("-", "_").split()
        for word in words:
            if word not in cls._fields:
                known = ", ".join(cls._fields)
                raise RecordError(birds_message("not_an_option", word=quoted(word), options=known))
        return cls.of(dict.fromkeys(words, True))

    @property
    def text(self) -> str:
        return " ".join(key for key, on in zip(self._fields, self, strict=True) if on)
