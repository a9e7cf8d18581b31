"""The grid of rooms by hours."""

import re

from hypothesis import given
from hypothesis import strategies as st

from tests.support.pages import text, url
from tournaments.rules.day_grid import lay_out


def spans(row):
    return [(cell.span, cell.session) for cell in row]


def test_sessions_at_one_time_get_a_row_each():
    grid = lay_out([(615, 720), (660, 780), (720, 765)])  # 10:15-12:00, 11:00-13:00, 12:00-12:45
    assert grid.hours == [(10, 4), (11, 4), (12, 4)]
    assert list(map(spans, grid.rows([0, 1, 2]))) == [
        [(1, None), (7, 0), (3, 2), (1, None)],
        [(4, None), (8, 1)],
    ]


@given(st.lists(st.tuples(st.integers(0, 1439), st.integers(-59, 1439)), min_size=1, max_size=9))
def test_every_session_is_drawn_once_and_every_row_is_full(sessions):
    grid = lay_out([(start, start + minutes) for start, minutes in sessions])
    rows = grid.rows(range(len(sessions)))
    assert {sum(cell.span for cell in row) for row in rows} == {grid.columns}
    drawn = [cell.session for row in rows for cell in row if cell.session is not None]
    assert sorted(drawn) == list(range(len(sessions)))


def test_the_page_opens_at_the_day_that_is_on_and_links_to_the_others(week, client):
    week.event("Chess", 0, room="Room 10")
    week.event("Hex", 0, room="room 10")
    week.event("Go", 0, room="Room 9")
    week.event("<Poker>", 0, hours="22:00-01:30", room="")
    week.event("Quiz", 0, day=2)
    page = url("timetable", week.olympiad)
    week.set_time("01:00", day=1)
    monday = client.get(page)
    rooms = re.findall(r"Room 9|Room 10|room 10|Room not set|Chess|Hex|Go|&lt;Poker", text(monday))
    assert rooms == ["Room 9", "Go", "Room 10", "Chess", "Hex", "Room not set", "&lt;Poker"]
    assert "23 :00 00 :00" in text(monday)
    assert f'href="{page}2030-08-21/"' in monday.text
    week.set_time("02:00", day=1)
    assert "Quiz" in text(client.get(page))
    assert "Nothing is played" in text(client.get(f"{page}2030-08-20/"))
    assert client.get(f"{page}2030-02-30/").status_code == 404
    assert client.get(f"{page}all/").text.count("<table") == 2
