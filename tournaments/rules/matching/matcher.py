"""Matching a list of names, in which two lines are two people."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from tournaments.rules.countries import same_country
from tournaments.rules.labels import (
    Label,
    is_whole_name,
    joined_names,
    without_number_or_title,
    without_start_numbers,
)
from tournaments.rules.matching.choosing import Choice, Chooser, Evidence, differ_in_birth_or_id
from tournaments.rules.matching.index import Index, Name
from tournaments.rules.matching.terms import Doubt, Known, Match, Reading, Wanted
from tournaments.rules.names import fold

MAX_COMPARED = 20  # lines with one name; each further one is compared only with these
MAX_OFFERED = 8  # similar names in one question


class Matcher:
    def __init__(self, people: Iterable[Known]) -> None:
        self._index = Index(people)

    def members(self, text: str) -> list[str]:
        """Returns the members if the text joins people's names, and otherwise just the text.

        A part is a person's name if it is known or has several words, so "Salt & Pepper" is one.
        """
        names = joined_names(text)
        if len(names) == 1:
            return [text]
        known = [self._index.candidates(Name.of(name)) for name in names]
        entered = all(any(one.person.entrant for one in found) for found in known)
        if self._index.labelled(Name.of(text)) and not entered:
            return [text]
        people = all(found or is_whole_name(n) for n, found in zip(names, known, strict=True))
        return names if people else [text]

    def namesakes(self, text: str) -> list[int]:
        """Returns everyone who has the name, whatever their details."""
        return [one.person.id for one in self._index.candidates(Name.of(text))]

    def match(
        self, lines: Sequence[Wanted], correcting: bool = False, similar: bool = True
    ) -> list[Match]:
        """`correcting` is for a list of people. Without `similar`, a similar name is just new."""
        batch = _Batch(self._index, lines, correcting)
        matches = batch.matches()
        return batch.with_similar(matches) if similar else matches

    def match_each(self, lines: Sequence[Wanted]) -> list[Match]:
        """Matches lines of which several may mean one person, as in a file of results."""
        batch = _Batch(self._index, lines, correcting=False)
        return batch.with_similar([batch.choose(at).match for at in range(len(lines))])


class _Batch:
    def __init__(self, index: Index, lines: Sequence[Wanted], correcting: bool) -> None:
        self.index, self.lines, self.correcting = index, lines, correcting
        self.texts = without_start_numbers([line.text for line in lines])
        self.names = list(map(Name.of, self.texts, (line.surname for line in lines)))
        self.candidates = list(map(index.candidates, self.names))
        self.taken: set[int] = set()
        self._named = Counter(name.plain for name in self.names)
        self._alike = defaultdict(list)
        for at, name in enumerate(self.names):
            self._alike[name.plain, name.mark].append(at)

    def matches(self) -> list[Match]:
        choices = [self.choose(at) for at in range(len(self.lines))]

        def sureness(at: int) -> tuple[bool, Evidence, Reading]:
            evidence, match = choices[at]
            guess = evidence != Evidence.MARK and bool(self.names[at].mark)
            return guess, evidence, match.reading

        found: dict[int, Match] = {}
        for at in sorted(range(len(choices)), key=sureness):
            choice = choices[at]
            lost = any(one.person.id in self.taken for one in self.candidates[at])
            if lost:
                choice = self._merged(at, choice) or self.choose(at)
            match = found[at] = self._beside_namesakes(at, choice, found)
            if match.person and match.reading != Reading.REMEMBERED:
                self.taken.add(match.person)
        return [self._with_note_kept(at, found[at]) for at in range(len(choices))]

    def _with_note_kept(self, at: int, match: Match) -> Match:
        """A bracket that tells nobody apart is kept as typed, where a short name hides it."""
        name = self.names[at]
        if (
            not name.mark
            or name.mark.isdigit()
            or self.candidates[at]
            or self._named[name.plain] > 1
        ):
            return match
        return match._replace(label=Label(without_number_or_title(self.texts[at])))

    def _merged(self, at: int, choice: Choice) -> Choice | None:
        """A list that led to a merge names one person twice, so both lines keep them."""
        evidence, match = choice
        if not match.person or match.reading == Reading.REMEMBERED:
            return choice if match.person else None
        name, spellings = self.names[at], map(Name.of, self.index.people[match.person].spellings)
        marks = {one.mark for one in spellings if one.plain == name.plain}
        merged = name.mark in marks or (marks and evidence < Evidence.NAME)
        if merged and match.person in self.taken:
            return Choice(evidence, match._replace(reading=Reading.REMEMBERED))
        return None

    def with_similar(self, matches: list[Match]) -> list[Match]:
        """Turns a new name into a question if it resembles one that no other line has taken."""
        new = [at for at, one in enumerate(matches) if not (one.doubt or self.candidates[at])]
        unknown = {at: (self.lines[at], self.names[at]) for at in new}
        for at, people in self.index.similar(unknown).items():
            if offered := tuple(who for who in people if who not in self.taken)[:MAX_OFFERED]:
                matches[at] = matches[at]._replace(doubt=Doubt.SIMILAR, candidates=offered)
        return matches

    def choose(self, at: int) -> Choice:
        name = self.names[at]
        free = [one for one in self.candidates[at] if one.person.id not in self.taken]
        correcting = self.correcting and len(self._alike[name.plain, name.mark]) == 1
        return Chooser(self.lines[at], name, self.index.labelled(name)).choose(free, correcting)

    def _beside_namesakes(self, at: int, choice: Choice, found: dict[int, Match]) -> Match:
        """Lines with the same name are different people only if their details say so."""
        line, name, match = self.lines[at], self.names[at], choice.match
        alike = self._alike[name.plain, name.mark][:MAX_COMPARED]
        if len(alike) == 1:
            return match
        asked, others = Match(name.label, candidates=match.people), []
        for n in alike:
            if n != at and self._is_same_name(name, self.names[n]):
                differs = _differ(line, self.lines[n])
                if n in found and not differs:
                    return asked._replace(doubt=Doubt.TWICE, other_line=n)
                others += [n] * differs
        rivals = [n for n in others if not (n in found and found[n].person)]
        if rivals and match.person and choice.evidence == Evidence.NAME:
            return asked._replace(doubt=Doubt.NAMESAKES, other_line=rivals[0])
        for n in [] if match.person or match.doubt else others:
            if n in found and not _differ_in_birth_or_id(line, self.lines[n]):
                return asked._replace(doubt=Doubt.OTHER_ORIGIN, other_line=n)
        return match

    def _is_same_name(self, one: Name, other: Name) -> bool:
        """Muller is Müller, unless both spellings are known."""
        if one.written == other.written:
            return True
        known = (
            any(n.written == c.name.written for c in self.index.labelled(n)) for n in (one, other)
        )
        return one.agrees_in_accents(other) and not all(known)


def _differ_in_birth_or_id(line: Wanted, other: Wanted) -> bool:
    if line.born and other.born and line.born != other.born:
        return True
    return bool(line.ids and other.ids) and differ_in_birth_or_id(line, Known(0, "", ids=other.ids))


def _differ(line: Wanted, other: Wanted) -> bool:
    return bool(
        _differ_in_birth_or_id(line, other)
        or (line.club and other.club and fold(line.club) != fold(other.club))
        or (line.country and other.country and not same_country(line.country, other.country))
    )
