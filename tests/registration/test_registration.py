from datetime import date, timedelta

import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from tests.support.events import api_as, appoint, make_event, seat, table
from tests.support.pages import url
from tournaments.entries.services import entries
from tournaments.models import Entry, Olympiad, Person
from tournaments.models.schedule import SignUp
from tournaments.people.services import people
from tournaments.registration import services as registration
from tournaments.registration.queries import places_in


@pytest.fixture
def event(owner, olympiad):
    event = make_event(owner, 0, olympiad, name="Go")
    registration.set_registration(owner, event, None, open=True, cap=2)
    return event


def register(event, name, **more):
    return APIClient().post(f"/api/v1/events/{event.pk}/sign-ups/", {"name": name, **more})


def a_while_later():
    SignUp.objects.update(at=timezone.now() - timedelta(minutes=2))


def test_the_cap_and_the_order_of_the_waiting_list(api, event):
    ada, ben, cy, di = (register(event, name).json() for name in ("Ada", "Ben", "Cy", "Di"))
    assert [one["place_in_queue"] for one in (ada, ben, cy, di)] == [None, None, 1, 2]
    assert table(event) == []  # nobody is checked in

    def promote(one):
        return api.post(f"/api/v1/entries/{one['entry']}/promote/").status_code

    assert promote(cy) == 400
    api.post(f"/api/v1/events/{event.pk}/sign-ups/remove/", {"entries": [ada["entry"]]})
    assert register(event, "Eve").json()["place_in_queue"] == 3
    assert [promote(di), promote(cy), promote(cy), promote(di)] == [409, 200, 200, 400]
    listed = api.get(f"/api/v1/events/{event.pk}/sign-ups/").json()["results"]
    assert [(row["name"], row["status"], row["checked_in"]) for row in listed] == [
        ("Di", "waiting", False),
        ("Eve", "waiting", False),
        ("Ben", "playing", False),
        ("Cy", "playing", False),
    ]
    assert not Person.objects.filter(name="Ada").exists()


def test_a_double_click_registers_once_and_a_namesake_can_say_so(event):
    assert register(event, "Ada").json() == register(event, "Ada").json()
    a_while_later()
    assert "already registered" in register(event, "ADA").json()["detail"]
    for _ in range(2):
        register(event, "Ada", namesake=True)
    assert sorted(map(str, Person.objects.all())) == ["Ada", "Ada (2)"]
    assert event.entries.count() == 2


@pytest.mark.parametrize("known_at", ["olympiad", "secret"])
def test_registering_neither_shows_nor_changes_a_known_persons_details(
    request, visitor, web, owner, event, known_at
):
    private = {"born": date(2012, 5, 6), "contact": "mum@example.org"}
    ada = people.add_person(owner, request.getfixturevalue(known_at), "Ada", **private)
    form = {"name": "ada", "contact": "me@example.net", "club": "Fakes"}
    answer = visitor.post(f"/events/{event.pk}/register/", form, follow=True).text
    assert "ada has a place in Go" in answer
    assert "mum@" not in answer and "Hidden" not in answer
    ada.refresh_from_db()
    assert (ada.person.born, ada.person.contact, ada.club) == (*private.values(), "")
    assert event.members.get().participant.person == ada.person
    assert "me@example.net" in web.get(f"/events/{event.pk}/registration/").text
    arbiter = appoint(event.olympiad, "arbiter")
    assert "example" not in api_as(arbiter).get(f"/api/v1/events/{event.pk}/sign-ups/").text
    visitor.force_login(arbiter, "django.contrib.auth.backends.ModelBackend")
    assert "example" not in visitor.get(f"/events/{event.pk}/registration/").text
    registration.remove_registrations(owner, event, [event.entries.get().pk])
    ada.refresh_from_db()


def test_registering_warns_of_a_clash_unless_names_are_short(api, owner, olympiad, event):
    chess = make_event(owner, ["Ada King", "Ben Okri"], olympiad)
    for one in (chess, event):
        session = {"day": "2031-07-01", "start": "10:00", "end": "12:00"}
        api.post(f"/api/v1/events/{one.pk}/sessions/", session)
    assert register(event, "Ada King").json()["clashes"][0]["events"] == [event.pk, chess.pk]
    Olympiad.objects.update(short_names=True)
    assert register(event, "Ben Okri").json()["clashes"] == []
    a_while_later()
    assert register(event, "Ada King").status_code == 201  # a refusal would confirm the surname


def test_registration_is_closed_by_default_and_once_play_starts(visitor, owner, olympiad, event):
    assert "closed" in register(make_event(owner, 0, olympiad), "Ada").json()["detail"]
    schedule = f"/olympiads/{olympiad.pk}/schedule/"
    assert visitor.get(schedule).text.count("/register/") == 1
    assert "2 places left" in visitor.get(f"/events/{event.pk}/about/").text
    entries.add_entries(owner, event, [entries.NewEntry("Ben"), entries.NewEntry("Cy")])
    seat(event)
    assert "closed" in register(event, "Ada").json()["detail"]
    assert "/register/" not in visitor.get(schedule).text
    Olympiad.objects.update(public=False)
    assert register(event, "Ada").status_code == 404


def test_registrations_are_rate_limited_and_capped(monkeypatch, event):
    monkeypatch.setattr(registration, "MAX_PER_MINUTE", 3)
    monkeypatch.setattr(registration, "MAX_WAITING", 2)
    assert [register(event, f"Bot {n}").status_code for n in range(4)] == [201, 201, 201, 429]
    a_while_later()
    assert [register(event, f"Bot {n}").status_code for n in (4, 5)] == [201, 400]
    assert Person.objects.count() == 4


def test_a_clock_that_is_put_back_does_not_stop_registration(monkeypatch, event):
    monkeypatch.setattr(registration, "MAX_PER_MINUTE", 1)
    assert register(event, "Ada").status_code == 201
    SignUp.objects.update(at=timezone.now() + timedelta(hours=1))
    assert register(event, "Ben").status_code == 201


def test_stale_settings_and_an_invalid_cap_are_refused(api, event):
    url = f"/api/v1/events/{event.pk}/registration/"
    assert api.patch(url, {"cap": 9, "revision": 1}).status_code == 409
    for cap in (0, 2**62):
        assert list(api.patch(url, {"cap": cap, "revision": 2}).json()["fields"]) == ["cap"]
    assert api.patch(url, {"cap": None, "revision": 2}).json()["cap"] is None
    assert APIClient().patch(url, {"open": False, "revision": 3}).status_code == 401


def test_removing_registrations_leaves_entries_made_by_an_arbiter(owner, event):
    (typed,) = entries.add_entries(owner, event, [entries.NewEntry("Ada")])
    assert registration.remove_registrations(owner, event, [typed.pk]) == 0
    assert Entry.objects.get() == typed


def test_officials_are_told_of_a_free_place_for_the_waiting_list(owner, api, web, event):
    def told():
        [line] = api.get(f"/api/v1/olympiads/{event.olympiad_id}/today/").json()["events"]
        pages = (web.get(url(name, event)).text for name in ("players", "desk"))
        needs = [need["text"] for need in line["needs"] if need["need"] == "registration"]
        return needs, ["could have a place" in page for page in pages]

    event.sessions.create(starts_at=timezone.now(), ends_at=timezone.now() + timedelta(hours=2))
    ada, *_others = (register(event, name).json() for name in ("Ada", "Ben", "Cy", "Di"))
    assert told() == ([], [False, False])
    registration.remove_registrations(owner, event, [ada["entry"]])
    assert told() == (["1 free place for the waiting list"], [True, True])
    revision = places_in(event).registration.revision
    registration.set_registration(owner, event, revision, cap=None)
    assert told() == (["2 free places for the waiting list"], [True, True])
    entries.add_entries(owner, event, [entries.NewEntry("Eve"), entries.NewEntry("Flo")])
    seat(event)
    assert told() == ([], [False, False])
