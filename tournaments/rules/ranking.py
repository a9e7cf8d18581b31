"""Ranks a stage's entrants by the format's ranking key, then by tie-breaks, then by rulings."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import reduce
from itertools import chain
from typing import Any

from tournaments.rules.crosstable import Crosstable
from tournaments.rules.figures import Figure, average_position, sort_key, tied_groups
from tournaments.rules.formats.registry import format_of
from tournaments.rules.results import EntryId, StageResults
from tournaments.rules.tiebreaks import TIEBREAKS
from tournaments.rules.tiebreaks.base import Tie

Group = list[EntryId]
Place = tuple[EntryId, int, Fraction]  # with the rank, and the position before tie-breaks


class Ranking:
    def __init__(self, stage: StageResults) -> None:
        self.format = format_of(stage)
        self.breaks_ties = "tiebreaks" in self.format.settings
        self.stage = self.format.before_ranking(stage)
        self.crosstable = Crosstable(self.stage)
        self.tiebreaks = list(dict.fromkeys(stage.tiebreaks))
        self.figures: dict[EntryId, dict[str, Figure]] = {entry: {} for entry in stage.entrants}
        key, pools = self.format.ranking_key, self.pools()
        self.sort_keys = {
            e: (e not in stage.disqualified, key(self.crosstable, e), pools.get(e, 0))
            for e in stage.entrants
        }
        # Those tied before tie-breaks, best first, each split into the groups that share a place.
        self.score_groups = [
            self._with_rulings(self._break_tie(tied))
            for tied in tied_groups(stage.entrants, self.sort_keys.__getitem__)
        ]

    def pools(self) -> Mapping[EntryId, int]:
        """Players of different pools are never tied."""
        return {}

    def places(self) -> Iterator[Place]:
        """Yield every entrant's place, best first."""
        ahead = 0
        for tied in self.score_groups:
            position = average_position(ahead, sum(map(len, tied)))
            for group in tied:
                for entry in group:
                    yield entry, ahead + 1, position
                ahead += len(group)

    def rivals(self, entry: EntryId) -> list[Group]:
        """Return the table that the entrant is ranked in, as the groups that share a place."""
        return [group for tied in self.score_groups for group in tied]

    def row_values(self, entry: EntryId) -> dict[str, Any]:
        return self.format.row_values(self.crosstable, entry)

    def ties(self, entry: EntryId) -> dict[str, Tie]:
        """Return, for each tie-break, who was still tied with this entrant when it was applied."""
        tie = [other for other, key in self.sort_keys.items() if key == self.sort_keys[entry]]
        ties = {}
        for key in self.tiebreaks:
            ties[key] = frozenset(tie)
            tie = next(group for group in self._split(tie, key) if entry in group)
        return ties

    def missing_figures(self, tie: Tie, key: str) -> Group:
        """Return the entrants who have no figure for this tie-break, which is then skipped."""
        return [entry for entry in tie if self.figures[entry][key] is None]

    def _break_tie(self, tied: Group) -> list[Group]:
        groups, crosstable, figures = [tied], self.crosstable, self.figures
        for key in self.tiebreaks:
            figure, split = TIEBREAKS[key].figure, []
            for group in groups:
                tie = frozenset(group)
                for entry in group:
                    figures[entry][key] = figure(crosstable, entry, tie)
                split += self._split(group, key) if len(group) > 1 else [group]
            groups = split
        return groups

    def _with_rulings(self, groups: list[Group]) -> list[Group]:
        """Each ruling reorders only the entrants that it compared."""
        stage = self.stage
        rulings: dict[int | None, dict[EntryId, int]] = defaultdict(dict)
        for entry in chain(*groups) if stage.rulings else ():
            if entry in stage.rulings:
                rulings[stage.ruling_groups.get(entry)][entry] = stage.rulings[entry]
        return reduce(_apply_ruling, rulings.values(), groups)

    def _split(self, group: Group, key: str) -> list[Group]:
        if not self.breaks_ties:
            return [group]
        keys = {}
        for entry in group:
            if (figure := self.figures[entry][key]) is None:
                return [group]
            keys[entry] = sort_key(figure)
        return tied_groups(group, keys.__getitem__, lowest_first=TIEBREAKS[key].lowest_first)


def _apply_ruling(groups: list[Group], rulings: Mapping[EntryId, int]) -> list[Group]:
    """Reorder the entrants in a ruling among the places that they already hold."""
    held = {entry: index for index, group in enumerate(groups) for entry in group}
    named = [entry for entry in held if entry in rulings]
    if len({rulings[entry] for entry in named}) < 2:
        return groups
    spots = [held[entry] for entry in named]
    ruled = tied_groups(named, lambda entry: (rulings[entry], held[entry]), lowest_first=True)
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
