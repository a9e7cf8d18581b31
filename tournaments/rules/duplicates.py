"""Names that are likely to be one person's, found without comparing every pair."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import IntEnum
from itertools import combinations, product
from typing import NamedTuple

CROWD = 12  # a name that so many others resemble says nothing about any of them
SHORTEST_FOR_TYPO = 8  # letters; Ben Li and Bea Li are two people
LONGEST_FOR_TYPO = 60
_WORD = re.compile(r"[^\s.,;:'\"()/_‐‑–—-]+")
_SPELT_OUT = re.compile(r"(?<=[aou])e")  # Mueller for Müller, Soeren for Søren

Words = tuple[str, ...]


class Likeness(IntEnum):
    """The surest first."""

    SAME = 0
    SWAPPED = 1
    TYPO = 2
    INITIALS = 3


class Pair(NamedTuple):
    likeness: Likeness
    first: int
    second: int


def likely_duplicates(names: Mapping[int, str]) -> list[Pair]:
    """`names` are by id, without case or accents. Each pair has the lower id first."""
    words = {one: tuple(_WORD.findall(name)) or (name,) for one, name in names.items()}
    found: dict[tuple[int, int], Likeness] = {}
    for likeness, one, other in (*_same(words), *_typos(words), *_initials(words)):
        if one != other:
            found.setdefault((min(one, other), max(one, other)), likeness)
    return sorted(Pair(likeness, *pair) for pair, likeness in found.items())


def _same(names: Mapping[int, Words]) -> Iterator[Pair]:
    for likeness, order in ((Likeness.SAME, list), (Likeness.SWAPPED, sorted)):
        alike = defaultdict(list)
        for one, words in names.items():
            alike[_SPELT_OUT.sub("", "".join(order(words)))].append(one)
        for group in alike.values():
            pairs = combinations(group, 2) if len(group) <= CROWD else product(group[:1], group)
            yield from (Pair(likeness, *pair) for pair in pairs)


def _typos(names: Mapping[int, Words]) -> Iterator[Pair]:
    """Names in which all words agree but one, and that one but for a slip."""
    alike = defaultdict(list)
    for one, words in names.items():
        if SHORTEST_FOR_TYPO <= sum(map(len, words)) <= LONGEST_FOR_TYPO:
            for at, word in enumerate(words):
                if len(word) > 2 and not any(map(str.isdigit, word)):
                    alike[tuple(sorted(words[:at] + words[at + 1 :]))].append((one, word))
    for group in alike.values():
        if len(group) > 1:
            yield from _slips_among(group)


def _slips_among(words: list[tuple[int, str]]) -> Iterator[Pair]:
    # Two words one slip apart become equal when each loses at most one letter.
    alike = defaultdict(list)
    for one, word in words:
        for shorter in {word[:at] + word[at + 1 :] for at in range(len(word) + 1)}:
            alike[shorter].append((one, word))
    for group in alike.values():
        if 1 < len(group) <= CROWD:
            for (one, word), (other, other_word) in combinations(group, 2):
                if _one_slip(word, other_word):
                    yield Pair(Likeness.TYPO, one, other)


def _one_slip(one: str, other: str) -> bool:
    """For words that are equal but for one letter of each: is it a single slip of the hand?"""
    if len(one) != len(other):
        return True
    differ = [at for at in range(len(one)) if one[at] != other[at]]
    if len(differ) == 2:
        at, then = differ
        return then == at + 1 and (one[at], one[then]) == (other[then], other[at])
    return len(differ) == 1


def _initials(names: Mapping[int, Words]) -> Iterator[Pair]:
    """A. Lovelace, Ada L. and Ada K. Lovelace beside Ada Lovelace."""
    longer = defaultdict(list)
    for one, words in names.items():
        if len(words) > 1 and words[-1].isalpha():
            first, *middle, last = words
            forms: set[Words] = {(first[0], last), (first, last[0]), (first, last)}
            forms |= {(*(word[0] for word in words[:-1]), last)}
            forms |= {(first, *(word[0] for word in middle), last)}
            for form in forms - {words}:
                longer[tuple(sorted(form))].append(one)
    for one, words in names.items():
        group = longer.get(tuple(sorted(words)), ())
        if len(group) <= CROWD:
            yield from (Pair(Likeness.INITIALS, one, other) for other in group)
