from dataclasses import replace

import pytest

from tests.support.seated_events import Event, everyone_in
from tournaments.rules.results import Format
from tournaments.rules.seating import SeatingError, planned_rounds, seat_round

TABLE_FORMATS = [(f, size) for f in (Format.SWISS, Format.ROUND_ROBIN) for size in (2, 3, 4)]


@pytest.mark.parametrize(("format", "size"), TABLE_FORMATS)
def test_the_seating_does_not_depend_on_the_order_of_the_results(format, size):
    event = Event(21, format, table_size=size, seed=7)
    event.play()
    event.play()
    backwards = replace(event.stage, matches=event.stage.matches[::-1], byes=event.stage.byes[::-1])
    assert seat_round(backwards, event.lineup()) == seat_round(event.stage, event.lineup())


@pytest.mark.parametrize(("format", "size"), [*TABLE_FORMATS[::2], (Format.SCORE_LIST, 1)])
def test_the_largest_field_is_seated(format, size):
    event = Event(20_000, format, table_size=size)
    assert everyone_in(seat_round(event.stage, event.lineup())) == list(event.stage.entrants)


@pytest.mark.parametrize(
    ("players", "format", "settings", "message"),
    [
        (1, Format.SWISS, {}, "at least two players. Add or check in"),
        (0, Format.ROUND_ROBIN, {}, "at least two players"),
        (1, Format.FINAL, {}, "at least two players"),
        (11, Format.FINAL, {}, "Let fewer qualify"),
        (0, Format.SCORE_LIST, {}, "Add or check in a player"),
        (9, Format.SWISS, {"table_size": 11}, "from two to ten"),
        (4, Format.SWISS, {"rounds_seated": 2, "rounds_planned": 2}, "add a round"),
        (4, Format.FINAL, {"rounds_seated": 1}, "add a round"),
        (20_001, Format.SWISS, {}, "at most 20,000"),
    ],
)
def test_what_cannot_be_seated_says_what_to_do(players, format, settings, message):
    event = Event(players, format, **settings)
    with pytest.raises(SeatingError, match=message):
        event.play()


@pytest.mark.parametrize(
    ("players", "format", "settings", "rounds"),
    [
        (2, Format.SWISS, {}, 1),
        (8, Format.SWISS, {}, 3),
        (33, Format.SWISS, {}, 6),
        (8, Format.SWISS, {"rounds_planned": 5}, 5),
        (8, Format.SWISS, {"rounds_seated": 4}, 4),
        (64, Format.SWISS, {"table_size": 4}, 4),
        (20_000, Format.ROUND_ROBIN, {"cycles": 2}, 39_998),
        (1, Format.ROUND_ROBIN, {}, 0),
        (9, Format.KNOCKOUT, {}, 4),
        (4, Format.FINAL, {}, 1),
        (9, Format.SCORE_LIST, {}, 1),
    ],
)
def test_planned_rounds(players, format, settings, rounds):
    assert planned_rounds(Event(players, format, **settings).stage) == rounds


def test_a_final_is_one_table_at_which_the_first_move_rotates():
    event = Event(3, Format.FINAL, rounds_planned=3)
    tables = [table.seats for _ in range(3) for table in event.play().tables]
    assert tables[0] == (1, 2, 3)
    assert sorted(seats[0] for seats in tables) == [1, 2, 3]


def test_a_score_list_gives_each_player_a_seat_alone():
    assert [t.seats for t in Event(3, Format.SCORE_LIST).play().tables] == [(1,), (2,), (3,)]


def test_a_knockout_is_seeded():
    assert [set(t.seats) for t in Event(4, Format.KNOCKOUT).play().tables] == [{1, 4}, {2, 3}]
