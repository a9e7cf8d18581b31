"""Reads a name as a list writes it: with a number, a chess title, a mark or a partner."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tournaments.rules.names import labelled, tidy

MAX_MARK = 40

_BULLET = re.compile(r"(?:#?[0-9]{1,5}[.)=、]|[-*•]) +(?=\S)|[0-9]{1,5}[.)、](?=[^\W\d]{2})")
_NUMBER = re.compile(r"#?[0-9]{1,5} (?=\D)")
_TITLES = r"(?:[WA]?[GIFC]M|W?NM)"
_TITLE = re.compile(rf"{_TITLES}\.? |[(\[]{_TITLES}[)\]] ?")
_SURE_TITLES = r"(?:W?[GF]M|W[IC]M)"  # unlike IM, a Korean surname, or CM and NM, as initials
_SURE_TITLE = re.compile(rf"{_SURE_TITLES} (?=[^\W\d]{{2}})")
_TITLE_LAST = re.compile(rf" ?[(\[]{_TITLES}[)\]]$| {_SURE_TITLES}$")
_MARK = re.compile(rf"(.*[^ ]) ?[(（] ?([^()（）]{{1,{MAX_MARK}}}?) ?[)）]")
_SEVERAL_WORDS = re.compile(r"[^\W\d]\.?[ ,]+[^\W\d]")
# "A/L" and "s/o" mean "son of", and are part of one name.
_JOIN = re.compile(r"(?i) ?[&＆] ?| and | / |(?<=\w\w)/(?=\w\w)")
_MOST_JOINS = 40
_LONGEST = 3_000  # far more than any name or team


class Label(NamedTuple):
    name: str
    mark: str = ""  # what tells namesakes apart

    def __str__(self) -> str:
        return labelled(self.name, self.mark)


def read_label(text: str) -> Label:
    """Splits off what may tell namesakes apart.

    >>> read_label("1 CM Valdez, Marisol (2)")
    Label(name='Valdez, Marisol', mark='2')
    """
    name = without_number_or_title(text)
    marked = name.endswith((")", "）")) and len(name) <= _LONGEST and _MARK.fullmatch(name)
    return Label(marked[1], marked[2].strip()) if marked else Label(name)


def without_number_or_title(text: str) -> str:
    """A bare number or a title is dropped only before a whole name, so "50 Cent" stays."""
    name = tidy(text)
    if bullet := _BULLET.match(name):
        name = name[bullet.end() :]
    for start in (_NUMBER, _TITLE):
        if (found := start.match(name)) and _SEVERAL_WORDS.search(name, found.end()):
            name = name[found.end() :]
    if title := _SURE_TITLE.match(name):
        name = name[title.end() :]
    return (name.endswith((")", "]", "M")) and _TITLE_LAST.sub("", name)) or name


def without_start_numbers(texts: Sequence[str]) -> list[str]:
    """Where a list plainly numbers its names, a name of one word loses its number too."""
    found = [_NUMBER.match(text) for text in texts]
    numbered = [(text, number) for text, number in zip(texts, found, strict=True) if number]
    if 2 * len(numbered) <= len(texts) or not any(is_whole_name(t[n.end() :]) for t, n in numbered):
        return list(texts)
    return [text[n.end() :] if n else text for text, n in zip(texts, found, strict=True)]


def joined_names(text: str) -> list[str]:
    """Splits at "&", "and" and "/", but not inside brackets. Most names come back whole."""
    text = tidy(text)
    if len(text) > _LONGEST or not 0 < len(_JOIN.findall(text)) <= _MOST_JOINS:
        return [text]
    names, start = [], 0
    for join in _JOIN.finditer(text):
        if text.count("(", 0, join.start()) == text.count(")", 0, join.start()):
            names.append(text[start : join.start()])
            start = join.end()
    names.append(text[start:])
    return names if all(names) else [text]


def is_whole_name(text: str) -> bool:
    return bool(_SEVERAL_WORDS.search(read_label(text).name))
