import pytest

from tests.support.events import ids, make_event, play, seat, table
from tournaments.core.errors import Conflict, Refused
from tournaments.results.queries.matches import match_detail
from tournaments.results.services import results


@pytest.fixture
def event(owner):
    return make_event(owner, 2, games_per_match=3)


@pytest.fixture
def match(event):
    return seat(event, ("Ada", "Ben"))[0]


def test_a_forfeit_gives_a_point_per_game_and_can_be_undone(owner, event, match):
    results.set_absent(owner, match, [ids(event)["Ada"]])
    assert table(event) == [(1, "Ben", 3), (2, "Ada", 0)]
    with pytest.raises(Refused, match="forfeited"):
        play(match, 1, 0)
    results.set_absent(owner, match, [])
    assert table(event) == [(1, "Ada", 0), (1, "Ben", 0)]


def test_games_played_before_someone_left_stand_and_can_be_corrected(owner, event, match):
    play(match, 5, 0)
    results.set_absent(owner, match, [ids(event)["Ada"]])
    assert table(event) == [(1, "Ben", 2), (2, "Ada", 1)]
    play(match, 0, 5, revision=1)
    assert table(event) == [(1, "Ben", 3), (2, "Ada", 0)]


@pytest.mark.parametrize("values", [(4, 9), (4, None, 9), (4, 0, 9)])
def test_a_larger_table_plays_on_without_the_absent(owner, values):
    event = make_event(owner, 3, table_size=3)
    match = seat(event, ("Ada", "Ben", "Cy"))[0]
    results.set_absent(owner, match, [ids(event)["Ben"]])
    play(match, *values)
    assert match_detail(match).played(1).result.places == (2, None, 1)


def test_a_finished_match_cannot_be_forfeited(owner, event, match):
    for game in (1, 2, 3):
        play(match, 1, 0, game=game)
    with pytest.raises(Refused, match="Every game"):
        results.set_absent(owner, match, [ids(event)["Ada"]])


def test_only_those_at_the_table_can_be_absent(owner, match):
    with pytest.raises(Refused, match="this table"):
        results.set_absent(owner, match, [10**6])


def test_two_scorers_do_not_overwrite_each_other(owner, event, match):
    results.set_absent(owner, match, [ids(event)["Ada"]], seen=[])
    with pytest.raises(Conflict):
        results.set_absent(owner, match, [ids(event)["Ben"]], seen=[])


def test_a_match_ended_as_it_stands_counts_the_games_played(owner, event, match):
    play(match, 0, 1)
    results.end_match(owner, match)
    assert match_detail(match).over
    assert table(event) == [(1, "Ben", 1), (2, "Ada", 0)]
    results.end_match(owner, match, ended=False)
    assert match_detail(match).next_game == 2
