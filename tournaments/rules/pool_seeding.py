"""Seeds a bracket after pools, so that two from one pool meet as late as possible.

The pools' winners keep their seeds. The others change seeds only with those who had the same place.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from random import Random

from tournaments.rules import draw
from tournaments.rules.points import advancing
from tournaments.rules.pools import pool_name
from tournaments.rules.results import EntryId, Note, StageResults
from tournaments.rules.seating.plan import Lineup, Seating
from tournaments.rules.sentences import seating_message

Origins = Mapping[EntryId, tuple[int, int]]  # the pool, and the place among its qualifiers
Earliness = Callable[[int, int], int]  # of two seeds: how many rounds before the last they can meet

_ATTEMPTS = 300
_MOST_WORK = 500_000  # pairs of seeds compared


def reseeded(stage: StageResults, lineup: Lineup) -> tuple[StageResults, Lineup]:
    """The arguments for seating a bracket's first round, with the players in their new order."""
    if stage.rounds_seated or not lineup.origins:
        return stage, lineup
    players = _Search(lineup.players, lineup.origins, stage).run()
    return replace(stage, entrants=players), replace(lineup, players=players)


def with_origins(seating: Seating, origins: Origins) -> Seating:
    """Add to each table's reasons the pool that its players came from."""

    def reasons(seats: Sequence[EntryId]) -> list[Note]:
        known = [(entry, *origins[entry]) for entry in seats if entry in origins]
        notes = [
            Note(seating_message("qualified", place=place, pool=pool_name(pool)), (entry,))
            for entry, pool, place in known
        ]
        return notes + [Note(seating_message("pools_apart"))] * bool(notes)

    tables = [t._replace(reasons=(*t.reasons, *reasons(t.seats))) for t in seating.tables]
    return replace(seating, tables=tables)


def _earliness(stage: StageResults, players: int) -> Earliness:
    """At larger tables only the first round is drawn in advance, so only it can be arranged."""
    if stage.table_size > 2:
        tables = draw.larger_tables(range(players), stage.table_size, advancing(stage), int)
        table = {seed: at for at, seeds in enumerate(tables) for seed in seeds}
        return lambda one, other: int(table[one] == table[other])
    line = {seed: at for at, seed in enumerate(draw.seed_order(players))}
    rounds = (players - 1).bit_length()
    return lambda one, other: rounds - (line[one] ^ line[other]).bit_length()


class _Search:
    """Makes the swaps that help, nearest seeds first, and a random one whenever none does."""

    def __init__(self, players: Sequence[EntryId], origins: Origins, stage: StageResults) -> None:
        self.ranked, self.players = list(players), list(players)
        self.seed = {player: seed for seed, player in enumerate(players)}
        self.earliness, self.work = _earliness(stage, len(players)), 0
        self.whole_bracket = stage.table_size == 2
        pools, places = defaultdict(list), defaultdict(list)
        for seed, player in enumerate(players):
            pools[origins[player][0]].append(player)
            places[origins[player][1]].append(seed)
        self.mates = {player: pools[origins[player][0]] for player in players}
        self.choices = {p: places[origins[p][1]] for p in players if origins[p][1] > 1}
        # One meeting outweighs any number in later rounds.
        self.weights = [
            len(players) ** (2 * early) for early in range(len(players).bit_length() + 1)
        ]

    def run(self) -> list[EntryId]:
        random, best, cost, lowest = Random(0), list(self.players), 0, 0
        for _attempt in range(_ATTEMPTS):
            cost += self._improve()
            if cost < lowest:
                best, lowest = list(self.players), cost
            early = [player for player in self.choices if self._too_early(player)]
            if not early or self.work > _MOST_WORK:
                break
            for player in (random.choice(early), random.choice(list(self.choices))):
                cost += self._swap(player, random.choice(self.choices[player]))
        self.players, self.seed = best, {player: seed for seed, player in enumerate(best)}
        for seed, player in enumerate(self.ranked):  # whoever can have their own seed gets it
            if self.seed[player] > seed and player in self.choices:
                self._try(player, seed, worst=0)
        return self.players

    def _improve(self) -> int:
        """Return the change in cost."""
        total, before = 0, 1
        while total != before and self.work <= _MOST_WORK:
            before = total
            for player in filter(self._too_early, reversed(self.choices)):
                own = self.seed[player]
                nearest = sorted(self.choices[player], key=lambda seed: abs(seed - own))[1:]
                total += next(filter(None, (self._try(player, seed) for seed in nearest)), 0)
        return total

    def _too_early(self, player: EntryId) -> bool:
        """Whether they could meet one of their pool before a pool of that size must."""
        mates, own = self.mates[player], self.seed[player]
        unavoidable = max(0, (len(mates) - 1).bit_length() - 1) if self.whole_bracket else 0
        self.work += len(mates)
        others = (self.seed[mate] for mate in mates if mate != player)
        return any(self.earliness(own, other) > unavoidable for other in others)

    def _try(self, player: EntryId, seed: int, worst: int = -1) -> int:
        """Keep a swap if it changes the cost by `worst` or less, and return that change."""
        own = self.seed[player]
        if (change := self._swap(player, seed)) <= worst:
            return change
        self._exchange(player, own)
        return 0

    def _swap(self, player: EntryId, seed: int) -> int:
        other = self.players[seed]
        before = self._cost(player) + self._cost(other)
        self._exchange(player, seed)
        return self._cost(player) + self._cost(other) - before

    def _exchange(self, player: EntryId, seed: int) -> None:
        own, other = self.seed[player], self.players[seed]
        self.players[own], self.players[seed] = other, player
        self.seed[other], self.seed[player] = own, seed

    def _cost(self, player: EntryId) -> int:
        mates, own = self.mates[player], self.seed[player]
        self.work += len(mates)
        return sum([self.weights[self.earliness(own, self.seed[m])] for m in mates if m != player])
