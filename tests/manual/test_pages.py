"""The manual as the site serves it."""

import re

import pytest
from django.conf import settings
from django.urls import reverse

from tournaments.manual.queries import address_of, files_of_manual

pytestmark = pytest.mark.django_db


def help_link(response):
    return re.search(r'<a href="([^"]+)">Help</a>', response.text)[1]


def test_a_visitor_can_read_every_page(client):
    for file in files_of_manual():
        if file.endswith(".md"):
            response = client.get(address_of(file.removesuffix(".md")))
            assert response.status_code == 200, file
            assert not re.search(r'href="(?!https:)[^"]*\.md[#"]', response.text), file


def test_links_lead_to_the_sites_own_pages(client):
    assert 'href="/manual/concepts/"' in client.get("/manual/").text
    page = client.get("/manual/organiser/club-night/").text
    assert 'href="/manual/arbiter/results/#enter-results"' in page


def test_a_link_to_the_source_becomes_text(client):
    page = client.get("/manual/programmer/recipes/").text
    assert "<code>presets.json</code>" in page
    assert 'presets.json"' not in page


def test_a_page_shows_its_picture(client):
    assert 'src="/manual/pictures/desk.png"' in client.get("/manual/arbiter/results/").text
    picture = client.get("/manual/pictures/desk.png")
    assert picture["Content-Type"] == "image/png"
    assert picture.content == (settings.MANUAL_DIR / "pictures" / "desk.png").read_bytes()


def test_help_opens_the_section_about_an_officials_page(web, olympiad):
    link = help_link(web.get(reverse("today", args=[olympiad.pk])))
    assert link == "/manual/organiser/schedule/#today"
    assert '<h2 id="today">' in web.get(link).text


def test_help_on_a_public_page_opens_the_players_part(client, olympiad):
    link = help_link(client.get(reverse("find-seat", args=[olympiad.pk])))
    assert link == "/manual/player/at-the-event/#where-do-i-sit"


def test_help_on_a_page_without_a_topic_opens_the_first_page(client):
    assert help_link(client.get("/manual/concepts/")) == "/manual/"


@pytest.mark.parametrize(
    "path",
    [
        "nowhere/",
        "organiser/",
        "concepts.md/",
        "../README/",
        "%2E%2E/README/",
        "organiser/../../README/",
        "make_pictures/",
        "make_pictures.py/",
        "pictures/nowhere.png",
        "../docs/pictures/desk.png",
    ],
)
def test_nothing_else_is_served(client, path):
    assert client.get(f"/manual/{path}").status_code == 404
