"""The players of a Swiss round, with their points as integers for speed."""

from collections import defaultdict
from math import lcm

from tournaments.rules.results import EntryId
from tournaments.rules.seating.history import History
from tournaments.rules.seating.plan import Lineup

# Keeps a matching's weights within 128 bits. Only a wider range of points is rounded.
_SCORE_STEPS = 4096


class Field:
    def __init__(self, lineup: Lineup, history: History) -> None:
        self.lineup = lineup
        self.history = history
        ratios = [lineup.points.get(player, 0).as_integer_ratio() for player in lineup.players]
        unit = lcm(*{denominator for _, denominator in ratios})
        whole = [numerator * (unit // denominator) for numerator, denominator in ratios]
        lowest = min(whole)
        step = (max(whole) - lowest) // _SCORE_STEPS + 1
        # The lowest score is 0.
        self.score = {
            player: (points - lowest) // step
            for player, points in zip(lineup.players, whole, strict=True)
        }
        self.players = sorted(lineup.players, key=self.score.__getitem__, reverse=True)
        self.rank = {player: rank for rank, player in enumerate(self.players)}
        self.apart: defaultdict[EntryId, set[EntryId]] = defaultdict(set)
        for one, other in lineup.apart:
            self.apart[one].add(other)
            self.apart[other].add(one)

    def clubmates(self, one: EntryId, other: EntryId) -> bool:
        club = self.lineup.clubs.get(one)
        return bool(club) and club == self.lineup.clubs.get(other)

    def may_meet(self, one: EntryId, other: EntryId) -> bool:
        return other not in self.history.met[one] and other not in self.apart.get(one, ())
