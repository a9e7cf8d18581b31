"""Actions and their notation."""

import re
from typing import NamedTuple

from games.birds.cards import CAPACITIES
from games.birds.sentences import birds_message
from games.record import RecordError, plain_dashes
from games.text import quoted

CARD_ID = "[a-z0-9](?:[a-z0-9_-]{0,14}[a-z0-9])?"
_CARDS = f"(?P<cards>(?: {CARD_ID})+)"
# Each verb, what may follow it, and an example.
_SYNTAX = {
    "duel": (f" (?P<capacity>{'|'.join(CAPACITIES)}){_CARDS}", "duel power B03 P11"),
    "build": (_CARDS, "build B03 P11 B07"),
    "pig": (f" (?P<cards>{CARD_ID})(?: (?P<number>[0-9]{{1,3}}))?", "pig P04"),
    "sling": (_CARDS, "sling B02 P05"),
    "finale": ("", "finale"),
    "resign": (" (?P<number>[0-9]{1,3})", "resign 2"),
    "time": ("", "time"),
}
VERBS = tuple(_SYNTAX)


class Action(NamedTuple):
    """`cards` are ids. `number` counts from 1: the seat that resigns, or a pig's structure."""

    verb: str
    cards: tuple[str, ...] = ()
    capacity: str = ""
    number: int | None = None

    @classmethod
    def parse(cls, text: str) -> "Action":
        """Raises `RecordError`."""
        text = plain_dashes(text.replace(",", " "))
        word = text.partition(" ")[0]
        verb = word.lower()
        if verb not in _SYNTAX:
            raise RecordError(
                birds_message("not_an_action", word=quoted(word), verbs=", ".join(VERBS))
            )
        pattern, example = _SYNTAX[verb]
        found = re.fullmatch(pattern, text[len(word) :], re.IGNORECASE | re.ASCII)
        if found is None:
            raise RecordError(
                birds_message("unreadable_action", text=quoted(text), example=example)
            )
        parts = found.groupdict("")
        number = int(parts["number"]) if parts.get("number") else None
        cards = tuple(parts.get("cards", "").split())
        return cls(verb, cards, parts.get("capacity", "").lower(), number)

    def __str__(self) -> str:
        number = "" if self.number is None else str(self.number)
        return " ".join(filter(None, (self.verb, self.capacity, *self.cards, number)))

    def __repr__(self) -> str:
        return f"Action.parse({str(self)!r})"
