from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from tests.support.seated_events import Event, by_hand, everyone_in, text_of
from tournaments.rules.seating import seat_round


def partitions(players, sizes):
    if not players:
        yield ()
    for size in set(sizes):
        rest = list(sizes)
        rest.remove(size)
        for others in combinations(players[1:], size - 1):
            for tables in partitions([p for p in players[1:] if p not in others], rest):
                yield ((players[0], *others), *tables)


def faults(event, tables):
    pairs = [pair for table in tables for pair in combinations(table, 2)]
    repeats = sorted((event.met[frozenset(pair)] for pair in pairs), reverse=True)
    return repeats, sum((event.points[one] - event.points[other]) ** 2 for one, other in pairs)


@pytest.mark.parametrize(
    ("size", "players", "sizes"),
    [
        (4, 2, [2]),
        (4, 3, [3]),
        (4, 5, [3, 2]),
        (4, 6, [3, 3]),
        (4, 9, [3, 3, 3]),
        (4, 14, [4, 4, 3, 3]),
        (4, 17, [4, 4, 3, 3, 3]),
        (3, 4, [2, 2]),
        (3, 7, [3, 2, 2]),
        (3, 14, [3, 3, 3, 3, 2]),
    ],
)
def test_tables_are_full_or_one_smaller_and_nobody_has_a_bye(size, players, sizes):
    seating = Event(players, table_size=size).play()
    assert sorted((len(table.seats) for table in seating.tables), reverse=True) == sizes
    assert not seating.byes


@pytest.mark.parametrize("seed", range(20))
def test_repeats_and_then_gaps_are_as_few_as_brute_force_finds(seed):
    event = Event(5 + seed % 4, seed=seed, table_size=3 + seed // 10)
    for _ in range(5):
        if len(event.stage.entrants) < 9:
            event.vary_attendance()
        lineup = event.lineup()
        seating = seat_round(event.stage, lineup)
        assert everyone_in(seating) == sorted(lineup.players)
        tables = [table.seats for table in seating.tables]
        sizes = [len(table) for table in tables]
        best = min(faults(event, each) for each in partitions(lineup.players, sizes))
        assert faults(event, tables)[0] == best[0]
        assert bool(seating.warnings) == any(best[0])
        if len(set(sizes)) == 1:
            assert faults(event, tables) == best
        event.play(seating, no_shows=0.03)


@pytest.mark.parametrize("players", [32, 33, 34, 35, 36, 41, 64, 250])
def test_32_or_more_at_tables_of_four_never_meet_twice_in_four_rounds(players):
    event = Event(players, seed=players, table_size=4)
    for _ in range(4):
        assert everyone_in(event.play()) == list(event.stage.entrants)
        if players > 36:
            event.enter_late()
    assert set(event.met.values()) == {1}


def test_smaller_tables_rotate_from_the_lowest_placed():
    event, had = Event(39, table_size=4), Counter()
    for _ in range(4):
        due = [player for player in event.lineup().players if not had[player]][-3:]
        clash = any(frozenset(pair) in event.met for pair in combinations(due, 2))
        (small,) = (table for table in event.play().tables if len(table.seats) == 3)
        assert clash or set(small.seats) == set(due)
        assert "A smaller table" in text_of(small.reasons)
        had.update(small.seats)
    assert set(had.values()) == {1}


def test_tables_follow_the_scores_with_the_top_table_first():
    event = Event(40, table_size=4)
    event.points = {player: Fraction(player, 3) for player in event.stage.entrants}
    tables = [sorted(table.seats) for table in event.play().tables]
    assert tables == [list(range(low, low + 4)) for low in range(37, 0, -4)]


@pytest.mark.parametrize("players", [9, 24])
def test_players_kept_apart_and_club_mates_get_different_tables(players):
    event = Event(players, table_size=3)
    event.points.update({1: Fraction(5), 2: Fraction(5)})
    event.lineup_options = {"apart": [(1, 2)], "clubs": dict.fromkeys((4, 5, 6), "Rooks")}
    for table in event.play().tables:
        assert len({1, 2}.intersection(table.seats)) < 2
        assert len({4, 5, 6}.intersection(table.seats)) < 2


@pytest.mark.parametrize("size", [3, 4])
def test_the_first_move_rotates_at_a_single_table(size):
    event = Event(size, table_size=size)
    assert len({event.play().tables[0].seats[0] for _ in range(size)}) == size


def test_first_moves_are_counted_over_every_game_of_a_match():
    event = Event(4, table_size=4, games=3)
    event.play(by_hand((1, 2, 3, 4)))
    assert 4 in event.play().tables[0].seats[:3]


def test_another_seed_draws_other_tables():
    one, other = (Event(12, table_size=4, seed=seed).play() for seed in (1, 2))
    assert {frozenset(t.seats) for t in one.tables} != {frozenset(t.seats) for t in other.tables}


@pytest.mark.parametrize(
    ("size", "players", "busy", "held_up"),
    [
        (4, 16, 4, [4]),
        (4, 16, 8, [4, 4]),
        (4, 16, 3, [4]),
        (4, 14, 3, [3]),
        (4, 14, 7, [3, 4]),
        (4, 60, 4, [4]),
        (4, 8, 8, [4, 4]),
        (3, 10, 3, [3]),
        (3, 10, 2, [2]),
    ],
)
def test_those_still_playing_hold_up_the_fewest_tables(size, players, busy, held_up):
    event = Event(players, table_size=size)
    slow = frozenset([p for table in event.play().tables for p in table.seats][:busy])
    event.lineup_options = {"busy": slow}
    seating = event.play()
    assert everyone_in(seating) == list(event.stage.entrants)
    assert sorted(len(t.seats) for t in seating.tables if slow.intersection(t.seats)) == held_up
