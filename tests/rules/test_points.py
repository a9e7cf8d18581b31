from fractions import Fraction as F

import pytest

from tests.rules.stages import DRAW, LOSS, WIN, match, stage
from tournaments.rules.points import (
    bye_points,
    first_mover,
    games_due,
    is_over,
    match_points,
    with_missing_games_drawn,
)
from tournaments.rules.results import ByeKind, Format, PointSystem, SharedFirst

MATCH = {"system": PointSystem.MATCH}
PLACES = {"system": PointSystem.PLACES}
STOP = {"stop_when_decided": True}
EACH = {"shared_first": SharedFirst.EACH}
NONE = {"shared_first": SharedFirst.NONE}
KNOCKOUT = {"format": Format.KNOCKOUT}
TWO, THREE, FOUR = (1, 2), (1, 2, 3), (1, 2, 3, 4)


@pytest.mark.parametrize(
    ("table", "rules", "points", "over"),
    [
        (match(1, TWO, WIN, LOSS, WIN), {"games": 3}, (2, 1), True),
        (match(1, TWO, WIN, None, DRAW), {"games": 3}, (F(3, 2), F(1, 2)), False),
        (match(1, TWO, WIN, LOSS), {}, (1, 0), True),
        (match(1, TWO, WIN, ended=True), {"games": 3}, (1, 0), True),
        (match(1, FOUR, (1, 1, 1, 4)), {}, (F(1, 3), F(1, 3), F(1, 3), 0), True),
        (match(1, THREE, (1, 1, 3)), EACH, (1, 1, 0), True),
        (match(1, THREE, (1, 1, 3)), NONE, (0, 0, 0), True),
        # Forfeits
        (match(1, TWO, absent=[1]), {"games": 3}, (0, 3), True),
        (match(1, TWO, absent=[1]), {"games": 3, **STOP}, (0, 3), True),
        (match(1, TWO, WIN, absent=[1]), {"games": 3}, (1, 2), True),
        (match(1, TWO, absent=TWO), {"games": 3}, (0, 0), True),
        (match(1, THREE, absent=[3]), {}, (0, 0, 0), False),
        (match(1, THREE, (2, 3, 1), (2, 1, None), absent=[3]), {"games": 2}, (0, 1, 1), True),
        (match(1, THREE, absent=[1, 3]), {"games": 2}, (0, 2, 0), True),
        # Match points
        (match(1, TWO, WIN, LOSS, WIN), {"games": 3, **MATCH}, (2, 0), True),
        (match(1, TWO, WIN, WIN), {"games": 3, **MATCH}, (0, 0), False),
        (match(1, TWO, WIN, LOSS), {"games": 2, **MATCH}, (1, 1), True),
        (match(1, THREE, (1, 2, 3), (2, 1, 3)), {"games": 2, **MATCH}, (1, 1, 0), True),
        (match(1, TWO, absent=[2]), {**MATCH, "match_points": (F(3), F(2), F(1))}, (3, 0), True),
        (match(1, TWO, absent=TWO), MATCH, (0, 0), True),
        # Points per place
        (match(1, FOUR, (4, 2, 2, 1)), PLACES, (0, F(3, 2), F(3, 2), 3), True),
        (match(1, FOUR, (1, 1, 3, 4)), PLACES, (F(5, 2), F(5, 2), 1, 0), True),
        (match(1, FOUR, (1, 1, 3, 4)), PLACES | EACH, (3, 3, 1, 0), True),
        (match(1, THREE, (1, 2, 3), (3, 1, 2)), {"games": 2, **PLACES}, (4, 5, 3), True),
        # Stopping once decided
        (match(1, TWO, WIN, WIN), {"games": 3, **STOP}, (2, 0), True),
        (match(1, TWO, WIN, DRAW), {"games": 3, **STOP}, (F(3, 2), F(1, 2)), False),
        (match(1, TWO, WIN, WIN), {"games": 3, **STOP, **MATCH}, (2, 0), True),
        (match(1, TWO, WIN, WIN, LOSS), {"games": 3, **STOP}, (2, 1), True),
        (match(1, TWO, WIN, WIN, absent=[1]), {"games": 3, **STOP}, (2, 0), True),
    ],
)
def test_points_and_whether_the_match_is_over(table, rules, points, over):
    results = stage(4, table, **rules)
    assert (match_points(table, results), is_over(table, results)) == (points, over)


@pytest.mark.parametrize(
    ("games", "points", "over", "due"),
    [
        ([WIN], (1, 0), False, 2),
        ([WIN, LOSS], (1, 1), False, 3),
        ([WIN, LOSS, DRAW], (F(3, 2), F(3, 2)), False, 4),
        ([WIN, LOSS, DRAW, LOSS], (F(3, 2), F(5, 2)), True, 4),
        ([WIN, LOSS, None, LOSS], (1, 1), False, 3),
        ([WIN, DRAW, LOSS], (F(3, 2), F(1, 2)), True, 2),
    ],
)
def test_deciding_games_count_only_while_they_are_needed(games, points, over, due):
    table = match(1, TWO, *games)
    results = stage(2, table, games=2, **KNOCKOUT)
    assert match_points(table, results) == points
    assert (is_over(table, results), games_due(table, results)) == (over, due)


def test_a_knockout_match_that_is_ended_tied_still_needs_a_decider():
    table = match(1, TWO, DRAW, ended=True)
    assert not is_over(table, stage(2, table, games=2, **KNOCKOUT))


@pytest.mark.parametrize(
    ("games", "advance", "over"),
    [
        ([(1, 2, 3, 3)], 2, True),
        ([(1, 1, 3, 4)], 2, False),
        ([(1, 2, 2, 4)], 2, False),
        ([(1, 2, 2, 4)], 1, True),
        ([(1, 2, 2, 4), (None, 2, 1, None)], 2, True),
    ],
)
def test_a_larger_table_needs_a_winner_and_a_clear_cut(games, advance, over):
    assert (
        is_over(match(1, FOUR, *games), stage(4, table_size=4, advance=advance, **KNOCKOUT)) == over
    )


def test_the_first_move_rotates():
    assert [first_mover(number, 3) for number in range(1, 6)] == [0, 1, 2, 0, 1]


@pytest.mark.parametrize(
    ("rules", "full", "half"), [({}, 3, F(3, 2)), (MATCH, 2, 1), (PLACES, 9, F(9, 2))]
)
def test_byes(rules, full, half):
    assert [bye_points(kind, stage(3, games=3, **rules)) for kind in ByeKind] == [full, half, 0, 0]


def test_missing_games_are_drawn_among_those_present():
    slow = match(1, THREE, None, (1, 2, 3), absent=[3])
    ended = match(1, (4, 5), WIN, ended=True)
    results = with_missing_games_drawn(stage(5, slow, ended, games=3))
    assert [match_points(each, results) for each in results.matches] == [(2, 1, 0), (1, 0)]
    assert all(is_over(each, results) for each in results.matches)
