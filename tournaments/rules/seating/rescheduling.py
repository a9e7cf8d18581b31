"""Schedules the remaining meetings of an all-play-all whose original schedule no longer fits."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from random import Random

from tournaments.rules.seating.covering import MOST_SEARCHED, cover
from tournaments.rules.seating.matching import cheapest_pairs
from tournaments.rules.seating.schedules import Schedule, Seats, full_schedule, listed

Played = tuple[frozenset[Seats], ...]  # each round's tables, with the seats of each sorted
Met = Counter[tuple[int, int]]

_PAIRS_TRIED = 6_000


@lru_cache(maxsize=64)
def reschedule(players: int, size: int, cycles: int, played: Played) -> Schedule:
    """The rounds to follow those `played`, as few as can be found."""
    met = Counter(pair for tables in played for seats in tables for pair in combinations(seats, 2))
    usual = _without_meetings_held(players, size, cycles, met)
    if not usual.rounds or players > MOST_SEARCHED:
        return usual
    searched = _pairs(players, cycles, met) if size == 2 else cover(players, size, met, cycles)
    return listed(searched) if len(searched) <= usual.rounds else usual


def _without_meetings_held(players: int, size: int, cycles: int, met: Met) -> Schedule:
    """Return the usual schedule for this field, without meetings that have been played."""
    full = full_schedule(players, size, cycles)

    def owed(number: int) -> Iterator[Seats]:
        cycle = number * cycles // full.rounds
        for seats in full.tables(number):
            if any(met[pair] <= cycle for pair in combinations(sorted(seats), 2)):
                yield seats

    kept = [number for number in range(full.rounds) if any(owed(number))]
    # At larger tables everyone plays every round, so that all have as many games to score in.
    tables = owed if size == 2 else full.tables
    return Schedule(len(kept), lambda number: tables(kept[number]))


def _pairs(players: int, cycles: int, met: Met) -> list[list[Seats]]:
    owed = Counter({pair: cycles - met[pair] for pair in combinations(range(players), 2)})
    owed = +owed
    busiest = max(_matches_left(owed).values())
    fewest = max(busiest, -(-owed.total() // (players // 2)))
    best = _match_rounds(players, owed, Random(0))
    for attempt in range(1, min(60, _PAIRS_TRIED // owed.total())):
        if len(best) == fewest:
            break
        best = min(best, _match_rounds(players, owed, Random(attempt)), key=len)
    return best


def _match_rounds(players: int, owed: Met, random: Random) -> list[list[Seats]]:
    """Fill each round, first with the players and then the pairs that have most left to play."""
    rounds: list[list[Seats]] = []
    while owed:
        left = _matches_left(owed)
        edges = [
            (a, b, random.randrange(16) - 16 * players * (times + players * (left[a] + left[b])))
            for (a, b), times in owed.items()
        ]
        pairs = cheapest_pairs(players, edges)
        rounds.append(list(pairs))
        owed = owed - Counter(pairs)
    return rounds


def _matches_left(owed: Met) -> Counter[int]:
    return Counter(player for pair in owed.elements() for player in pair)
