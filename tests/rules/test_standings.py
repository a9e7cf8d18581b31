import pickle
import random
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction as F

import pytest

from tests.rules.stages import DRAW, WIN, column, match, random_stage, ranks, scored, stage
from tournaments.rules.points import bye_points, match_points
from tournaments.rules.results import Bye, ByeKind, Format, Penalty
from tournaments.rules.standings import standings
from tournaments.rules.withdrawals import withdrew_early

RANDOM_STAGES = [random_stage(random.Random(seed)) for seed in range(300)]


def test_shared_places_skip_and_positions_come_before_tiebreaks():
    results = stage(
        5, match(1, (5, 1), WIN), match(1, (4, 2), DRAW), byes=[Bye(1, 3, ByeKind.FULL)]
    )
    assert ranks(results) == [(3, 1), (5, 1), (2, 3), (4, 3), (1, 5)]
    broken = replace(results, tiebreaks=["wins"])
    assert ranks(broken)[:2] == [(5, 1), (3, 2)]
    assert column(broken, "position") == [5, F(7, 2), F(3, 2), F(7, 2), F(3, 2)]
    assert column(broken, "played") == [1, 1, 0, 1, 1]


def test_penalties_come_off_and_a_bye_in_a_round_to_come_earns_nothing_yet():
    results = stage(
        2, match(1, (1, 2), WIN), penalties=[Penalty(1, 1, F(4, 3))], byes=[Bye(2, 2, ByeKind.HALF)]
    )
    assert column(results, "points") == [F(-1, 3), 0]


def test_the_disqualified_come_last_and_their_opponents_keep_their_points():
    results = stage(
        3, match(1, (1, 2), WIN), match(2, (1, 3), DRAW), withdrawn=[1], disqualified=[1]
    )
    assert ranks(results) == [(3, 1), (2, 2), (1, 3)]


@pytest.mark.parametrize(
    ("rulings", "expected"),
    [
        ({}, [(1, 1), (2, 2), (3, 2), (4, 2), (5, 5)]),
        ({4: 1, 1: 2}, [(4, 1), (1, 2), (2, 3), (3, 3), (5, 5)]),
        ({4: 1, 3: 2, 2: 2}, [(1, 1), (4, 2), (2, 3), (3, 3), (5, 5)]),
        ({5: 1, 4: 2}, [(1, 1), (2, 2), (3, 2), (4, 2), (5, 5)]),
    ],
)
def test_a_ruling_orders_those_whom_it_names_if_they_are_tied_on_points(rulings, expected):
    byes = [Bye(1, entry, ByeKind.FULL) for entry in (2, 3, 4)]
    results = stage(5, match(1, (1, 5), WIN), byes=byes, tiebreaks=["wins"], rulings=rulings)
    assert ranks(results) == expected
    assert column(results, "position")[:4] == [F(5, 2)] * 4


def test_an_early_withdrawals_games_do_not_count_for_opponents():
    first, forfeit = match(1, (1, 5), WIN), match(3, (3, 5), absent=[5])
    rules = {"format": Format.ROUND_ROBIN, "withdrawn": [5], "tiebreaks": ["buchholz"]}
    early = stage(5, first, match(2, (2, 5), absent=[5]), forfeit, **rules)
    assert column(early, "points") == [0, 0, 0, 0, 0]
    assert withdrew_early(early) == {5}
    half = stage(5, first, match(2, (2, 5), DRAW), forfeit, **rules)
    assert column(half, "points") == [1, F(1, 2), 1, 0, F(1, 2)]


def test_at_a_larger_table_the_others_are_placed_without_the_withdrawn_player():
    table = match(1, (1, 2, 3), scored(9, 7, 5))
    results = stage(
        9, table, format=Format.ROUND_ROBIN, table_size=3, rounds_planned=4, withdrawn=[1]
    )
    assert column(results, "points")[:3] == [1, 1, 0]


def score_list(**options):
    sheets = [(1, 1, 10), (2, 1, Decimal("2.5")), (1, 2, 7), (2, 2, 7), (1, 3, 11)]
    matches = [match(number, (entry,), scored(score)) for number, entry, score in sheets]
    return stage(4, *matches, match(2, (3,), absent=[3]), format=Format.SCORE_LIST, **options)


def test_a_score_list_adds_up():
    assert column(score_list(), "points") == [F(25, 2), 14, 11, 0]
    assert ranks(score_list()) == [(2, 1), (1, 2), (3, 3), (4, 4)]


def test_where_the_lowest_wins_missing_a_round_or_a_penalty_is_no_help():
    assert ranks(score_list(lowest_wins=True)) == [(1, 1), (2, 2), (3, 3), (4, 4)]
    assert ranks(score_list(lowest_wins=True, penalties=[Penalty(1, 1, F(2))]))[0] == (2, 1)


def test_standings_do_not_depend_on_the_order_of_results_or_on_ids_and_slots():
    rng = random.Random(1)
    for results in RANDOM_STAGES:
        ids = rng.sample(range(1000), len(results.matches))
        # In a double elimination, a slot is the match's place in the brackets.
        placed = results.format == "double-elimination"
        matches = [
            each._replace(
                id=id,
                slot=each.slot if placed else id,
                games=tuple(rng.sample(each.games, len(each.games))),
            )
            for id, each in zip(ids, results.matches, strict=True)
        ]
        rng.shuffle(matches)
        assert standings(replace(results, matches=matches, byes=results.byes[::-1])) == standings(
            results
        )


def test_the_seeding_decides_no_rank_and_no_figure():
    for results in RANDOM_STAGES:
        backwards = standings(replace(results, entrants=results.entrants[::-1]))
        assert sorted(backwards.rows) == sorted(standings(results).rows)


def test_every_entrant_has_one_row_with_every_figure_and_a_place_that_skips():
    for results in RANDOM_STAGES:
        rows = pickle.loads(pickle.dumps(standings(results))).rows
        assert sorted(row.entry for row in rows) == list(results.entrants)
        assert rows == sorted(rows, key=lambda row: (row.rank, row.entry))
        assert sum(row.position for row in rows) == sum(range(len(rows) + 1))
        for row in rows:
            assert list(row.tiebreaks) == results.tiebreaks
            assert row.rank == 1 + sum(other.rank < row.rank for other in rows)


def test_points_are_the_sum_of_matches_and_byes_less_penalties():
    for results in (each for each in RANDOM_STAGES if each.format is Format.SWISS):
        totals = dict.fromkeys(results.entrants, 0)
        for each in results.matches:
            for entry, points in zip(each.seats, match_points(each, results), strict=True):
                totals[entry] += points
        for bye in results.byes:
            totals[bye.entry] += bye_points(bye.kind, results) * (
                bye.round <= results.rounds_seated
            )
        for penalty in results.penalties:
            totals[penalty.entry] -= penalty.points
        assert column(results, "points") == list(totals.values())
