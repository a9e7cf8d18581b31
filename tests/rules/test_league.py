"""Leagues, with every figure worked out by hand."""

from datetime import date
from fractions import Fraction

import pytest

from tournaments.rules.league import LeagueEvent, Scoring, league_table
from tournaments.rules.order import Placing
from tournaments.rules.series import next_name, series_of

ADA, BEN, CY, DI = 1, 2, 3, 4
LIST = [Fraction(points) for points in (10, 6, 4, 2)]


def week(number, ranks, points=None, **flags):
    """`ranks` is by person, and each flag names the people who have it."""
    order = [
        Placing(who, rank, Fraction(rank), who not in flags.get("absent", ()))._replace(
            **{
                flag: who in flags.get(flag, ())
                for flag in ("withdrawn", "disqualified", "unplaced")
            }
        )
        for who, rank in ranks.items()
    ]
    return LeagueEvent(number, order, {who: [who] for who in ranks}, points or {})


def table(events, *scoring):
    return [(row.rank, row.person, row.total) for row in league_table(events, Scoring(*scoring))]


def test_two_level_for_first_get_eight_each():
    assert table([week(1, {ADA: 1, BEN: 1, CY: 3, DI: 4})], LIST) == [
        *((1, ADA, 8), (1, BEN, 8)),
        *((3, CY, 4), (4, DI, 2)),
    ]


def test_a_shared_place_at_the_end_of_the_list_shares_what_is_left():
    event = week(1, {ADA: 1, BEN: 2, CY: 2, DI: 2})
    assert [total for *_, total in table([event], LIST[:2])] == [10, 2, 2, 2]


def test_the_best_events_count_with_their_points_for_coming():
    weeks = [week(1, {ADA: 1, BEN: 2}), week(2, {BEN: 1, ADA: 2}), week(3, {CY: 1, ADA: 2, BEN: 3})]
    ada, ben, cy = league_table(weeks, Scoring(LIST, Fraction(1), 2))
    assert [(s.event, s.points, s.counts) for s in ada.scores] == [
        *((1, 11, True), (2, 7, True)),
        (3, 7, False),
    ]
    # Both have 18 and one first. Ada's second second place does not count, but breaks the tie.
    assert [(r.rank, r.person, r.total) for r in (ada, ben, cy)] == [
        *((1, ADA, 18), (2, BEN, 18)),
        (3, CY, 11),
    ]


def test_a_tie_goes_to_the_most_firsts_and_thirds_decide_nothing():
    weeks = [
        week(1, {ADA: 1, BEN: 2, CY: 3, DI: 4}, {ADA: 3, BEN: 2, CY: 1, DI: 0}),
        week(2, {BEN: 2, ADA: 3, DI: 4}, {BEN: 2, ADA: 1, DI: 1}),
    ]
    assert table(weeks) == [(1, ADA, 4), (2, BEN, 4), (3, CY, 1), (3, DI, 1)]


def test_who_left_early_keeps_their_place_and_the_absent_and_disqualified_get_nothing():
    event = week(1, {ADA: 1, BEN: 2, CY: 3, DI: 4}, withdrawn=[BEN], disqualified=[CY], absent=[DI])
    assert table([event], LIST, Fraction(1)) == [(1, ADA, 11), (2, BEN, 7)]


def test_someone_without_a_place_gets_only_the_points_for_coming():
    event = week(1, {ADA: 1, BEN: 2}, unplaced=[BEN])
    assert table([event], LIST, Fraction(1, 2)) == [(1, ADA, 10.5), (2, BEN, 0.5)]


def test_each_member_of_a_team_gets_its_points():
    event = week(1, {7: 1, 8: 2})._replace(members={7: [ADA, BEN], 8: [CY, DI]})
    assert table([event], LIST) == [(1, ADA, 10), (1, BEN, 10), (3, CY, 6), (3, DI, 6)]


@pytest.mark.parametrize(
    ("last", "taken", "expected"),
    [
        ("Week 3", [], "Week 4"),
        ("Week 09", ["week 10"], "Week 11"),
        ("第3周", [], "第4周"),
        ("Club night", [], "Club night 2027-01-05"),
        ("Club night 2026-12-29", [], "Club night 2027-01-05"),
        ("Club night, 29 Dec", ["Club night 2027-01-05"], "Club night 2027-01-05 (2)"),
        ("29/12", [], "2027-01-05"),
    ],
)
def test_the_next_night_is_named_after_the_last(last, taken, expected):
    assert next_name(last, taken, date(2027, 1, 5)) == expected
    assert series_of(last) == series_of(expected)
