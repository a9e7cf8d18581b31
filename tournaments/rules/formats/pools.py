from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from games.messages import _
from tournaments.rules.formats.base import StageFormat
from tournaments.rules.formats.registry import get_format
from tournaments.rules.formats.round_robin import RoundRobin
from tournaments.rules.formats.swiss import Swiss
from tournaments.rules.planner import Constraints, Plan
from tournaments.rules.pools import MOST_POOLS, pool_name, pools_of, snake, split
from tournaments.rules.results import Bye, ByeKind, EntryId, Format, Note, StageResults
from tournaments.rules.seating import round_robin
from tournaments.rules.seating.next_round import check_enough_players, check_rounds_left
from tournaments.rules.seating.plan import Lineup, Seating, SeatingError, Table
from tournaments.rules.sentences import seating_message

USUAL_POOL = 4  # players, in the planner's suggestion


class Pools(StageFormat):
    """The base of a format in which each pool is seated by itself, as `within` would seat it."""

    has_pools = True

    @property
    def within(self) -> StageFormat:
        return get_format(self.key)

    def before_seating(self, stage: StageResults, lineup: Lineup) -> tuple[StageResults, Lineup]:
        first = not stage.rounds_seated
        pools = snake(stage.entrants, stage.pools, lineup.clubs) if first else pools_of(stage)
        return super().before_seating(replace(stage, pool_of=pools), lineup)

    def seat(self, stage: StageResults, lineup: Lineup) -> Seating:
        check_rounds_left(stage, stage.rounds_planned)
        pools, number = pools_of(stage), stage.rounds_seated + 1
        tables: list[Table] = []
        byes: list[Bye] = []
        warnings = [*self._warnings(stage, lineup)]
        players: dict[int, list[EntryId]] = {pool: [] for pool in pools.values()}
        for player in lineup.players:
            players[pools[player]].append(player)
        for pool, own in split(stage).items():
            seating = self.seat_pool(own, replace(lineup, players=players[pool]), number)
            why = Note(seating_message("in_pool", pool=pool_name(pool)))
            tables += [table._replace(reasons=(why, *table.reasons)) for table in seating.tables]
            byes += seating.byes
            warnings += seating.warnings
        if not tables:
            raise SeatingError(_("No pool has a match left to play. To play on, add a stage."))
        return Seating(tables, byes, warnings)

    def seat_pool(self, pool: StageResults, lineup: Lineup, number: int) -> Seating:
        return self.within.seat(pool, lineup)

    def after_seating_by_hand(
        self, stage: StageResults, lineup: Lineup, seating: Seating
    ) -> Seating:
        pools = pools_of(stage)
        mixed = [
            Note(seating_message("other_pools"), (one, other))
            for table in seating.tables
            for one, other in combinations(table.seats, 2)
            if one in pools and other in pools and pools[one] != pools[other]
        ]
        return replace(seating, warnings=[*seating.warnings, *mixed])

    def annulled(self, stage: StageResults) -> frozenset[EntryId]:
        pools = split(stage).values() if stage.withdrawn else ()
        return frozenset().union(*map(self.within.annulled, pools))

    def plans(self, constraints: Constraints) -> Iterator[Plan]:
        return iter(())

    def _warnings(self, stage: StageResults, lineup: Lineup) -> Iterator[Note]:
        if stage.rounds_seated:
            return
        check_enough_players(lineup.players)
        pools = pools_of(stage)
        if (count := max(pools.values())) < stage.pools:
            yield Note(seating_message("fewer_pools", wanted=stage.pools, pools=count))
        first: dict[tuple[int, str], EntryId] = {}
        for entry, pool in pools.items():
            club = lineup.clubs.get(entry)
            if club and (mate := first.setdefault((pool, club), entry)) != entry:
                text = seating_message("same_club_in_pool", pool=pool_name(pool))
                yield Note(text, (mate, entry))


class RoundRobinPools(Pools, RoundRobin):
    """Everyone meets everyone in their pool. A pool that finishes early sits out."""

    trf_type = None

    def seat_pool(self, pool: StageResults, lineup: Lineup, number: int) -> Seating:
        if round_robin.length(pool) < number:
            return Seating([], [Bye(number, entry, ByeKind.REST) for entry in pool.entrants])
        return super().seat_pool(pool, lineup, number)

    def planned_rounds(self, stage: StageResults) -> int:
        return max(map(self.within.planned_rounds, split(stage).values()), default=0)

    def plans(self, constraints: Constraints) -> Iterator[Plan]:
        players = constraints.players
        pools = min(-(-players // USUAL_POOL), MOST_POOLS)
        if constraints.table_size > 2 or players < 6:
            return
        sizes = [len(range(pool, players, pools)) for pool in range(pools)]
        lengths = [size - 1 + size % 2 for size in sizes]
        tables = [
            sum(size // 2 for size, length in zip(sizes, lengths, strict=True) if length > number)
            for number in range(max(lengths))
        ]
        through = constraints._replace(players=2 * pools)
        then = next(iter(get_format(Format.KNOCKOUT).plans(through))).tables
        why = _("Everyone has a few matches in a pool, and the top two of each play a knockout.")
        yield Plan([*tables, *then], why, pools=pools, qualifiers=through.players)


class SwissPools(Pools, Swiss):
    """A Swiss in each pool. Someone who is alone in their pool has a bye."""

    trf_type = None

    def seat_pool(self, pool: StageResults, lineup: Lineup, number: int) -> Seating:
        if len(lineup.players) < 2:
            return Seating([], [Bye(number, entry, lineup.bye) for entry in lineup.players])
        return super().seat_pool(pool, lineup, number)

    def planned_rounds(self, stage: StageResults) -> int:
        usual = max(map(self.within.planned_rounds, split(stage).values()), default=0)
        if stage.rounds_planned or stage.table_size > 2:
            return usual
        return max(1, stage.rounds_seated, min(usual, self.max_rounds_without_rematch(stage)))

    def max_rounds_without_rematch(self, stage: StageResults) -> int:
        pools = (pool for pool in split(stage).values() if len(pool.entrants) > 1)
        return min((Swiss.max_rounds_without_rematch(self, pool) for pool in pools), default=0)

    def usual_table_sizes(self, stage: StageResults, seated: int) -> set[int]:
        return set(range(2, stage.table_size + 1))
