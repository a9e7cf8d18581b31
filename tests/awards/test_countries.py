"""The medal table by country, and the other places that compare countries."""

import csv

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.support.awards import person, ranked_event, set_privacy, winter_games
from tests.support.events import make_event
from tournaments.core.entrants import entrants_of
from tournaments.core.log import log_lines
from tournaments.entries.services.entries import NewEntry
from tournaments.people.queries.countries import unknown_countries
from tournaments.people.queries.people import search


@pytest.fixture
def olympiad(owner):
    return winter_games(owner)


def ranked(olympiad, name="Open", **countries):
    return ranked_event(olympiad, [NewEntry(n, country=c) for n, c in countries.items()], name)


def rows(api, olympiad, *keys):
    found = api.get(f"/api/v1/olympiads/{olympiad.pk}/medals/countries/").json()["results"]
    return [tuple(row[key] for key in keys) for row in found]


def test_spellings_of_one_country_are_one_row_and_those_without_come_last(api, web, olympiad):
    ranked(olympiad, Ada="UK", Ben="GBR", Cy="United Kingdom", Di="FRA")
    ranked(olympiad, "Go", Eve="", Flo="Narnia", Gus="NARNIA")
    ranked(olympiad, "Hex", Eve="", Hal="")
    keys = ("rank", "ranked", "name", "country", "code", "gold", "silver", "bronze")
    assert rows(api, olympiad, *keys) == [
        (1, True, "United Kingdom", "United Kingdom", "GB", 1, 1, 1),
        (2, True, "Narnia", "Narnia", "", 0, 1, 1),
        (3, False, "No country", "", "", 2, 1, 0),
    ]
    page = web.get(f"/olympiads/{olympiad.pk}/medals/countries/").text
    assert page.index("United Kingdom") < page.index("<span>–</span>") < page.index("No country")
    download = web.get(f"/olympiads/{olympiad.pk}/medals.csv").content.decode()
    countries = [row[-1] for row in csv.reader(download.splitlines())]
    assert countries[1:4] == ["United Kingdom"] * 3
    assert person(olympiad, "Ben").country == "GBR"


def test_an_imported_ranking_with_three_spellings_gives_one_country(api, olympiad):
    lines = "Edie Marsh,GB", "Rory Finch,GBR", "Tess Vane,United Kingdom", "Luc Favre,FRA"
    text = "Place,Name,Country\n" + "".join(f"{n},{line}\n" for n, line in enumerate(lines, 1))
    event = make_event(olympiad.organiser, 0, olympiad)
    upload = {"file": SimpleUploadedFile("countries-uk.csv", text.encode())}
    api.post(f"/api/v1/events/{event.pk}/ranking/import/", upload, format="multipart")
    assert rows(api, olympiad, "gold", "silver", "bronze") == [(1, 1, 1)]


def test_an_olympiad_can_join_the_nations_of_the_uk(api, web, olympiad):
    ranked(olympiad, Ada="ENG", Ben="Scotland", Cy="UK")
    assert rows(api, olympiad, "name") == [("England",), ("Scotland",), ("United Kingdom",)]
    settings = {"name": "Winter Games", "time_zone": "UTC", "public": "on", "revision": 1}
    web.post(f"/olympiads/{olympiad.pk}/settings/", settings | {"joins_uk": "on"})
    assert rows(api, olympiad, "name", "total") == [("United Kingdom", 3)]
    assert log_lines(olympiad.changes.all())[0].after == "joins uk: yes"
    api.patch(f"/api/v1/olympiads/{olympiad.pk}/", {"joins_uk": False, "revision": 2})
    assert len(rows(api, olympiad, "name")) == 3
    assert "joins_uk" not in web.get("/olympiads/new/").text


def test_a_team_counts_once_for_each_country_in_it(api, olympiad):
    teams = [["Ada", "Ben"], ["Cy", "Di", "Eve"], ["Flo", "Gus"]]
    event = ranked_event(olympiad, [NewEntry("", members=team) for team in teams])
    for name, country in {"Ada": "GER", "Ben": "Germany", "Cy": "ENG", "Di": "WAL"}.items():
        olympiad.participants.filter(person__name=name).update(country=country)
    assert [one.country for one in entrants_of(event).values()] == ["GER", "", ""]
    assert rows(api, olympiad, "name", "total") == [
        ("Germany", 1),
        ("England", 1),
        ("Wales", 1),
        ("No country", 1),
    ]
    set_privacy(olympiad, joins_uk=True)
    assert rows(api, olympiad, "name", "silver")[1] == ("United Kingdom", 1)


def test_unknown_countries_are_listed_for_owners(web, olympiad, django_assert_num_queries):
    ranked(olympiad, Ada="Germny", Ben="Narnia", Cy="Peru", Di="narnia", Eve="")
    with django_assert_num_queries(2):
        found = unknown_countries(olympiad)
    assert [(text, [name for _pk, name in people]) for text, people in found] == [
        ("Narnia", ["Ben", "Di"]),
        ("Germny", ["Ada"]),
    ]
    link = f"/people/{person(olympiad, 'Di').pk}/edit/"
    for page in (f"/olympiads/{olympiad.pk}/medals/{tail}" for tail in ("", "countries/")):
        assert link in web.get(page).text
        assert "not recognised" not in Client().get(page).text


def test_a_search_finds_a_country_under_any_of_its_names(owner, olympiad):
    make_event(owner, ["Fay"], olympiad)
    ranked(olympiad, Ada="UK", Ben="GBR", Cy="Wales", Di="Narnia")

    def found(text):
        return [str(one) for one in search(olympiad.participants.all(), text)]

    assert found("united kingdom") == found("gb") == ["Ada", "Ben"]
    assert found("ben reino unido") == ["Ben"]
    assert found("narn") == ["Di"]
    set_privacy(olympiad, joins_uk=True)
    assert (found("UK"), found("WLS")) == (["Ada", "Ben", "Cy"], ["Cy"])
