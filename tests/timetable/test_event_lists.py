"""Lists of events are in the order of the programme, and can be searched."""

import re

import pytest

from tests.support.events import play, seat
from tests.support.pages import text, url
from tests.support.rounds import correct
from tournaments.events.services.olympiads import change_olympiad


@pytest.fixture
def events(week):
    return [
        week.event("Quiz", 0, hours=""),
        week.event("King’s Cribbage", 0, day=1, room="Café"),
        week.event("Blitz", 2, hours="23:30-01:00", discipline="Chess"),
    ]


@pytest.mark.parametrize(
    "page",
    ["olympiad", "officials", "new-title", "people", "prices", "prizes", "income", "walk-in"],
)
def test_a_list_is_in_order_and_marked_for_the_finder(week, events, web, page):
    html = web.get(url(page, week.olympiad)).text
    assert "data-event-finder" in html
    assert re.findall(r'data-event="(.*?)" data-days="(.*?) ?"', html) == [
        ("Blitz Chess Studio", "2030-08-19"),
        ("King’s Cribbage Café", "2030-08-20"),
        ("Quiz", ""),
    ]


def test_the_events_page_says_when_and_where(week, events, client):
    assert "Blitz Mon 19 Aug, 23:30 –01:00 · Studio" in text(
        client.get(url("olympiad", week.olympiad))
    )


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("q=", ["Quiz", "King’s Cribbage", "Blitz"]),
        ("q=cafe+KINGS", ["King’s Cribbage"]),
        ("q=chess", ["Blitz"]),
        ("day=2030-08-20", ["King’s Cribbage"]),
        ("day=2030-08-20&q=chess", []),
    ],
)
def test_the_api_searches(week, events, client, query, names):
    found = client.get(f"/api/v1/olympiads/{week.olympiad.pk}/events/?{query}").json()
    assert [event["name"] for event in found["results"]] == names


def test_the_medals_follow_a_correction_and_a_change_of_privacy(week, client):
    (match,) = seat(week.event("Chess", ["Ada King", "Ben Okri"]), ["Ada King", "Ben Okri"])
    play(match, 1, 0)
    page = url("medals", week.olympiad)
    assert "Gold Ada King" in text(client.get(page))
    correct(match, **{"Ada King": 0, "Ben Okri": 1})
    assert "Gold Ben Okri" in text(client.get(page))
    change_olympiad(week.owner, week.olympiad, week.olympiad.revision, short_names=True)
    assert "Okri" not in text(client.get(page))
