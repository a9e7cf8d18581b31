"""Who gets a personal link, and when it stops working."""

import re
from urllib.parse import urlsplit

import pytest
from django.test import Client

from tests.support.awards import person, set_privacy
from tests.support.events import make_event, seat
from tests.support.my_page import page_of
from tests.support.pages import text, url
from tournaments.core.live import current_versions
from tournaments.core.qr_codes import qr_code
from tournaments.front_desk.services.badges import issue_badges
from tournaments.models.people import PersonalLink
from tournaments.people.services import anonymising, merging, people
from tournaments.registration.services import set_registration


@pytest.fixture
def event(owner):
    return make_event(owner, ["Ada Lovelace", "Ben Okri"])


def test_the_link_stays_the_same_until_it_is_replaced(api, event):
    address = f"/api/v1/people/{person(event.olympiad, 'Ada Lovelace').pk}/link/"
    old = api.get(address).json()["url"]
    assert api.get(address).json() == {"url": old}
    assert "Ada Lovelace" in text(Client().get(urlsplit(old).path))
    subject = ("person", PersonalLink.objects.get().pk)
    new = api.post(address).json()["url"]
    assert [Client().get(urlsplit(one).path).status_code for one in (old, new)] == [404, 200]
    assert current_versions([subject]) == {}  # so an open page stops being answered from memory
    assert (
        "Replaced the personal link of Ada Lovelace."
        in api.get(f"/api/v1/olympiads/{event.olympiad_id}/log/").text
    )


def test_each_slip_has_its_own_persons_code(web, owner, event):
    make_event(owner, ["Cy Fox"], event.olympiad, name="Go")
    sheet = web.get(url("print-links", event.olympiad), {"event": event.pk}).text
    slips = sheet.split('<section class="link-slip">')[1:]
    for slip, name in zip(slips, ("Ada Lovelace", "Ben Okri"), strict=True):
        assert name in slip
        assert qr_code("http://testserver" + page_of(event, name)) in slip


def test_no_badge_registration_or_archive_gives_a_link(web, owner, event):
    path = page_of(event, "Ada Lovelace")
    issue_badges(owner, event.olympiad)
    assert (
        qr_code("http://testserver" + path) not in web.get(url("print-badges", event.olympiad)).text
    )
    other = make_event(owner, 0, event.olympiad, name="Go")
    set_registration(owner, other, 1, open=True)
    visitor = Client()
    registered = visitor.post(url("register", other), {"name": "Ada Lovelace"}, follow=True)
    assert other.entries.count() == 1
    assert path not in registered.text
    assert visitor.get("/me/").context["people"] == []


def test_it_opens_in_a_private_olympiad_and_shows_short_names(client, event):
    seat(event)
    set_privacy(event.olympiad, public=False, short_names=True)
    page = client.get(page_of(event, "Ada Lovelace"))
    assert "Against Ben O." in text(page)
    assert not re.search("Lovelace|Okri|/events/|/olympiads/", page.text)
    assert (page["X-Robots-Tag"], "no-store" in page["Cache-Control"]) == ("noindex", True)


def test_both_links_work_after_a_merge_and_neither_after_anonymising(client, owner, event):
    twin = people.add_person(owner, event.olympiad, name="A. Lovelace")
    paths = [page_of(event, "Ada Lovelace"), page_of(event, "A. Lovelace")]
    merging.merge_people(owner, ada := person(event.olympiad, "Ada Lovelace"), twin)
    assert all("Ada Lovelace" in client.get(path).text for path in paths)
    anonymising.anonymise(owner, ada)
    assert [client.get(path).status_code for path in paths] == [404, 404]


def test_a_phone_follows_everyone_whose_link_it_has_opened(client, event):
    seat(event)
    ada, ben = page_of(event, "Ada Lovelace"), page_of(event, "Ben Okri")
    client.get(ada)
    assert client.get("/me/").url == ada
    client.get(ben)
    both = text(client.get("/me/"))
    assert ("Against Ben Okri" in both, "Against Ada Lovelace" in both) == (True, True)
    client.post(ada + "forget/")
    assert client.get("/me/").url == ben


def test_an_owner_who_tries_a_link_is_not_remembered_as_that_person(web, event):
    assert "my_pages" not in web.get(page_of(event, "Ada Lovelace")).cookies
