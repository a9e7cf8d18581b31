import pytest

from tournaments.rules.results import Format, GameResult, MatchResult, Scoring, StageResults
from tournaments.rules.seating.history import History


def history(scoring, seats, *places, **more):
    games = tuple(GameResult(number, each) for number, each in enumerate(places, 1))
    match = MatchResult(1, 1, seats, games, **more)
    return History(StageResults(Format.SWISS, seats, scoring=scoring, matches=[match]))


@pytest.mark.parametrize(
    ("scoring", "places", "more", "met", "lead"),
    [
        (Scoring(3), [(1, 2)] * 3, {}, True, 1),
        (Scoring(2), [(1, 2)] * 2, {}, True, 0),
        (Scoring(3, stop_when_decided=True), [(1, 2)] * 2, {}, True, 0),
        (Scoring(2), [(1, 2)], {"ended": True}, True, 1),
        (Scoring(2), [(1, 2)], {"absent": frozenset({8})}, True, 1),
        (Scoring(3), [], {}, True, 1),
        (Scoring(1), [], {"ended": True}, False, 0),
        (Scoring(1), [], {"absent": frozenset({8})}, False, 0),
    ],
)
def test_meetings_and_first_moves_follow_the_games_played(scoring, places, more, met, lead):
    past = history(scoring, (7, 8), *places, **more)
    assert (past.met[7], past.met[8]) == (([8], [7]) if met else ([], []))
    assert (past.balance[7], past.balance[8]) == (lead, -lead)


def test_those_present_play_on_without_the_absent():
    past = history(Scoring(), (5, 6, 7), (None, 2, 1), absent=frozenset({5}))
    assert [past.met[player] for player in (5, 6, 7)] == [[], [7], [6]]
    assert [past.balance[player] for player in (5, 6, 7)] == [0, 1, -1]
