from dataclasses import replace
from fractions import Fraction as F

from tests.rules.stages import DRAW, WIN, match, stage
from tournaments.rules.medals import Medal, medal_table, medals
from tournaments.rules.order import Placing, event_order, qualifiers
from tournaments.rules.results import Format
from tournaments.rules.standings import standings

GOLD, SILVER, BRONZE = Medal
# 1 and 2 win, 3 and 4 draw, 5 and 6 lose, and 7 never comes.
SWISS = stage(7, match(1, (1, 5), WIN), match(1, (2, 6), WIN), match(1, (3, 4), DRAW))
FINAL = replace(stage(2, match(1, (2, 1), WIN)), format=Format.FINAL)


def test_the_last_stage_comes_first_and_absentees_last():
    order = event_order([standings(SWISS), standings(FINAL)])
    assert [placing[:4] for placing in order] == [
        (2, 1, 1, True),
        (1, 2, 2, True),
        (3, 3, F(7, 2), True),
        (4, 3, F(7, 2), True),
        (5, 5, F(11, 2), True),
        (6, 5, F(11, 2), True),
        (7, 7, 7, False),
    ]


def test_a_qualifier_who_was_replaced_is_first_among_the_non_qualifiers():
    final = replace(FINAL, entrants=[2, 3], matches=[match(1, (3, 2), WIN)])
    order = event_order([standings(SWISS), standings(final)])
    assert [placing[:3] for placing in order[:4]] == [(3, 1, 1), (2, 2, 2), (1, 3, 3), (4, 4, 4)]


def test_a_disqualified_finalist_follows_everyone_who_played_and_wins_no_medal():
    final = replace(FINAL, withdrawn=frozenset({2}), disqualified=frozenset({2}))
    order = event_order([standings(SWISS), standings(final)])
    assert [placing.entry for placing in order] == [1, 3, 4, 5, 6, 2, 7]
    assert medals(order, among={2, 6, 7}) == {6: GOLD}


def cut(*args, **options):
    return qualifiers(*args, **options)[:3]


def test_qualifiers():
    table = standings(SWISS)
    assert cut(table, 2) == ([1, 2], [], 0)
    assert cut(table, 3) == ([1, 2], [3, 4], 1)
    assert cut(table, 3, gone={1}) == ([2, 3, 4], [], 0)
    assert cut(table, 9, gone={7}) == ([1, 2, 3, 4, 5, 6], [], 0)
    assert cut(standings(replace(SWISS, rulings={4: 1, 3: 2})), 3) == ([1, 2, 4], [], 0)
    assert cut(standings(replace(SWISS, withdrawn=frozenset({3}))), 3) == ([1, 2, 4], [], 0)


def order_of(*ranks):
    return [Placing(entry, rank, F(rank)) for entry, rank in enumerate(ranks, 1)]


def test_a_shared_medal_skips_the_next():
    assert medals(order_of(1, 1, 3, 4)) == {1: GOLD, 2: GOLD, 3: BRONZE}
    assert medals(order_of(1, 2, 2, 4)) == {1: GOLD, 2: SILVER, 3: SILVER}
    assert medals(order_of(1, 2, 3, 3, 5)) == {1: GOLD, 2: SILVER, 3: BRONZE, 4: BRONZE}


def test_a_group_has_medals_of_its_own():
    assert medals(order_of(1, 2, 3, 3, 5, 6), among={3, 4, 5, 6}) == {3: GOLD, 4: GOLD, 5: BRONZE}
    assert medals(order_of(1, 2), among=set()) == {}


def test_a_medal_table_is_ordered_by_gold_then_silver_then_bronze():
    won = [("EE", SILVER), ("EE", SILVER), ("ES", GOLD), ("GB", GOLD), ("FR", BRONZE), ("FR", GOLD)]
    table = [(row.key, row.rank, row.gold, row.total) for row in medal_table(won)]
    assert table == [("FR", 1, 1, 2), ("ES", 2, 1, 1), ("GB", 2, 1, 1), ("EE", 4, 0, 2)]
