"""Who sees an announcement, and for how long."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.support.awards import person, ranked_event
from tests.support.events import api_as, appoint, make_event
from tests.support.my_page import page_of
from tests.support.pages import url
from tournaments.announcements.services import announce
from tournaments.awards.services.awards import award_event
from tournaments.models.announcements import Announcement
from tournaments.people.services.anonymising import anonymise


@pytest.fixture
def chess(owner):
    return make_event(owner, ["Ada Lovelace", "Ben Okri"], name="Chess")


@pytest.fixture
def go(owner, chess):
    return make_event(owner, ["Ben Okri", "Cy Fox"], chess.olympiad, name="Go")


def on_page(event, name):
    return [one.text for one, _event in Client().get(page_of(event, name)).context["announcements"]]


def on_projector(name, row):
    data = Client().get(url(name, row), headers={"X-Seen": ""}).json()
    return [(one["event_name"], one["text"]) for one in data["announcements"]]


def test_one_to_an_event_reaches_only_its_players_and_projectors(web, chess, go):
    web.post(url("announcements", chess.olympiad), {"text": "Lunch", "minutes": 60})
    web.post(url("event-announcements", go), {"text": "Room <b>2</b>", "minutes": ""})
    assert on_page(chess, "Ada Lovelace") == ["Lunch"]
    assert on_page(chess, "Ben Okri") == ["Room <b>2</b>", "Lunch"]
    assert "Room &lt;b&gt;2" in Client().get(page_of(go, "Cy Fox")).text
    assert on_projector("projector", chess) == [("", "Lunch")]
    both = [("Go", "Room <b>2</b>"), ("", "Lunch")]
    assert on_projector("olympiad-projector", chess.olympiad) == both


def test_it_goes_when_its_time_is_up_or_it_is_removed(web, owner, chess, monkeypatch):
    announce(owner, chess.olympiad, "Soon over", 15)
    lasting = announce(owner, chess, "Lasting", None)
    before = Client().get(page_of(chess, "Ben Okri")).context["page_version"]
    later = timezone.now() + timedelta(minutes=16)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert on_page(chess, "Ben Okri") == ["Lasting"]
    assert Client().get(page_of(chess, "Ben Okri")).context["page_version"] != before
    web.post(url("remove-announcement", lasting))
    assert on_page(chess, "Ben Okri") == []


def test_the_same_words_twice_show_once(owner, chess):
    for _click in range(2):
        announce(owner, chess, "Lunch", 60)
    assert on_page(chess, "Ben Okri") == ["Lunch"]


def test_an_event_that_is_awarded_can_still_be_called_to_the_stage(owner, chess):
    duel = ranked_event(chess.olympiad, ["Ada", "Ben"])
    award_event(owner, duel)
    announce(owner, duel, "Medals at five", 60)
    assert on_page(duel, "Ada") == ["Medals at five"]


def test_an_arbiter_speaks_only_to_their_own_events(owner, chess, go):
    api, body = api_as(appoint(chess.olympiad, "arbiter", only=[go])), {"text": "Hello"}
    paths = (f"events/{go.pk}", f"events/{chess.pk}", f"olympiads/{go.olympiad_id}")
    statuses = [api.post(f"/api/v1/{path}/announcements/", body).status_code for path in paths]
    assert statuses == [201, 403, 403]
    own, owners = Announcement.objects.get(), announce(owner, go.olympiad, "Lunch", 60)
    removals = [api.delete(f"/api/v1/announcements/{one.pk}/").status_code for one in (own, owners)]
    assert removals == [204, 403]


def test_anonymising_takes_a_name_out_of_it(api, owner, chess):
    announce(owner, chess, "Ada Lovelace, come to the desk", None)
    assert len(on_page(chess, "Ben Okri")) == 1
    anonymise(owner, person(chess.olympiad, "Ada Lovelace"))
    assert "Lovelace" not in on_page(chess, "Ben Okri")[0]
    assert "Lovelace" not in api.get(f"/api/v1/olympiads/{chess.olympiad_id}/log/").text
