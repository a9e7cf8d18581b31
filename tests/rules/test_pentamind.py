import random
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction as F
from itertools import combinations

import pytest

from tournaments.rules.order import Placing
from tournaments.rules.pentamind import (
    EventResult,
    Formula,
    LeftOut,
    Settings,
    event_score,
    pentamind,
)


@pytest.mark.parametrize(
    ("field", "position", "score"),
    [
        (5, 1, 83.33333),
        (5, 2, 62.5),
        (5, 3, 41.66666),
        (5, 4, 20.83333),
        (5, 5, 0),
        (5, F(3, 2), 72.91667),
        (12, 1, 92.30769),
        (12, 2, 83.91608),
        (12, 3, 75.52447),
    ],
)
def test_the_published_figures_of_2015(field, position, score):
    assert event_score(field, position, Formula.OF_2015) == pytest.approx(score, abs=0.00001)


def test_the_current_formula():
    assert event_score(5, 2) == 100 * F(10, 11) * F(3, 4)
    assert event_score(100, 1) == event_score(500, 1) == 100 * F(105, 106)
    assert event_score(200, 10) == 100 * F(105, 99 * 106) * 90
    assert event_score(200, F(21, 2)) == 100 * F(105 * 90, 99 * 106) * F(379, 2) / 190
    assert event_score(200, 200) == event_score(1, 1) == 0
    assert event_score(5, 1, factor=Decimal("0.95")) == 95 * F(10, 11)


def events_worth(*results):
    """One event per (person, score, discipline, category, long). The factor sets the score."""
    order = [Placing(1, 1, F(1)), Placing(2, 2, F(2))]
    return [
        EventResult(id, order, {1: [person]}, *kind, factor=F(score * 8, 700))
        for id, (person, score, *kind) in enumerate(results)
    ]


def test_the_field_counts_withdrawals_but_not_absentees_and_a_team_shares_its_score():
    order = [
        Placing(1, 1, F(1), withdrawn=True),
        Placing(2, 2, F(2)),
        Placing(3, 3, F(3)),
        Placing(4, 4, F(4), took_part=False),
    ]
    totals = pentamind([EventResult(1, order, {1: [10], 2: [20, 21], 3: [30], 4: [40]})])
    assert [(t.person, t.rank, t.total, t.scores[0].left_out) for t in totals] == [
        (20, 1, F(400, 9), None),
        (21, 1, F(400, 9), None),
        (10, 3, 0, LeftOut.WITHDREW),
        (30, 3, 0, LeftOut.NOTHING),
        (40, 3, 0, LeftOut.ABSENT),
    ]


def test_the_best_set_may_pass_over_the_best_score():
    (total,) = pentamind(
        events_worth(
            (1, 90, "Chess", "", False),
            (1, 85, "chess ", "", True),
            (1, 80, "Go", "", False),
            (1, 70, "Oware", "", False),
            (1, 60, "Hive", "", False),
            (1, 50, "Poker", "", False),
        )
    )
    assert total.total == 85 + 80 + 70 + 60
    reasons = [each.left_out for each in total.scores]
    assert reasons == [LeftOut.DISCIPLINE, None, None, None, None, LeftOut.SHORT]


def test_a_full_category_and_a_full_set_are_told_apart():
    cards = [(1, score, "", "cards", True) for score in (90, 80, 70, 60)]
    (total,) = pentamind(
        events_worth(*cards, *[(1, score, "", "", True) for score in (50, 40, 30)])
    )
    reasons = [each.left_out for each in total.scores]
    assert reasons == [None, None, None, LeftOut.CATEGORY, None, None, LeftOut.LOWER]
    assert len({reason.sentence for reason in LeftOut}) == len(LeftOut)


def test_ties_go_to_the_sixth_best_score_and_then_the_seventh():
    rest = {1: [10], 2: [20], 3: [20, 5], 4: [20]}
    results = [(p, score, "", "", True) for p, extra in rest.items() for score in [50] * 5 + extra]
    totals = pentamind(events_worth(*results))
    assert [(total.person, total.rank) for total in totals] == [(3, 1), (2, 2), (4, 2), (1, 4)]


def brute_force(results, settings):
    """The best total, and the best scores that can be left over beside it."""
    options = []
    for size in range(settings.best + 1):
        for chosen in combinations(range(len(results)), size):
            picked = [results[index] for index in chosen]
            if (
                (settings.repeats or len({each[2] for each in picked}) == size)
                and max(Counter(each[3] for each in picked).values(), default=0)
                <= settings.per_category
                and sum(each[4] for each in picked) >= settings.long - (settings.best - size)
            ):
                left = [each[1] for index, each in enumerate(results) if index not in chosen]
                options.append((sum(each[1] for each in picked), sorted(left, reverse=True)))
    return max(options)


def test_two_events_of_one_discipline_count_in_their_own_categories():
    """Three card games fill the category, so the poker that counts is the lower one, with dice."""
    cards = [(1, score, "", "cards", True) for score in (90, 88, 86)]
    poker = [(1, 95, "poker", "cards", True), (1, 80, "poker", "dice", True)]
    (total,) = pentamind(events_worth(*cards, *poker))
    assert total.total == 90 + 88 + 86 + 80
    assert total.scores[0].left_out == LeftOut.DISCIPLINE


@pytest.mark.parametrize("mixed", [False, True])
def test_totals_agree_with_brute_force(mixed):
    rng = random.Random(5)
    for _ in range(400):
        best = rng.randint(1, 6)
        settings = rng.choice([Settings(), Settings(best, rng.randint(1, 3), rng.randint(0, best))])
        settings = replace(settings, repeats=mixed and rng.random() < 0.2)
        disciplines = [rng.randrange(8) for _ in range(rng.randint(1, 10))]
        kinds = [(f"d{d}", f"c{rng.randrange(3) if mixed else d // 5}") for d in disciplines]
        results = [(1, rng.randint(1, 9), *kind, rng.random() < 0.3) for kind in kinds]
        (total,) = pentamind(events_worth(*results), settings)
        left = [each.score for each in total.scores if each.left_out]
        assert (total.total, left) == brute_force(results, settings)
