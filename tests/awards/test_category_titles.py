"""Titles that count several events of one discipline, and which category an event is in."""

import re

import pytest

from tests.support.awards import ranked_event, totals, winter_games
from tests.support.events import make_event, play, seat
from tournaments.awards.services import titles
from tournaments.models.awards import Title

OTHERS = [f"Player {letter}" for letter in "CDEFGHIJ"]


@pytest.fixture
def poker_week(owner):
    """Five events of ten players. Ada wins four and is second in one, and Ben the reverse."""
    olympiad = winter_games(owner)
    for number, top in enumerate([["Ada", "Ben"]] * 4 + [["Ben", "Ada"]]):
        ranked_event(olympiad, top + OTHERS, f"Hold'em {number}", discipline="Poker")
    ranked_event(olympiad, ["Ben", "Ada"], "Go")
    return olympiad


def test_a_category_title_gives_the_figures_of_the_rules(api, poker_week):
    body = {"name": "Poker", "category": "poker", "repeats": True}
    made = api.post(f"/api/v1/olympiads/{poker_week.pk}/titles/", body).json()
    rows = api.get(f"/api/v1/titles/{made['id']}/ranking/").json()["results"]
    assert [(row["name"], round(row["total"], 2)) for row in rows[:2]] == [
        ("Ada", 458.33),
        ("Ben", 427.08),
    ]
    assert totals(poker_week)[:2] == [(1, "Ben", 93.75 + 87.5), (2, "Ada", 93.75)]


def test_limits_that_are_sent_with_repeats_apply(api, web, poker_week):
    body = {"name": "Poker", "category": "poker", "repeats": True, "per_category": 2}
    title = Title.objects.get(
        pk=api.post(f"/api/v1/olympiads/{poker_week.pk}/titles/", body).json()["id"]
    )
    assert totals(title)[0] == (1, "Ada", 2 * 93.75)
    assert 'data-when="repeats' not in web.get(f"/titles/{title.pk}/settings/").text


def test_the_form_makes_a_category_title_whose_rows_name_their_events(web, client, poker_week):
    path = f"/olympiads/{poker_week.pk}/titles/new/"
    assert '<option value="Poker">' in web.get(path).text
    form = {"name": "Poker", "repeats": "True", "category": "Poker", "scope": "all"}
    web.post(path, form | {"formula": "current", "best": 5, "per_category": 3, "long": 2})
    title = poker_week.titles.get()
    assert totals(title)[0] == (1, "Ada", 458.33)
    assert "Hold&#x27;em 4&nbsp;<b>83.33</b>" in client.get(title.get_absolute_url()).text


def test_an_events_own_category_counts_before_that_of_its_discipline(owner):
    olympiad = winter_games(owner)
    make_event(owner, 0, olympiad, name="Not begun", discipline="Chess", category="Classic")
    ranked_event(olympiad, ["Ada", "Ben"], "Rapid", discipline="chess")
    ranked_event(olympiad, ["Ben", "Ada"], "Exchange", discipline="Chess", category="Variants")
    ranked_event(olympiad, ["Ben", "Ada"], "Shogi", category="Variants")
    classic = titles.create_title(owner, olympiad, name="Classic", category="classic")
    assert totals(classic) == [(1, "Ada", 87.5), (2, "Ben", 0)]
    one_each = titles.create_title(owner, olympiad, name="One each", per_category=1)
    assert totals(one_each) == [(1, "Ben", 87.5), (2, "Ada", 87.5)]


def test_a_score_from_an_event_under_way_is_marked(client, poker_week):
    running = make_event(poker_week.organiser, 4, poker_week, name="Hex", format="swiss")
    play(seat(running, ["Ada", "Ben"], ["Cy", "Di"])[0], 1, 0)
    page = client.get(f"/olympiads/{poker_week.pk}/pentamind/").text
    assert re.search(r"Hex&nbsp;<b>[\d.]+\*</b>", page)
    assert "Go&nbsp;<b>87.50</b>" in page
