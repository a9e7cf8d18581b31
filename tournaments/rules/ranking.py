"""Putting a stage's entrants in order: by merit, then by tie-breaks, then by any ruling."""

from collections import defaultdict
from collections.abc import Mapping
from functools import reduce
from itertools import chain

from tournaments.rules.figures import Figure, level_groups, sort_key
from tournaments.rules.formats.registry import format_of
from tournaments.rules.ledger import Ledger
from tournaments.rules.results import EntryId, StageResults
from tournaments.rules.tiebreaks import TIEBREAKS
from tournaments.rules.tiebreaks.base import Tie

Group = list[EntryId]


class Ranking:
    def __init__(self, stage: StageResults) -> None:
        self.format = format_of(stage)
        self.breaks_ties = "tiebreaks" in self.format.settings
        self.stage = self.format.before_ranking(stage)
        self.ledger = Ledger(self.stage)
        self.keys = list(dict.fromkeys(stage.tiebreaks))
        self.figures: dict[EntryId, dict[str, Figure]] = {entry: {} for entry in stage.entrants}
        self.merits = {
            entry: (entry not in stage.disqualified, self.format.merit(self.ledger, entry))
            for entry in stage.entrants
        }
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
        if not self.breaks_ties:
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
