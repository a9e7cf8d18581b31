"""Choosing among the people who have a line's name, by the details that it gives."""

import re
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NamedTuple

from tournaments.rules.countries import same_country
from tournaments.rules.matching.index import Candidate, Name
from tournaments.rules.matching.terms import Check, Doubt, Known, Match, Reading, Wanted
from tournaments.rules.names import fold

_NAMESAKE_NUMBER = re.compile(r"[2-9]|[1-9][0-9]")  # unlike a year or a rating


class Evidence(IntEnum):
    """Why a line means a person, the surest first. A surer line takes them from another."""

    MARK = 0
    BIRTH_OR_ID = 1
    ORIGIN = 2
    NAME = 3
    NONE = 4


class Choice(NamedTuple):
    evidence: Evidence
    match: Match


def differ_in_birth_or_id(line: Wanted, person: Known) -> bool:
    if line.born and person.born and line.born not in person.born:
        return True
    kinds = {kind for kind, _value in person.ids}
    return any(one[0] in kinds and one not in person.ids for one in line.ids)


class Chooser:
    """Chooses for one line. `labelled` are the candidates whose label the line has."""

    def __init__(self, line: Wanted, name: Name, labelled: Sequence[Candidate]) -> None:
        self.line, self.name, self.labelled = line, name, labelled

    def choose(self, candidates: list[Candidate], correcting: bool) -> Choice:
        """With `correcting`, a sole candidate is chosen whatever their date of birth or id."""
        if not candidates:
            return self._ask(None, [])
        fitting = [one for one in candidates if not differ_in_birth_or_id(self.line, one.person)]
        if self.name.mark and (marked := self._by_label(fitting)):
            several = self._ask(Doubt.SEVERAL, marked)
            return several if marked[1:] else self._pick(marked[0], Evidence.MARK)
        confirmed = list(filter(self._has_birth_or_id, fitting))
        if len(confirmed) == 1:
            return self._pick(confirmed[0], Evidence.BIRTH_OR_ID)
        if self.name.mark and not self._by_label(candidates):
            return self._with_unknown_mark(fitting)
        if self.name.mark:
            candidates, fitting = self._by_label(candidates), []
        if fitting:
            return self._among(confirmed or fitting, [] if confirmed else candidates)
        if correcting and len(candidates) == 1:
            return self._pick(candidates[0], Evidence.NAME, Check.CORRECTED)
        return self._ask(Doubt.OTHER_DETAILS, candidates)

    def _among(self, fitting: list[Candidate], everyone: list[Candidate]) -> Choice:
        entrants = [one for one in fitting if one.person.entrant]
        passed_over = [one for one in everyone if one.person.entrant]
        from_there = self._by_origin(fitting)
        # The details point away from the event's own entrant.
        if (passed_over and not entrants) or (
            entrants and from_there and not self._by_origin(entrants)
        ):
            return self._ask(Doubt.SEVERAL, [*passed_over, *fitting])
        left = entrants or fitting
        closest = min(one.reading for one in left)
        left = [one for one in left if one.reading == closest]
        from_there = self._by_origin(left)
        if len(from_there) == 1:
            return self._pick(from_there[0], Evidence.ORIGIN)
        left = from_there or left
        # To be the only namesake without another date of birth is not to be picked out by one.
        left_over = len(fitting) < len(everyone) and not entrants
        chosen = left if len(left) == 1 and not left_over else self._by_label(left)
        if len(chosen) == 1:
            return self._pick(chosen[0], Evidence.NAME, Check.LABEL if left[1:] else None, left)
        if len(left) == 1:
            return self._ask(Doubt.OTHER_DETAILS, [*left, *everyone])
        return self._ask(Doubt.SEVERAL, left)

    def _with_unknown_mark(self, fitting: list[Candidate]) -> Choice:
        """Nobody has the label, so the mark describes someone or means a new person."""
        if _NAMESAKE_NUMBER.fullmatch(self.name.mark):
            renamed = self._by_origin([one for one in fitting if _is_described(one)])
            return self._ask(Doubt.SIMILAR if renamed else None, renamed)
        plain = [one for one in fitting if not _is_described(one)]
        described = [one for one in plain if _describes(self.name.mark, one.person)]
        entrants = [one for one in plain if one.person.entrant]
        for found, evidence in ((described, Evidence.ORIGIN), (entrants, Evidence.NAME)):
            if len(found) == 1:
                return self._pick(found[0], evidence)
        return self._ask(Doubt.SIMILAR if plain else None, plain)

    def _by_label(self, candidates: list[Candidate]) -> list[Candidate]:
        """A person's own label outranks a remembered one, and the same spacing another."""
        among = {one.person.id for one in candidates}
        found = [one for one in self.labelled if one.person.id in among]
        found += [one for one in candidates if one.name.mark == self.name.mark]  # in another order
        ranks = [(one.reading, one.name.written != self.name.written) for one in found]
        best = {one.person.id: one for one, r in zip(found, ranks, strict=True) if r == min(ranks)}
        return list(best.values())

    def _by_origin(self, candidates: list[Candidate]) -> list[Candidate]:
        """Returns those with the line's club and country, or else with one of the two."""
        club, country = fold(self.line.club), self.line.country
        tests: list[Callable[[Known], object]] = [
            lambda one: club and club in map(fold, one.clubs),
            lambda one: country and any(same_country(country, theirs) for theirs in one.countries),
        ]
        found: list[Candidate] = []
        for test in tests:
            found = [one for one in found or candidates if test(one.person)] or found
        return found

    def _has_birth_or_id(self, one: Candidate) -> bool:
        return self.line.born in one.person.born or not self.line.ids.isdisjoint(one.person.ids)

    def _pick(
        self,
        one: Candidate,
        evidence: Evidence,
        check: Check | None = None,
        others: Sequence[Candidate] = (),
    ) -> Choice:
        match = Match(self.name.label, one.person.id, one.reading)
        if check := Check.REMEMBERED if one.reading == Reading.REMEMBERED else check:
            people = tuple(dict.fromkeys(each.person.id for each in (one, *others)))
            match = match._replace(check=check, candidates=people)
        return Choice(evidence, match)

    def _ask(self, doubt: Doubt | None, candidates: list[Candidate]) -> Choice:
        people = tuple(dict.fromkeys(one.person.id for one in candidates))
        return Choice(Evidence.NONE, Match(self.name.label, doubt=doubt, candidates=people))


def _is_described(one: Candidate) -> bool:
    """Whether someone has told them apart by a town or a club, rather than by a number."""
    return bool(one.name.mark) and not one.name.mark.isdigit()


def _describes(mark: str, person: Known) -> bool:
    return (
        mark in map(fold, person.clubs)
        or mark in [str(born.year) for born in person.born]
        or any(same_country(mark, country) for country in person.countries)
    )
