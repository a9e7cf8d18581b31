"""Which language each page, download and answer is in."""

import re
from datetime import date, time

import pytest
from django.test import Client
from django.urls import reverse

from flockmaster.serving.calls import Request
from flockmaster.serving.page_cache import key_of
from tests.support.awards import set_privacy
from tests.support.events import make_event, play, seat, table
from tests.support.pages import as_shown, text, url
from tournaments.core.changes import log
from tournaments.core.dates import SKELETONS, local_date
from tournaments.core.languages import in_language
from tournaments.models import Game
from tournaments.playing.services.equipment import create_equipment
from tournaments.rules.languages import LANGUAGES
from tournaments.schedule.services import add_session

GERMAN = {"Accept-Language": "de-AT,de;q=0.9,en;q=0.5"}


@pytest.fixture
def match(owner):
    return seat(make_event(owner, 2))[0]


@pytest.fixture
def event(match):
    return match.round.stage.event


def lang(response):
    return re.search('<html lang="(.*?)"', response.text)[1]


@pytest.mark.parametrize(
    ("header", "expected", "word"),
    [
        ("", "en-gb", "Standings"),
        ("en-US,en;q=0.9,de;q=0.8", "en-gb", "Standings"),
        ("es-MX", "es", "Clasificación"),
        ("nl, fr;q=0.7", "fr", "Classement"),
        ("de", "de", "Rangliste"),
        ("pt-PT", "pt", "Classificação"),
        ("zh-CN,zh;q=0.9", "zh-hans", "排名"),
        ("zh", "zh-hans", "排名"),
        ("ja", "en-gb", "Standings"),
    ],
)
def test_the_browser_decides(client, event, header, expected, word):
    page = client.get(url("event", event), headers={"Accept-Language": header})
    assert (lang(page), page["Content-Language"], word in page.text) == (expected, expected, True)
    assert "Accept-Language" in page["Vary"]


def test_the_switch_returns_to_the_page_and_outlasts_the_browsers_choice(client, event):
    here = url("event", event) + "?page=1"
    link = re.search(r'href="([^"]*)" lang="fr"', client.get(here, headers=GERMAN).text)[1]
    assert client.get(link).url == here
    assert lang(client.get("/", headers=GERMAN)) == "fr"
    assert client.get("/language/en/", {"next": "//example.org/"}).url == "/"
    assert lang(client.get("/", headers=GERMAN)) == "en-gb"


def test_visitors_share_a_cached_page_only_with_readers_of_their_language():
    def key(**headers):
        return key_of(Request({"PATH_INFO": "/events/1/", **headers}))

    german = key(HTTP_ACCEPT_LANGUAGE="de-CH")
    assert german == key(HTTP_ACCEPT_LANGUAGE="fr", HTTP_COOKIE="a=b; language=de")
    assert german != key(HTTP_ACCEPT_LANGUAGE="fr") != key() != german


def test_the_projector_and_paper_follow_the_olympiad(web, match, event):
    set_privacy(event.olympiad, language="es")
    for name, row in (
        *(("projector", event), ("print-standings", event), ("certificates", event)),
        *(("print-slips", match.round), ("print-links", event.olympiad)),
    ):
        assert lang(web.get(url(name, row), headers=GERMAN)) == "es", name
        assert lang(web.get(url(name, row), {"language": "fr"})) == "fr", name
    screens = Client().get(url("projector", event), headers={"X-Seen": "", **GERMAN}).json()
    assert screens["events"][0]["round"] == "Ronda 1"
    assert lang(web.get(url("desk", event), headers=GERMAN)) == "de"


def test_a_page_in_the_readers_language_is_printed_in_the_olympiads(web, owner):
    event = make_event(owner, 2, game="battle-sheep", options={"pasture": "random"})
    add_session(owner, event, day=date(2030, 8, 19), start=time(10), end=time(12))
    (match,) = seat(event)
    pasture = create_equipment(owner, event, "Field", "a1 b1 a2 b2, c1 d1 c2 d2")
    sheets = reverse("kit", args=[event.pk, pasture.pk]), reverse("kit-of-game", args=[match.pk, 1])
    set_privacy(event.olympiad, language="es")
    for path in (url("timetable-all", event.olympiad), *sheets):
        page = web.get(path, headers=GERMAN)
        assert lang(page) == "de"
        assert 'href="?language=es#print"' in page.text, path
        paper = web.get(path, {"language": "es"}, headers=GERMAN)
        assert (lang(paper), "data-print" in paper.text) == ("es", True)


def test_programs_get_english_unless_they_ask(client, match, event):
    play(match, 1, 1)
    set_privacy(event.olympiad, language="es")
    client.cookies["language"] = "fr"
    sheet = url("standings-csv", event)
    assert '"Rank","Name"' in client.get(sheet, headers=GERMAN).text
    german = client.get(sheet, {"language": "de"}).text
    assert ("Punkte" in german, "0.5" in german) == (True, True)
    screens = f"/api/v1/events/{event.pk}/projector/"
    for query, expected in (({}, "Round 1"), ({"language": "de"}, "Runde 1")):
        assert client.get(screens, query, headers=GERMAN).json()["events"][0]["round"] == expected


def test_numbers_and_dates_follow_the_locale(client, owner, match, event):
    play(match, 1, 1)
    assert re.search(r'points">0,5<', client.get(url("event", event), headers=GERMAN).text)
    assert re.search(r'points">0\.5<', client.get(url("event", event)).text)
    add_session(owner, event, day=date(2027, 3, 5), start=time(14), end=time(16))
    for language, expected in (("de", "Fr., 5. März 14:00"), ("zh", "3月5日周五 14:00")):
        page = client.get(url("olympiad", event.olympiad), headers={"Accept-Language": language})
        assert expected in text(page)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_form_of_date_names_its_day(language):
    with in_language(language):
        for english in SKELETONS:
            written = local_date(date(2027, 3, 15), english)
            assert ("15" in written, "2027" in written) == (True, "Y" in english)


@pytest.mark.parametrize(
    ("language", "typed", "saved"),
    [
        *((language, "1,500", None) for language in LANGUAGES),
        *(("en", "1.500", 1.5), ("de", "1.500", None), ("de", "1,5", 1.5), ("de", "1.5", 1.5)),
    ],
)
def test_an_ambiguous_score_is_refused(web, match, language, typed, saved):
    enter = f"/matches/{match.pk}/games/1/enter/"
    sent = as_shown(web.get(enter).context["form"]) | {"scores_0": typed, "scores_1": "2"}
    page = web.post(enter, sent, headers={"Accept-Language": language})  # also after a switch
    if saved is None:
        assert (list(page.context["form"].errors), Game.objects.count()) == (["scores_0"], 0)
    else:
        assert float(web.get(enter).context["form"]["scores_0"].value()) == saved


def test_a_saved_score_with_three_decimals_can_be_sent_back_in_german(web, match, event):
    play(match, "1.234", 1)
    enter = f"/matches/{match.pk}/games/1/enter/"
    with in_language("de"):
        sent = as_shown(web.get(enter, headers=GERMAN).context["form"])
    assert web.post(enter, sent | {"scores_1": "2"}, headers=GERMAN).status_code == 302
    assert table(event)[0][2] == 1
    assert web.get(enter).context["form"]["scores_0"].value() == "1.234"


def test_the_log_is_in_its_readers_language_whoever_wrote_it(web, api, owner, match, event):
    with in_language("es"):
        play(match, 1, 0)
    log(owner, event, "Seated {round} by hand.", round=match.round)  # as a release wrote it
    english = api.get(f"/api/v1/events/{event.pk}/log/").text
    assert ("Round 1, table 1" in english, "Ronda" in english) == (True, False)
    german = text(web.get(url("log", event), headers=GERMAN))
    assert "Runde 1, Tisch 1" in german
    assert not re.search("Ronda|Round|Seated", german)
