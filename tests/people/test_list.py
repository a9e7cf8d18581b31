from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.events import api_as, appoint, make_event, play, seat, table
from tournaments.models import Change, Person
from tournaments.people.services import people


def names(response):
    return [row["name"] for row in response.json()["results"]]


def test_search_ignores_case_and_accents_and_word_order(api, owner, olympiad):
    people.add_person(owner, olympiad, "Zoë Łukasz", club="Köln Meeples", country="Türkiye")
    people.add_person(owner, olympiad, "Ben 100% Okri")
    url = f"/api/v1/olympiads/{olympiad.pk}/people/"
    for text in ("zoe", "LUKASZ, zoé", "koln", "turk zo"):
        assert names(api.get(url, {"q": text})) == ["Zoë Łukasz"]
    assert names(api.get(url, {"q": "%"})) == ["Ben 100% Okri"]
    assert names(api.get(url, {"q": "zoe okri"})) == []


def test_a_taken_name_asks_whether_this_is_a_namesake(web, olympiad, who):
    url = f"/olympiads/{olympiad.pk}/people/new/"
    assert "different person" not in web.get(url).text
    web.post(url, {"name": "John Smith"})
    again = web.post(url, {"name": "john smith", "club": "Leeds"}).text
    assert "already in the list" in again and "different person" in again and "Leeds" in again
    added = web.post(url, {"name": "John Smith", "namesake": "on"}, follow=True)
    assert "may be the same person as John Smith" in added.text

    second = who("John Smith (2)")
    form = {"name": "John Smith", "revision": 1}
    assert "name is taken" in web.post(f"/people/{second.pk}/edit/", form).text
    saved = web.post(f"/people/{second.pk}/edit/", form | {"suffix": "Leeds"}, follow=True)
    assert "John Smith (Leeds)" in saved.text and "Duplicate?" not in saved.text


def test_a_new_name_shows_in_every_olympiad_and_the_log_holds_no_details(
    api, owner, olympiad, secret, who
):
    events = [make_event(owner, ["Ada", "Ben"], at) for at in (olympiad, secret)]
    versions = [event.token for event in events]
    body = {"name": "Ada King", "born": "2001-02-03", "contact": "ada@example.org", "revision": 1}
    assert api.patch(f"/api/v1/people/{who('Ada').pk}/", body).json()["revision"] == 2
    for event, version in zip(events, versions, strict=True):
        assert table(event)[0][1] == "Ada King"
        assert event.token != version
    logged = str(list(Change.objects.values()))
    assert not any(word in logged for word in ("Ada", "2001-02-03", "example.org"))


def test_a_stale_edit_conflicts_even_from_another_olympiad(api, owner, olympiad, secret, who):
    here, there = (people.add_person(owner, at, "Ada") for at in (olympiad, secret))
    api.patch(f"/api/v1/people/{there.pk}/", {"name": "Ada King", "revision": 1})
    stale = api.patch(f"/api/v1/people/{here.pk}/", {"name": "Ada Byron", "revision": 1})
    assert (stale.status_code, stale.json()["current"]) == (
        409,
        {"name": "Ada King", "revision": 2},
    )
    twice = api.patch(f"/api/v1/people/{here.pk}/", {"name": "Ada King", "revision": 1})
    assert twice.status_code == 200


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("name", "\u200b"),
        ("name", "x" * 121),
        ("born", "2999-01-01"),
        ("born", "0001-01-01"),
        ("contact", "x" * 201),
        ("country", "x" * 61),
        ("club", "a\x00"),
    ],
)
def test_bad_details_name_their_field_and_change_nothing(api, olympiad, field, value):
    refused = api.post(f"/api/v1/olympiads/{olympiad.pk}/people/", {"name": "Ada", field: value})
    assert (refused.status_code, list(refused.json()["fields"])) == (400, [field])
    assert not Person.objects.exists()


def test_a_co_owner_learns_nothing_of_a_private_olympiad(owner, olympiad, secret):
    people.add_person(owner, secret, "Ada King", born=date(2015, 1, 2), contact="0123", club="Den")
    hidden = people.add_person(owner, secret, "Ada Kingg")
    theirs = api_as(appoint(olympiad, "owner"))
    ada = theirs.post(f"/api/v1/olympiads/{olympiad.pk}/people/", {"name": "Ada King"}).json()
    assert (ada["born"], ada["contact"], ada["club"]) == (None, "", "")
    assert theirs.get(f"/api/v1/olympiads/{olympiad.pk}/people/duplicates/").json()["count"] == 0
    merge = f"/api/v1/people/{ada['id']}/merge/"
    assert (
        theirs.post(merge, {"other": hidden.pk}).json() == theirs.post(merge, {"other": 0}).json()
    )

    # Saving the form as they saw it neither wipes nor reveals what they could not see.
    edit = {"born": None, "contact": "0456", "revision": 1}
    saved = theirs.patch(f"/api/v1/people/{ada['id']}/", edit).json()
    assert (saved["born"], saved["contact"]) == (None, "0456")
    assert api_as(owner).get(f"/api/v1/people/{ada['id']}/").json()["born"] == "2015-01-02"


def test_other_organisers_have_people_of_their_own(owner, olympiad):
    ours = people.add_person(owner, olympiad, "Ada")
    other = appoint(olympiad, "arbiter")
    assert make_event(other, ["Ada"]).members.get().participant.person != ours.person
    assert api_as(other).get(f"/api/v1/people/{ours.pk}/").status_code == 403


def test_entering_chosen_people_twice_enters_them_once(web, api, owner, olympiad, secret):
    event = make_event(owner, ["Ben"], olympiad)
    long_name = "A" * 120
    chosen = [people.add_person(owner, olympiad, long_name, namesake=True).pk for _ in range(2)]
    for _ in range(2):
        form = {"event": event.pk, "participants": chosen}
        web.post(f"/olympiads/{olympiad.pk}/people/enter/", form)
    assert [row[1] for row in table(event)] == ["Ben", long_name, f"{long_name} (2)"]
    stranger = {"participants": [people.add_person(owner, secret, "Cy").pk]}
    assert api.post(f"/api/v1/events/{event.pk}/entries/from-list/", stranger).status_code == 400


def test_only_someone_without_entries_can_be_removed(api, owner, olympiad, who):
    make_event(owner, ["Ada"], olympiad)
    ben = people.add_person(owner, olympiad, "Ben")
    assert api.delete(f"/api/v1/people/{who('Ada').pk}/").status_code == 400
    assert api.delete(f"/api/v1/people/{ben.pk}/").status_code == 204
    assert [person.name for person in Person.objects.all()] == ["Ada"]


@pytest.mark.parametrize("page", ["people", "people/duplicates", "schedule", "ratings"])
def test_query_count_does_not_grow_with_the_number_of_people(web, api, owner, olympiad, page):
    counts = []
    for size in (2, 20):
        for _ in range(2):
            field = [f"{first} {size}x{n}" for n in range(size) for first in ("Jon", "John")]
            event = make_event(owner, [f"{name} Smith" for name in field], olympiad)
            session = {"day": "2031-05-01", "start": "10:00", "end": "11:00"}
            api.post(f"/api/v1/events/{event.pk}/sessions/", session)
            play(seat(event)[0], 1, 0)
        with CaptureQueriesContext(connection) as queries:
            assert web.get(f"/olympiads/{olympiad.pk}/{page}/").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]
