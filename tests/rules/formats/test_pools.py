from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, permutations, product

import pytest

from tests.rules.stages import DRAW, WIN, match, stage
from tests.support.played_stages import PlayedStage, pairs_in
from tests.support.seated_events import everyone_in, text_of
from tournaments.rules.order import event_order, qualifiers
from tournaments.rules.pools import pool_name, snake
from tournaments.rules.standings import explain, standings


def members(pools):
    found = defaultdict(list)
    for entry, pool in pools.items():
        found[pool].append(entry)
    return [found[pool] for pool in sorted(found)]


def test_pools_are_filled_by_snake_seeding():
    assert members(snake(range(1, 11), 3, {})) == [[1, 6, 7], [2, 5, 8], [3, 4, 9, 10]]
    assert [pool_name(pool) for pool in (1, 26, 27, 53)] == ["A", "Z", "AA", "BA"]


def test_club_mates_are_put_in_different_pools():
    assert members(snake(range(1, 7), 3, {1: "x", 6: "x"})) == [[1, 5], [2, 6], [3, 4]]


@pytest.mark.parametrize("seed", range(30))
def test_a_club_with_no_more_players_than_pools_is_spread_out(seed):
    event = PlayedStage(32, "round-robin", seed)
    clubs = {entry: f"club {at % 4}" for at, entry in enumerate(event.by_lot(range(1, 33))[:16])}
    pools = snake(range(1, 33), 8, clubs)
    assert max(Counter((pools[entry], club) for entry, club in clubs.items()).values()) == 1
    for row in range(4):
        assert {pools[entry] for entry in range(8 * row + 1, 8 * row + 9)} == set(range(1, 9))


def test_too_few_players_make_fewer_pools_and_it_says_so():
    seating = PlayedStage(5, "round-robin", pools=4).seat()
    assert "too few players for 4 pools, so there are 2" in text_of(seating.warnings)


def two_pools(*matches, players=6, **options):
    """Pool A is 1, 2 and 3, and pool B the rest."""
    pool_of = {entry: 1 if entry < 4 else 2 for entry in range(1, players + 1)}
    return stage(players, *matches, format="round-robin", pools=2, pool_of=pool_of, **options)


def in_order(*entries):
    return [match(number, pair, WIN) for number, pair in enumerate(combinations(entries, 2), 1)]


def test_runners_up_are_compared_by_points_per_match():
    """2 has one point from two matches, and 5 two from three."""
    table = standings(two_pools(*in_order(1, 2, 3), *in_order(4, 5, 6, 7), players=7))
    assert [(row.entry, row.rank, row.pool, row.pool_rank) for row in table.rows] == [
        (1, 1, 1, 1),
        (4, 1, 2, 1),
        (5, 3, 2, 2),
        (2, 4, 1, 2),
        (6, 5, 2, 3),
        (3, 6, 1, 3),
        (7, 7, 2, 4),
    ]
    assert qualifiers(table, 3).through == [1, 4, 5]
    assert qualifiers(table, 4, gone=[2]).through == [1, 4, 5, 3]


def test_a_tie_in_one_pool_takes_no_place_from_another():
    drawn = [match(1, (1, 2), WIN), match(2, (1, 3), WIN), match(3, (2, 3), DRAW)]
    results = two_pools(*drawn, *in_order(4, 5, 6))
    cut = qualifiers(standings(results), 4)
    assert (cut.through, cut.ties) == ([1, 4, 5], [([2, 3], 1)])
    ruled = standings(replace(results, rulings={3: 1, 2: 2}))
    assert qualifiers(ruled, 4) == ([1, 4, 5, 3], [], 0, [])
    assert qualifiers(standings(results), 3) == ([1, 4, 5], [], 0, [])


def test_level_runners_up_need_a_ruling():
    results = two_pools(*in_order(1, 2, 3), *in_order(4, 5, 6))
    assert qualifiers(standings(results), 3).ties == [([2, 5], 1)]
    ruled = standings(replace(results, rulings={5: 1, 2: 2}))
    assert qualifiers(ruled, 3).through == [1, 4, 5]
    assert [row.pool_rank for row in ruled.rows] == [1, 1, 2, 2, 3, 3]


def test_those_level_on_points_share_a_position_whatever_the_tie_breaks_say():
    """1, 2 and 3 each win once, as does 5. They hold lines 2, 3, 4 and 5."""
    circle = [match(1, (1, 2), WIN), match(2, (2, 3), WIN), match(3, (3, 1), WIN)]
    results = two_pools(*circle, *in_order(4, 5, 6), rulings={1: 1, 2: 2, 3: 3})
    positions = {one.entry: one.position for one in event_order([standings(results)])}
    assert positions == {4: 1, 6: 6} | dict.fromkeys([1, 2, 3, 5], Fraction(7, 2))


def test_a_place_is_explained_within_its_pool():
    why = explain(two_pools(*in_order(1, 2, 3), *in_order(4, 5, 6)), 5)
    assert [note.about for note in why.neighbours] == [(4, 5), (5, 6)]


def test_half_of_a_leavers_matches_are_counted_in_their_own_pool():
    event = PlayedStage(12, "round-robin", pools=3)
    event.play()
    event.play()
    event.withdraw(12)  # after two matches of three
    event.play_out()
    assert {row.entry: row.points for row in standings(event.stage).rows}[1] == 3


@pytest.mark.parametrize("players", range(2, 71))
def test_everyone_meets_their_whole_pool_and_nobody_else(players):
    event = PlayedStage(players, "round-robin", players, pools=2 + players // 7)
    event.play(event.by_lot, no_shows=0.1)
    if players % 2 and not event.over:
        event.enter_late()
        event.withdraw(2)
    while not event.over:
        seating = event.seat()
        assert everyone_in(seating) == list(event.stage.entrants)
        event.play(event.by_lot, 0.1, seating)
    pools = members({row.entry: row.pool for row in standings(event.stage).rows})
    due = [pair for pool in pools for pair in combinations(sorted(pool), 2)]
    assert sorted(pairs_in(event.stage.matches)) == sorted(due)


@pytest.mark.parametrize("players", range(2, 71))
def test_a_swiss_in_pools_keeps_to_them_and_feeds_a_knockout(players):
    size = (2, 2, 4)[players % 3]
    event = PlayedStage(players, "swiss", players, pools=2 + players // 20, table_size=size)
    event.play_out(event.by_lot, no_shows=0.05)
    results = replace(event.stage, rulings={entry: entry for entry in event.stage.entrants})
    table = standings(results)
    pools = {row.entry: row.pool for row in table.rows}
    assert all(len({pools[entry] for entry in match.seats}) == 1 for match in results.matches)
    count = min(players, max(pools.values()) * 2 + 1)
    cut = qualifiers(table, count)
    assert len(cut.through) == count
    assert {row.entry for row in table.rows if row.pool_rank <= 2} <= set(cut.through)


def first_meetings(order, pool_of):
    """For each round of a standard bracket, how many pairs of one pool can first meet in it."""
    lines = [0]
    while len(lines) < len(order):
        lines = [seed for top in lines for seed in (top, 2 * len(lines) - 1 - top)]
    at = {order[seed]: line for line, seed in enumerate(lines) if seed < len(order)}
    mates = [(a, b) for a, b in combinations(order, 2) if pool_of[a] == pool_of[b]]
    rounds = Counter((at[a] ^ at[b]).bit_length() for a, b in mates)
    return [rounds[number] for number in range(1, len(lines).bit_length())]


def seeded(tiers, format="knockout", **settings):
    """`tiers` lists the pools of the winners, of the runners-up and so on, each best first."""
    origins = [(pool, place) for place, tier in enumerate(tiers, 1) for pool in tier]
    event = PlayedStage(len(origins), format, **settings)
    event.lineup_options["origins"] = dict(enumerate(origins, 1))
    return event, event.seat(), {entry: pool for entry, (pool, _) in enumerate(origins, 1)}


@pytest.mark.parametrize("format", ["knockout", "double-elimination"])
def test_two_pools_of_two_cross_over(format):
    _event, seating, _pools = seeded([[1, 2], [2, 1]], format)
    assert pairs_in(seating.tables) == [(1, 3), (2, 4)]
    assert "3 qualified in place 2 from pool B" in text_of(seating.tables[0].reasons)


@pytest.mark.parametrize(
    ("pools", "count"), [(p, n) for p in (2, 3, 4, 5) for n in range(p + 1, min(4 * p, 17 - p) + 1)]
)
def test_two_from_one_pool_meet_as_late_as_any_seeding_allows(pools, count):
    for seed in range(2):
        lots = PlayedStage(0, "knockout", seed).by_lot
        tiers = [lots(range(1, pools + 1))[: count - at] for at in range(0, count, pools)]
        event, _seating, pool_of = seeded(tiers)
        order = list(event.stage.entrants)
        rows = [range(at + 1, min(at + pools, count) + 1) for at in range(0, count, pools)]
        assert order[:pools] == list(rows[0])
        assert all(set(order[row[0] - 1 : row[-1]]) == set(row) for row in rows)
        others = product([rows[0]], *map(permutations, rows[1:]))
        best = min(first_meetings([e for row in each for e in row], pool_of) for each in others)
        assert first_meetings(order, pool_of) == best


@pytest.mark.parametrize("pools", range(2, 36))
def test_the_top_two_of_a_pool_can_meet_only_in_the_final(pools):
    lots = PlayedStage(0, "knockout", pools).by_lot
    event, _seating, pool_of = seeded([lots(range(1, pools + 1)) for _place in range(2)])
    assert not any(first_meetings(list(event.stage.entrants), pool_of)[:-1])


@pytest.mark.parametrize("pools", [6, 7, 8, 13, 16, 50])
def test_the_top_four_of_a_pool_are_in_different_quarters(pools):
    lots = PlayedStage(0, "knockout", pools).by_lot
    event, _seating, pool_of = seeded([lots(range(1, pools + 1)) for _place in range(4)])
    assert not any(first_meetings(list(event.stage.entrants), pool_of)[:-2])


def test_larger_tables_keep_a_pool_apart_in_the_first_round():
    _event, seating, pool_of = seeded([[1, 2, 3, 4], [1, 2, 3, 4]], table_size=4)
    assert [len({pool_of[entry] for entry in table.seats}) for table in seating.tables] == [4, 4]
