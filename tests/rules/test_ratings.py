import random

import pytest

from tournaments.rules.ratings import START, RatedGame, ratings, seeding_rating


def test_a_first_win_moves_both_ratings_by_the_models_own_step():
    # Weng and Lin's update: variance / c × (1 − ½), with c² = 2 × (variance + β²).
    variance = (25 / 3) ** 2 + (25 / 300) ** 2
    step = 30 * variance / (2 * (variance + (25 / 6) ** 2)) ** 0.5 / 2
    rated = ratings([RatedGame(7, [[1], [2]], [2, 1])])
    assert (rated[1].rating, rated[2].rating) == pytest.approx((START - step, START + step))
    assert [each.game for each in rated[1].history] == [7]


def test_tables_of_four_reveal_the_order_of_strength():
    rng = random.Random(1)
    tables = [rng.sample(range(6), 4) for _ in range(120)]
    rated = ratings(
        RatedGame(id, [[person] for person in table], [1 + sorted(table).index(p) for p in table])
        for id, table in enumerate(tables)
    )
    assert sorted(rated, key=lambda person: -rated[person].rating) == list(range(6))
    assert rated[0].games == sum(0 in table for table in tables)
    assert rated[0].uncertainty < rated[0].history[0].uncertainty


def test_team_mates_move_together_and_a_draw_between_equals_moves_nobody():
    rated = ratings([RatedGame(1, [[1, 2], [3, 4]], [1, 2]), RatedGame(2, [[5], [6]], [1, 1])])
    assert rated[1].rating == rated[2].rating > START > rated[3].rating
    assert rated[5].rating == pytest.approx(START)
    assert seeding_rating([1, 3], rated) == START
    assert seeding_rating([1, 9], rated) == round((rated[1].rating + START) / 2)
    assert seeding_rating([9], rated) is None


def test_the_absent_and_games_against_oneself_are_not_rated():
    games = [
        RatedGame(1, [[1], [2], [3]], [1, None, 2]),
        RatedGame(2, [[4], [5]], [1, None]),
        RatedGame(3, [[6], [6]], [1, 2]),
    ]
    assert set(ratings(games)) == {1, 3}
