"""Registrations under a name that is known."""

from datetime import date

import pytest

from tests.files.sheets import upload
from tests.support.events import api_as, appoint, ids, make_event
from tournaments.models import Person
from tournaments.people.queries.people import duplicates_in
from tournaments.people.services import merging, people
from tournaments.registration import services as registration

BORN = date(2012, 5, 6)


@pytest.fixture
def event(owner, olympiad):
    event = make_event(owner, 0, olympiad)
    registration.set_registration(owner, event, None, open=True)
    return event


@pytest.fixture
def register(visitor, event):
    return lambda **form: visitor.post(f"/events/{event.pk}/register/", form, follow=True)


@pytest.fixture
def desk(olympiad):
    return api_as(appoint(olympiad, "arbiter"))


def reviews(client, event):
    return client.get(f"/api/v1/events/{event.pk}/registration/reviews/").json()["results"]


def decide(client, review, answer):
    return client.post(f"/api/v1/entries/{review['entry']}/review/", {"answer": answer})


def test_another_date_of_birth_is_accepted_and_queued(owner, olympiad, event, register, web, desk):
    people.add_person(owner, olympiad, "Ada King", born=BORN, club="Otley")
    page = register(name="Ada King", born="1990-01-01").text
    assert "Ada King has a place" in page and "Otley" not in page
    assert list(ids(event)) == ["Ada King (2)"]
    assert "1 registration needs a decision" in web.get(f"/events/{event.pk}/players/").text
    [review] = reviews(desk, event)
    assert (review["review"], review["details"]) == ("who", "date of birth")
    assert [(one["name"], one["details"]) for one in review["candidates"]] == [
        ("Ada King", "has another date of birth or id · Otley")
    ]

    assert decide(desk, review, "new").status_code == 204
    assert reviews(desk, event) == duplicates_in(owner, olympiad) == []
    assert decide(desk, review, "new").status_code == 409


@pytest.mark.parametrize("form", [{"name": "Ada King", "born": "2012-06-05"}, {"name": "A. King"}])
def test_an_official_says_that_it_is_the_known_person(owner, olympiad, event, register, desk, form):
    ada = people.add_person(owner, olympiad, "Ada King", born=BORN)
    register(**form, club="Otley")
    [review] = reviews(desk, event)
    assert decide(desk, review, "999").status_code == 400
    decide(desk, review, review["candidates"][0]["answer"])
    ada.refresh_from_db()
    assert (ada.club, ada.person.born, list(ids(event))) == ("Otley", BORN, ["Ada King"])
    other = make_event(owner, 0, olympiad, name="Other")
    registration.set_registration(owner, other, None, open=True)
    desk.post(f"/api/v1/events/{other.pk}/sign-ups/", form)
    assert (list(ids(other)), reviews(desk, other)) == (["Ada King"], [])
    assert Person.objects.count() == 1

    registration.remove_registrations(owner, event, ids(event).values())  # it was a mistake
    register(**form)
    assert len(reviews(desk, event)) == 1


@pytest.mark.parametrize(("answer", "taken"), [("accept", ("Otley", BORN)), ("ignore", ("", None))])
def test_a_known_persons_details_are_taken_once_accepted(
    owner, olympiad, event, register, api, answer, taken
):
    ada = people.add_person(owner, olympiad, "Ada King", country="Wales")
    register(name="King, Ada", born=str(BORN), club="Otley", country="Peru")
    ada.refresh_from_db()
    assert (ada.club, ada.person.born, list(ids(event))) == ("", None, ["Ada King"])
    [review] = reviews(api, event)
    assert review["details"] == "club Otley · date of birth 2012-05-06"
    decide(api, review, answer)
    ada.refresh_from_db()
    assert (ada.club, ada.person.born, ada.country) == (*taken, "Wales")


def test_a_date_of_birth_picks_the_namesake(owner, olympiad, event, register, api):
    for born in (date(1970, 1, 1), BORN):
        people.add_person(owner, olympiad, "Ada King", namesake=True, born=born)
    register(name="Ada King", born=str(BORN))
    assert (list(ids(event)), reviews(api, event)) == (["Ada King (2)"], [])


def test_a_visitor_who_fits_two_people_is_not_refused(owner, olympiad, event, register, api):
    upload(api, f"olympiads/{olympiad.pk}/people", "Ada King (Leeds)\nAda King (York)")
    assert "has a place" in register(name="Ada King").text
    assert len(reviews(api, event)[0]["candidates"]) == 2


@pytest.mark.parametrize("way", ["people", "entries", "same", "merge", "edit"])
def test_removing_a_registration_keeps_someone_who_is_more_than_that(
    owner, olympiad, event, register, api, who, way
):
    register(name="Ada King")
    ada = who("Ada King")
    if way == "merge":
        merging.merge_people(owner, ada, people.add_person(owner, olympiad, "A. King"))
    elif way == "edit":
        people.change_person(owner, ada, ada.revision, club="Otley")
    else:
        path = (
            f"events/{event.pk}/entries" if way == "entries" else f"olympiads/{olympiad.pk}/people"
        )
        upload(api, path, "Ada King" if way == "same" else "Name,Club\nAda King,Otley")
    register(name="Prank")
    registration.remove_registrations(owner, event, ids(event).values())
    assert not event.entries.exists() and list(map(str, Person.objects.all())) == ["Ada King"]
