"""Finds names that probably belong to the same person, without comparing every pair."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import IntEnum
from itertools import chain, combinations, product
from typing import NamedTuple

MAX_ALIKE = 12  # in a larger group of similar names, the likeness is too common to mean much
SHORTEST_FOR_TYPO = 8  # letters; Ben Li and Bea Li are two people
LONGEST_FOR_TYPO = 60
_WORD = re.compile(r"[^\s.,;:'\"()/_‐‑–—-]+")
_SPELT_OUT = re.compile(r"(?<=[aou])e")  # Mueller for Müller, Soeren for Søren

Words = tuple[str, ...]


class Likeness(IntEnum):
    """How two names are alike, the most certain first."""

    SAME = 0
    SWAPPED = 1
    TYPO = 2
    INITIALS = 3
    FIRST_NAME = 4


class Pair(NamedTuple):
    likeness: Likeness
    first: int
    second: int


def likely_duplicates(names: Mapping[int, str]) -> list[Pair]:
    """`names` are by id, without case or accents. Each pair has the lower id first."""
    words = {one: tuple(_WORD.findall(name)) or (name,) for one, name in names.items()}
    found: dict[tuple[int, int], Likeness] = {}
    first_names = _first_names(names, words)
    for likeness, one, other in chain(_same(words), _typos(words), _initials(words), first_names):
        if one != other:
            found.setdefault((min(one, other), max(one, other)), likeness)
    return sorted(Pair(likeness, *pair) for pair, likeness in found.items())


def _same(names: Mapping[int, Words]) -> Iterator[Pair]:
    for likeness, order in ((Likeness.SAME, list), (Likeness.SWAPPED, sorted)):
        alike = defaultdict(list)
        for one, words in names.items():
            alike[_SPELT_OUT.sub("", "".join(order(words)))].append(one)
        for group in alike.values():
            pairs = combinations(group, 2) if len(group) <= MAX_ALIKE else product(group[:1], group)
            yield from (Pair(likeness, *pair) for pair in pairs)


def _typos(names: Mapping[int, Words]) -> Iterator[Pair]:
    """Find names that differ in only one word, by one typo."""
    alike = defaultdict(list)
    for one, words in names.items():
        if SHORTEST_FOR_TYPO <= sum(map(len, words)) <= LONGEST_FOR_TYPO:
            for at, word in enumerate(words):
                if len(word) > 2 and not any(map(str.isdigit, word)):
                    alike[tuple(sorted(words[:at] + words[at + 1 :]))].append((one, word))
    for group in alike.values():
        if len(group) > 1:
            yield from _typos_among(group)


def _typos_among(words: list[tuple[int, str]]) -> Iterator[Pair]:
    # Two words one typo apart become equal when each loses at most one letter.
    alike = defaultdict(list)
    for one, word in words:
        for shorter in {word[:at] + word[at + 1 :] for at in range(len(word) + 1)}:
            alike[shorter].append((one, word))
    for group in alike.values():
        if 1 < len(group) <= MAX_ALIKE:
            for (one, word), (other, other_word) in combinations(group, 2):
                if _one_typo(word, other_word):
                    yield Pair(Likeness.TYPO, one, other)


def _one_typo(one: str, other: str) -> bool:
    """Return whether two near-equal words differ by one letter, or by swapping adjacent ones."""
    if len(one) != len(other):
        return True
    differ = [at for at in range(len(one)) if one[at] != other[at]]
    if len(differ) == 2:
        at, then = differ
        return then == at + 1 and (one[at], one[then]) == (other[then], other[at])
    return len(differ) == 1


def _initials(names: Mapping[int, Words]) -> Iterator[Pair]:
    """Match A. Lovelace, Ada L. and Ada K. Lovelace with Ada Lovelace."""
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
        if len(group) <= MAX_ALIKE:
            yield from (Pair(Likeness.INITIALS, one, other) for other in group)


def _first_names(names: Mapping[int, str], words: Mapping[int, Words]) -> Iterator[Pair]:
    """Match Ada with Ada Lovelace, and with Lovelace, Ada."""
    alone = {one: theirs[0] for one, theirs in words.items() if len(theirs) == 1}
    longer: dict[str, list[int]] = {word: [] for word in alone.values()}
    for one, theirs in words.items() if alone else ():
        given = _WORD.findall(names[one].partition(",")[2]) or theirs
        if len(theirs) > 1 and given[0] in longer and not theirs[-1].isdigit():
            longer[given[0]].append(one)
    for one, word in alone.items():
        if len(longer[word]) <= MAX_ALIKE:
            yield from (Pair(Likeness.FIRST_NAME, one, other) for other in longer[word])
