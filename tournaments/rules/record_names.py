"""Matches the names in a record's Player tags to entrants."""

import re
from collections.abc import Iterable

from games.record import Record, RecordError
from tournaments.rules.names import fold


def players_in(record: str) -> tuple[str, ...]:
    """The names from Player1 on, or none if they cannot be read."""
    try:
        return Record.parse(record).players
    except RecordError:
        return ()


def words_in(name: str) -> list[str]:
    return re.findall(r"[^\s,.]+", fold(name))


def best_fits(given: str, known: Iterable[tuple[int, str]]) -> set[int]:
    """Return the keys with this exact name; else the same words; else all these words and more.

    So "King, Ada", "Ada" and "Ada K." fit Ada King, unless another fits better.
    """
    words = words_in(given)
    by_closeness: tuple[set[int], ...] = (set(), set(), set())
    for key, name in known if words else ():
        theirs = words_in(name)
        if fold(name) == fold(given):
            by_closeness[0].add(key)
        elif sorted(theirs) == sorted(words):
            by_closeness[1].add(key)
        elif _is_part(words, theirs):
            by_closeness[2].add(key)
    return next(filter(None, by_closeness), set())


def _is_part(words: list[str], whole: list[str]) -> bool:
    """Return whether each word is in `whole` or is an initial. One must be a full word."""
    initials = {word[0] for word in whole if word not in words and word[0].isalpha()}
    return not set(words).isdisjoint(whole) and set(words) <= {*whole, *initials}
