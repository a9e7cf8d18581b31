from fractions import Fraction as F

from tests.rules.stages import WIN, column, match, ranks, scored, stage
from tournaments.rules.results import Bye, ByeKind

TOTAL = {"tiebreaks": ["total-spread"]}


def test_the_best_match_counts_too():
    # Each wins once. 1 has +200 - 30, 2 has -200 + 10, and 3 has -10 + 30.
    games = [
        match(1, (1, 2), scored(500, 300)),
        match(2, (2, 3), scored(410, 400)),
        match(3, (3, 1), scored(380, 350)),
    ]
    results = stage(3, *games, **TOTAL)
    assert column(results, "total-spread") == [170, -190, 20]
    assert ranks(results) == [(1, 1), (3, 2), (2, 3)]
    # Without their best match they have -30, -200 and -10, which puts 3 first.
    assert ranks(stage(3, *games, tiebreaks=["spread"])) == [(3, 1), (1, 2), (2, 3)]


def test_byes_and_forfeits_add_nothing():
    games = [match(1, (1, 2), scored(F(21, 2), 10)), match(2, (1, 3), absent=[3])]
    results = stage(3, *games, byes=[Bye(1, 3, ByeKind.FULL), Bye(2, 2, ByeKind.FULL)], **TOTAL)
    assert column(results, "total-spread") == [F(1, 2), F(-1, 2), 0]


def test_a_result_without_scores_leaves_no_figure():
    results = stage(4, match(1, (1, 2), WIN), match(1, (3, 4), scored(9, 5)), **TOTAL)
    assert column(results, "total-spread") == [None, None, 4, -4]
