"""Finds the people whom a name could mean, without comparing it with each of them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from tournaments.rules.duplicates import likely_duplicates
from tournaments.rules.labels import Label, read_label
from tournaments.rules.matching.terms import Id, Known, Reading, Wanted
from tournaments.rules.name_parts import is_cjk, marked_surname, parts_of
from tournaments.rules.names import exact, fold, without_accents

MAX_NAMESAKES = 50  # any more are found only by their labels
_SPACING = re.compile(r"(?<!\d)[ .‐‑-]+|[ .‐‑-]+(?!\d)")
_WORD = re.compile(r"[^ ,，.‐‑-]+")


class Name(NamedTuple):
    """The forms in which a name is compared."""

    label: Label
    surname: str
    written: str  # without case
    spelt: str  # also without spacing
    plain: str  # also without accents
    words: tuple[str, ...]  # without case, sorted
    mark: str

    @classmethod
    def of(cls, text: str, surname: str = "") -> "Name":
        label = read_label(text)
        name = exact(label.name)
        words, cjk = _WORD.findall(name), not name.isascii() and is_cjk(label.name)
        if cjk and len(words) == 1:
            words = [exact(part) for part in parts_of(label.name, surname)[:2] if part]
        # A name of one word may be a username, and "Lina" is not "Li Na".
        spelt = f" {_SPACING.sub('', name)}" if cjk or " " in name or "," in name else name
        plain = without_accents(spelt)
        return cls(label, surname, name, spelt, plain, tuple(sorted(words)), fold(label.mark))

    @property
    def plain_words(self) -> tuple[str, ...]:
        return tuple(sorted(map(without_accents, self.words)))

    def agrees_in_accents(self, other: "Name") -> bool:
        unaccented = self.spelt == self.plain or other.spelt == other.plain
        return unaccented or self.spelt == other.spelt or self.words == other.words


class Candidate(NamedTuple):
    person: Known
    name: Name
    reading: Reading


class Index:
    def __init__(self, people: Iterable[Known]) -> None:
        self.people = {one.id: one for one in sorted(people, key=lambda one: not one.entrant)}
        self._names: dict[int, Name] = {}
        self._by_label: defaultdict[tuple[str, str], list[Candidate]] = defaultdict(list)
        self._by_name: defaultdict[object, list[Candidate]] = defaultdict(list)
        for one in self.people.values():
            name = self._names[one.id] = Name.of(one.label, one.surname)
            candidate = Candidate(one, name, Reading.SAME)
            self._by_label[name.spelt, name.mark].append(candidate)
            if not one.anonymised:
                self._by_name[name.plain].append(candidate)
                self._by_name[name.plain_words].append(candidate)
            for spelling in map(Name.of, one.spellings):
                remembered = Candidate(one, spelling, Reading.REMEMBERED)
                self._by_label[spelling.spelt, spelling.mark].append(remembered)

    def labelled(self, name: Name) -> list[Candidate]:
        """Returns those whose label it is, or is remembered as."""
        return self._by_label.get((name.spelt, name.mark), [])[:MAX_NAMESAKES]

    def candidates(self, name: Name) -> list[Candidate]:
        """Returns everyone whom the name means unless a detail says otherwise, each once."""
        found: dict[int, Candidate] = {}
        for one in (*self.labelled(name), *self._named(name)):
            if one.person.id not in found or one.reading < found[one.person.id].reading:
                found[one.person.id] = one
        return list(found.values())

    def _named(self, name: Name) -> Iterator[Candidate]:
        for one in self._by_name.get(name.plain, [])[:MAX_NAMESAKES]:
            if one.name.spelt == name.spelt:
                yield one
            elif name.agrees_in_accents(one.name):
                yield one._replace(reading=Reading.ACCENTS)
        for one in self._by_name.get(name.plain_words, [])[:MAX_NAMESAKES]:
            reordered = one.name.plain != name.plain and name.agrees_in_accents(one.name)
            if reordered and _is_same_in_any_order(name, one):
                yield one._replace(reading=Reading.ORDER)

    def similar(self, lines: Mapping[int, tuple[Wanted, Name]]) -> defaultdict[int, list[int]]:
        """Returns, by line, the people with a similar name or the same id, the likeliest first."""
        found: defaultdict[int, list[int]] = defaultdict(list)
        if not lines or not self._offered:
            return found
        for at, (line, _name) in lines.items():
            found[at] += [who for one in line.ids for who in self._by_id.get(one, [])[:2]]
        # Lines take the numbers below zero, so that they come first in each pair.
        names = {-1 - at: fold(name.label.name) for at, (_line, name) in lines.items()}
        for _likeness, first, second in likely_duplicates(self._offered | names):
            if first < 0 <= second and second not in found[-1 - first]:
                found[-1 - first].append(second)
        return found

    @cached_property
    def _offered(self) -> dict[int, str]:
        shown = (one.id for one in self.people.values() if not (one.hidden or one.anonymised))
        return {who: fold(self._names[who].label.name) for who in shown}

    @cached_property
    def _by_id(self) -> dict[Id, list[int]]:
        found = defaultdict(list)
        for who in self._offered:
            for one in self.people[who].ids:
                found[one].append(who)
        return found


def _is_same_in_any_order(name: Name, known: Candidate) -> bool:
    """The name "Thomas, James" is "James Thomas", but not "James, Thomas"."""
    names = name, known.name
    marked = [marked_surname(one.label.name) for one in names]
    surnames = [fold(one.surname or found) for one, found in zip(names, marked, strict=True)]
    if all(surnames):
        ours, theirs = (set(_WORD.findall(surname)) for surname in surnames)
        return not ours.isdisjoint(theirs)
    in_cjk = any(surnames) and is_cjk(name.label.name)  # whose surname always comes first
    return any(marked) or in_cjk or known.person.entrant
