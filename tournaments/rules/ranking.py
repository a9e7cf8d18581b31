"""Putting a stage's entrants in order: by merit, then by tie-breaks, then by any ruling."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property, reduce
from itertools import chain
from typing import Any, NamedTuple

from tournaments.rules.bracket import as_drawn
from tournaments.rules.figures import Figure, level_groups, sort_key
from tournaments.rules.ledger import Ledger
from tournaments.rules.results import EntryId, Format, MatchResult, StageResults
from tournaments.rules.tiebreaks import TIEBREAKS
from tournaments.rules.tiebreaks.base import Tie

Group = list[EntryId]


class Run(NamedTuple):
    """How far an entrant has got in a knockout. The greater stands higher."""

    round: int  # the last that they reached
    still_in: bool
    finish: int = 0  # higher for a better place in the final or the bronze match


class Ranking:
    def __init__(self, stage: StageResults) -> None:
        self.stage = as_drawn(stage) if stage.format is Format.KNOCKOUT else stage
        self.ledger = Ledger(self.stage)
        self.keys = list(dict.fromkeys(stage.tiebreaks))
        self.figures: dict[EntryId, dict[str, Figure]] = {entry: {} for entry in stage.entrants}
        self.merits = {entry: self._merit(entry) for entry in stage.entrants}
        # Those level before tie-breaks, each split into the groups that share a place.
        self.levels = [
            self._with_rulings(self._break(level))
            for level in level_groups(stage.entrants, self.merits.__getitem__)
        ]

    def ties(self, entry: EntryId) -> dict[str, Tie]:
        """Who was still level with this entrant when each tie-break's turn came."""
        tie = [other for other, merit in self.merits.items() if merit == self.merits[entry]]
        ties = {}
        for key in self.keys:
            ties[key] = frozenset(tie)
            tie = next(group for group in self._split(tie, key) if entry in group)
        return ties

    def lacking(self, tie: Tie, key: str) -> Group:
        """Those for want of whose figure a tie-break is skipped."""
        return [entry for entry in tie if self.figures[entry][key] is None]

    def run(self, entry: EntryId) -> Run:
        outings = self.ledger.outings[entry]
        if not outings:
            return Run(0, not self.ledger.rounds)
        number, tally, match, seat = outings[-1]
        outcome = tally.outcome
        if outcome is None:
            return self._through(number)
        finish = 1 + len(match.seats) - outcome.places[seat]
        if match.bronze:
            return Run(number - 1, False, finish if outcome.through else 1)
        if not outcome.over:
            return Run(number, True)
        if match is self._final:
            return Run(number, False, finish)
        if seat in outcome.through:
            return self._through(number)
        return Run(number, False)

    def _through(self, number: int) -> Run:
        """Someone who went through, but whose seat another has taken, got no further."""
        return Run(number + 1, True) if number == self.ledger.rounds else Run(number, False)

    @cached_property
    def _final(self) -> MatchResult | None:
        stage, last = self.stage, self.ledger.rounds
        matches = [match for match in stage.matches if match.round == last and not match.bronze]
        alone = len(matches) == 1 and not any(bye.round == last for bye in stage.byes)
        return matches[0] if alone else None

    def _merit(self, entry: EntryId) -> tuple[Any, ...]:
        allowed, points = entry not in self.stage.disqualified, self.ledger.points[entry]
        if self.stage.format is Format.KNOCKOUT:
            return allowed, self.run(entry)
        if self.stage.format is Format.SCORE_LIST:
            scores = sum(len(outing[1].finishes) for outing in self.ledger.outings[entry])
            # Where the lowest wins, missing a round must not be a way to win.
            return (
                (allowed, scores, -points)
                if self.ledger.counts_down
                else (allowed, scores > 0, points)
            )
        return allowed, points

    def _break(self, level: Group) -> list[Group]:
        groups, ledger, figures = [level], self.ledger, self.figures
        for key in self.keys:
            figure, split = TIEBREAKS[key].figure, []
            for group in groups:
                tie = frozenset(group)
                for entry in group:
                    figures[entry][key] = figure(ledger, entry, tie)
                split += self._split(group, key) if len(group) > 1 else [group]
            groups = split
        return groups

    def _with_rulings(self, groups: list[Group]) -> list[Group]:
        """Each ruling orders only those whom it compared."""
        stage = self.stage
        rulings: dict[int | None, dict[EntryId, int]] = defaultdict(dict)
        for entry in chain(*groups) if stage.rulings else ():
            if entry in stage.rulings:
                rulings[stage.ruling_groups.get(entry)][entry] = stage.rulings[entry]
        return reduce(_ruled, rulings.values(), groups)

    def _split(self, group: Group, key: str) -> list[Group]:
        if self.stage.format is Format.KNOCKOUT:
            return [group]
        keys = {}
        for entry in group:
            if (figure := self.figures[entry][key]) is None:
                return [group]
            keys[entry] = sort_key(figure)
        return level_groups(group, keys.__getitem__, lowest_first=TIEBREAKS[key].lowest_first)


def _ruled(groups: list[Group], rulings: Mapping[EntryId, int]) -> list[Group]:
    """Those whom a ruling names fill, in its order, the places that they held between them."""
    held = {entry: index for index, group in enumerate(groups) for entry in group}
    named = [entry for entry in held if entry in rulings]
    if len({rulings[entry] for entry in named}) < 2:
        return groups
    spots = [held[entry] for entry in named]
    ruled = level_groups(named, lambda entry: (rulings[entry], held[entry]), lowest_first=True)
    arrivals: dict[int, list[Group]] = {}
    filled = 0
    for group in ruled:
        arrivals.setdefault(spots[filled], []).append(group)
        filled += len(group)
    result = []
    for index, group in enumerate(groups):
        result += arrivals.get(index, [])
        if others := [entry for entry in group if entry not in rulings]:
            result.append(others)
    return result
