"""Moves and their notation."""

import re
from typing import NamedTuple

from games.record import RecordError, plain_dashes
from games.sheep.hexes import HEX_PATTERN, Hex, hex_name, parse_hex
from games.sheep.sentences import sheep_message
from games.text import quoted

SHEEP = 16
_MOVE = re.compile(rf"({HEX_PATTERN})(?:-({HEX_PATTERN}):([0-9]{{1,4}}))?")


class Move(NamedTuple):
    """A slide, a start (which has no `origin`), or a `call`: "pass", "resign" or "time"."""

    origin: Hex | None = None
    target: Hex | None = None
    sheep: int = 0
    call: str = ""

    @classmethod
    def parse(cls, text: str) -> "Move":
        """Read "a1", "a1-d1:8", "pass", "resign" or "time". Raises `RecordError`."""
        found = _MOVE.fullmatch(text) or _MOVE.fullmatch(plain_dashes(text).lower())
        if found:
            first, second, sheep = found.groups()
            if second is None:
                return cls(None, parse_hex(first), SHEEP)
            return cls(parse_hex(first), parse_hex(second), int(sheep))
        call = cls(call=text.strip().lower())
        if call in (PASS, RESIGN, TIME):
            return call
        raise RecordError(sheep_message("not_an_action", text=quoted(text)))

    def __str__(self) -> str:
        if self.target is None:
            return self.call
        if self.origin is None:
            return hex_name(self.target)
        return f"{hex_name(self.origin)}-{hex_name(self.target)}:{self.sheep}"

    def __repr__(self) -> str:
        return f"Move.parse({str(self)!r})"


PASS = Move(call="pass")
RESIGN = Move(call="resign")
TIME = Move(call="time")
