"""Saying that children take part, and the page that shows what the public can see."""

import pytest

from tests.support.awards import person, set_privacy
from tests.support.events import make_event
from tests.support.pages import as_shown, text, url
from tournaments.people.services import custom_fields, people


@pytest.fixture
def event(owner):
    return make_event(owner, ["Ada Lovelace", "Ben Okri"])


def test_one_tick_switches_on_short_names_and_keeps_search_engines_away(web, client, event):
    school, address = event.olympiad, url("olympiad-settings", event.olympiad)
    assert "X-Robots-Tag" not in web.get(url("event", event))
    saved = web.post(address, as_shown(web.get(address).context["form"]) | {"children": "on"})
    assert saved.url == url("privacy", school)
    client.logout()
    page = client.get(url("event", event))
    assert ("Ada L." in page.text, "Lovelace" in page.text) == (True, False)
    assert '<meta name="robots" content="noindex">' in page.text
    for path in (url("event", event), url("standings-csv", event), f"/api/v1/events/{event.pk}/"):
        assert client.get(path)["X-Robots-Tag"] == "noindex"


def test_the_api_switches_both_on_and_either_can_go_off_again(api):
    school = api.post("/api/v1/olympiads/", {"name": "School", "children": True}).json()
    assert (school["short_names"], school["noindex"]) == (True, True)
    body = {"children": True, "short_names": False, "revision": school["revision"]}
    school = api.patch(f"/api/v1/olympiads/{school['id']}/", body).json()
    assert (school["short_names"], school["noindex"]) == (False, True)


def test_the_page_shows_each_person_as_the_public_sees_them(web, owner, event):
    school = event.olympiad
    custom_fields.create_field(owner, school, name="Class", public=True)
    custom_fields.create_field(owner, school, name="Allergies")
    ada, custom = person(school, "Ada Lovelace"), {"Class": "6B", "Allergies": "Nuts"}
    people.change_person(owner, ada, ada.revision, club="Hill School", custom=custom)
    set_privacy(school, children=True, public_top=3)
    page = text(web.get(url("privacy", school)))
    assert "Ada Lovelace Ada L. · Hill School · 6B Ben Okri Ben O." in page
    assert "Each ranking down to place 3." in page
    assert "Dates of birth and contact details. Also: Allergies." in page
    set_privacy(school, short_names=False)
    assert "their full names are public" in text(web.get(url("privacy", school)))
