"""The texts that may still name an anonymised person, and replacing the name in them."""

import pickle
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from games import registry
from games.base import Verdict
from tests.support.events import DRAWN, api_as, appoint, ids, make_event, scores, seat, table
from tests.support.people import columns_with
from tournaments.core.changes import log
from tournaments.entries.services import notes
from tournaments.events.services import olympiads
from tournaments.models import Entry, Event, Game, Penalty
from tournaments.models.schedule import Session
from tournaments.people.queries.leftovers import searches
from tournaments.people.services import people
from tournaments.results.services import results

NAME = "Zoë Quillfeather"


@pytest.fixture
def event(owner, olympiad):
    return make_event(owner, [NAME, "Ben", "Cy", "Di"], olympiad, game="battle-sheep")


@pytest.fixture
def zoe(event, who):
    return who(NAME)


def add_session(event, **texts):
    start, end = (datetime(2026, 8, 20, hour, tzinfo=UTC) for hour in (9, 12))
    return event.sessions.create(starts_at=start, ends_at=end, **texts)


def anonymise(api, one):
    return api.post(f"/api/v1/people/{one.pk}/anonymise/").json()["leftovers"]


def listed(api, one):
    return api.get(f"/api/v1/people/{one.pk}/leftovers/").json()["results"]


def replace(api, one, leftovers):
    chosen = [leftover["id"] for leftover in leftovers]
    return api.post(f"/api/v1/people/{one.pk}/leftovers/", {"replace": chosen})


def test_a_surname_in_a_session_or_anothers_penalty_is_listed_and_replaced(web, owner, event, zoe):
    seat(event, [NAME, "Ben"], ["Cy", "Di"])
    session = add_session(event, title="Quillfeather simul", room="Zoe's room")
    notes.penalise(owner, Entry.objects.get(pk=ids(event)["Cy"]), Decimal(1), "Hit QUILLFEATHER")

    page = web.post(f"/people/{zoe.pk}/anonymise/", {"sure": "on"}, follow=True)

    found = {one.place: one for one in page.context["listed"]}
    assert list(found)[-1] == "Log" and found.keys() == {"Session", "Penalty", "Log"}
    assert "Quillfeather simul" in page.text and f"/sessions/{session.pk}/" in page.text
    zoe.person.refresh_from_db()
    assert b"quill" not in pickle.dumps(searches.get(zoe.person.uuid.hex)).lower()

    done = web.post(page.request["PATH_INFO"], {"replace": [one.id for one in found.values()]})

    assert done.url == f"/olympiads/{event.olympiad_id}/people/"
    assert columns_with("quillf", "zoe") == set()
    assert Penalty.objects.get().reason == "Hit Anonymous (1)"
    assert Session.objects.values_list("title", "revision").get() == ("Anonymous (1) simul", 2)


def test_names_of_things_are_listed_and_what_others_match_by_is_left_to_edit(
    api, web, olympiad, event, zoe, who
):
    type(olympiad).objects.update(name="Quillfeather Memorial")
    Event.objects.update(name=f"{NAME} Cup", category=NAME)
    olympiad.titles.create(name="Best", category=NAME)
    olympiad.groups.create(name="Zoe's class", hand_picked=True)
    olympiad.kits.create(game="battle-sheep", name="Quillfeather meadow")
    olympiad.participants.filter(pk=who("Cy").pk).update(club="Quillfeather Club")
    teacher = olympiad.custom_fields.create(name="Teacher", kind="choice", options=[NAME])
    who("Ben").custom_values.create(field=teacher, text=NAME)

    found = anonymise(api, zoe)

    assert {one["place"]: one["replaceable"] for one in found} == {
        **dict.fromkeys(["General settings", "Event", "Group", "Someone's club"], True),
        **dict.fromkeys(["Title", "Equipment", "Custom field", "Someone's details"], False),
    }
    assert [web.get(one["url"]).status_code for one in found if one["place"] != "Equipment"] == [
        200
    ] * 7
    assert replace(api, zoe, found).status_code == 400
    assert Event.objects.get().name == f"{NAME} Cup"
    assert replace(api, zoe, [one for one in found if one["replaceable"]]).status_code == 204
    assert Event.objects.values_list("name", "category").get() == ("Anonymous (1) Cup", NAME)
    assert {one["place"]: one["texts"] for one in listed(api, zoe)}["Event"] == [NAME]


def test_a_comment_in_anothers_record_is_replaced_and_the_result_stays(
    api, owner, event, zoe, checked
):
    match = seat(event, [NAME, "Ben"], ["Cy", "Di"])[1]
    with checked():
        record = DRAWN.format("Cy", "Di") + "\n{Quillfeather watched}"
        results.save_game(owner, match, 1, scores(4, 4, record=record), None)
    found = anonymise(api, zoe)
    before = table(event)
    assert [one["texts"] for one in found if one["place"] == "Game record"] == [
        ["{Quillfeather watched}"]
    ]
    replace(api, zoe, found)
    game = Game.objects.get()
    assert (columns_with("quillf"), table(event), game.revision) == (set(), before, 1)
    assert registry.verify(game.record).verdict == Verdict.VERIFIED


def test_the_logs_copy_of_a_text_that_is_edited_by_hand_is_listed(api, owner, olympiad, zoe):
    type(olympiad).objects.update(name="Quillfeather Memorial")
    stale = anonymise(api, zoe)
    olympiads.change_olympiad(owner, olympiad, 1, name="Memorial")
    assert replace(api, zoe, stale).status_code == 400
    edited, copy = listed(api, zoe)
    assert (edited["edited"], edited["texts"]) == (True, ["Memorial"])
    replace(api, zoe, [copy])
    assert columns_with("quillf") == set()


def test_another_persons_name_is_not_listed(api, owner, olympiad, event, zoe):
    people.add_person(owner, olympiad, "Tom Quillfeather")
    log(owner, event, "Noted: {reason}", reason="Tom Quillfeather is late")
    assert anonymise(api, zoe) == []


def test_a_surname_is_found_in_text_without_spaces(api, owner, olympiad, event):
    add_session(event, title="王老师的课")
    (found,) = anonymise(api, people.add_person(owner, olympiad, "王小明"))
    assert found["texts"] == ["王老师的课"]


def test_a_co_owner_is_not_shown_texts_of_other_olympiads(api, client, owner, secret, zoe):
    add_session(make_event(owner, [NAME], secret), title="Quillfeather simul")
    co_owner = appoint(zoe.olympiad, "owner")
    assert anonymise(api_as(co_owner), zoe) == []
    client.force_login(co_owner, "django.contrib.auth.backends.ModelBackend")
    page = client.get(f"/people/{zoe.pk}/leftovers/").text
    assert "Ask the organiser" in page and "simul" not in page
    found = listed(api, zoe)
    assert replace(api_as(co_owner), zoe, found).status_code == 400
    assert replace(api, zoe, found).status_code == 204
