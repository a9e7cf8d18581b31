"""Changing a published round through the API and the pages, and what slips and phones then say."""

import re
from html import unescape

import pytest
from django.test import Client
from django.urls import reverse

from tests.support.events import api_as, appoint, ids, make_event, play, seat
from tests.support.forms import Browser
from tests.support.pages import as_shown, text, url
from tests.support.rounds import byes, draft, first_name_wins, fresh, pairs
from tournaments.entries.services import attendance
from tournaments.models import Game, Olympiad, Participant
from tournaments.models.reports import Report
from tournaments.results.services import results
from tournaments.rounds.services import changes, undoing
from tournaments.rules.results import ByeKind

NAMES = ["Ada King", "Ben Okri", "Cy Fox", "Di Hart", "Ed Lear", "Flo Ray", "Gus Orr", "Hal Wu"]


@pytest.fixture
def event(owner):
    """Hal has not checked in."""
    event = make_event(owner, NAMES, format="swiss", rounds_planned=3)
    attendance.check_in(owner, event, [ids(event)["Hal Wu"]], here=False)
    return event


@pytest.fixture
def who(event):
    return {name.split()[0]: pk for name, pk in ids(event).items()}


@pytest.fixture
def matches(event, who):
    """Ada – Ben, Cy – Di and Ed – Flo, with a bye for Gus."""
    return seat(event, NAMES[:2], NAMES[2:4], NAMES[4:6], byes=[(who["Gus"], ByeKind.FULL)])


@pytest.fixture
def round_(matches):
    return fresh(matches[0].round)


def offers(page):
    found = re.findall(r'<button name="offer"\s+value="(.*?)">(.*?)</button>', page.text, re.S)
    return [(label.strip(), value) for value, label in found]


def test_the_api_changes_a_published_round(api, round_, matches, who):
    path = f"/api/v1/rounds/{round_.pk}/"
    ada, ben, cy, di, ed, flo, gus, hal = who.values()
    play(matches[0], 1, 0)

    def put(*tables, status=200, **more):
        response = api.put(path, {"tables": tables, **more}, format="json")
        assert response.status_code == status, response.json()
        return response.json()

    assert put([ada, ben], [di, cy], [ed, flo])["byes"] == [gus]
    wanted = [ada, ben], [di, cy], [ed, flo], [gus, hal]
    changed = put(*wanted, revision=2)
    assert put(*wanted, revision=2) == changed
    assert [(m["table"], m["seats"]) for m in changed["matches"]] == list(enumerate(wanted, 1))
    kept = [match["id"] for match in changed["matches"]][::2]
    assert (kept, changed["byes"], changed["revision"]) == ([matches[0].pk, matches[2].pk], [], 3)
    assert put(*wanted[:3], revision=2, status=409)["current"] == {"revision": 3}
    assert "has a result" in put([ben, ada], *wanted[1:], status=400)["fields"]["tables"][0]
    assert put(*wanted[:3], byes=[{"entry": hal, "kind": "half"}])["byes"] == [hal]
    assert put(*wanted[:3], byes=[])["byes"] == []

    body = {"first": cy, "second": ed, "revision": 5}
    assert api.post(f"{path}swap/", body, format="json").json()["matches"][1]["seats"] == [di, ed]
    assert api.post(f"{path}swap/", body, format="json").status_code == 409
    slips = api.get(f"{path}slips/").json()["results"]
    assert [slip["needs_slip"] for slip in slips] == [False, True, True]
    assert Client().get(f"/api/v1/slips/{matches[0].secret}/").status_code == 200
    gone = Client().get(f"/api/v1/slips/{matches[1].secret}/")
    assert (gone.status_code, "has changed" in gone.json()["detail"]) == (410, True)
    scorer = api_as(appoint(round_.stage.event.olympiad, "scorer"))
    assert scorer.put(path, {"tables": wanted}, format="json").status_code == 403


def test_one_press_seats_a_latecomer_and_a_double_click_does_no_more(owner, round_, matches, who):
    results.set_absent(owner, matches[1], [who["Di"]])
    browser, path = Browser(owner), url("change-round", round_)
    for linking in (url("round", round_), url("desk", round_.stage.event)):
        assert path in browser.get(linking).text
    assert path not in Client().get(url("round", round_)).text
    offered = offers(browser.get(path))
    assert [label for label, _value in offered] == [
        "Play Gus Orr, who has a bye",
        *["Replace Di Hart, who is absent"] * 2,  # by Hal, or by Gus
    ]
    form, other_tab = browser.form(path, "change/"), browser.form(path, "change/")
    for _click in range(2):
        assert browser.send(form, offer=offered[0][1]).url == url("round", round_)
    assert "Table 4: Gus Orr – Hal Wu." in text(browser.get(url("round", round_)))
    page = text(browser.send(other_tab, offer=offered[1][1]))
    assert "changed in the meantime" in page
    assert "Changed so far Table 4 Gus Orr Hal Wu" in page
    assert fresh(round_).revision == 2


def test_each_form_changes_the_round_or_keeps_what_was_typed(web, round_, matches):
    path = url("change-round", round_)
    play(matches[0], 1, 0)
    page = web.post(path, {"form": "swap", "first": "ada", "second": "fox"})
    assert "(Ada King – Ben Okri) has a result" in text(page)
    assert 'value="fox"' in page.text
    assert "one to a line" in str(web.post(path, {"form": "add"}).context["forms"]["add"].errors)
    page = web.post(path, {"form": "add", "players": "Gus\nZed"})
    assert "Line 2: Nobody in this event is called “Zed”" in text(page)
    web.post(path, {"form": "swap", "first": "Di Hart", "second": "Flo"})
    web.post(path, {"form": "replace", "missing": "Cy", "substitute": "Hal"})
    web.post(path, {"form": "add", "players": "Gus\nCy"})
    assert pairs(round_)[1:] == ["Di Hart Ed Lear", "Flo Ray Hal Wu", "Cy Fox Gus Orr"]

    path = url("change-round-by-hand", round_)
    shown = as_shown(web.get(path).context["form"])
    assert "seated already" in text(web.post(path, shown, follow=True))
    web.post(path, shown | {"tables": shown["tables"].rpartition("\n\n")[0], "half": "Cy"})
    assert (len(pairs(round_)), byes(round_)) == (3, {"Cy Fox": "half"})
    assert "changed in the meantime" in text(web.post(path, shown))


@pytest.mark.parametrize(
    ("settings", "label"),
    [
        ({"format": "swiss", "table_size": 4}, "Join table 2"),
        ({"format": "score-list"}, "Add to this round"),
        ({"format": "knockout"}, "Play Ada, who has a bye"),
    ],
)
def test_each_format_offers_what_suits_it(owner, web, settings, label):
    event = make_event(owner, 8, **settings)
    attendance.check_in(owner, event, [hal := ids(event)["Hal"]], here=False)
    round_ = seat(event)[0].round
    ((shown, offer),) = offers(web.get(url("change-round", round_)))
    web.post(url("change-round", round_), {"form": "offer", "offer": offer})
    assert (shown, round_.seats.get(entry=hal).match.needs_slip) == (label, True)


def test_a_round_that_cannot_be_changed_says_why(owner, web):
    event = make_event(owner, 4, format="knockout")
    first_name_wins(semis := seat(event))
    seat(event)
    page = web.get(url("change-round", semis[0].round), follow=True)
    assert "A later round follows" in text(page)
    assert "Change this round" not in text(page)
    unpublished = draft(make_event(owner))
    assert web.get(url("change-round", unpublished)).url == url("round", unpublished)


def test_only_the_changed_slips_are_offered_until_they_are_printed(owner, web, round_, who):
    changes.swap(owner, round_, who["Di"], who["Flo"])
    desk = url("desk", round_.stage.event)
    assert "2 slips changed: print them" in text(web.get(url("round", round_)))
    assert "slips changed" not in text(Client().get(url("round", round_)))
    page = web.get(desk)
    link = unescape(re.search(r'href="([^"]*)">print them', page.text)[1])
    web.get(f"{url('print-slips', round_)}?table=2")
    poll = web.get(desk, headers={"X-Seen": page.context["page_version"]})
    assert "1 slip changed: print it" in text(poll)
    for _reload in range(2):
        assert [slip[0].match.table for slip in web.get(link).context["slips"]] == [2, 3]
    assert "changed: print" not in text(web.get(desk))


def test_an_old_slip_says_where_its_players_sit_now(owner, round_, matches, who):
    phone, secret = Client(), matches[1].secret
    di, cy = (reverse("slip-seat", args=[secret, who[name]]) for name in ("Di", "Cy"))

    def poll(page):
        headers = {"HX-Request": "true", "X-Seen": page.context["page_version"]}
        return "HX-Refresh" in phone.get(di, headers=headers)

    before = phone.get(di)
    changes.swap(owner, round_, who["Di"], who["Flo"])
    page = phone.get(di)
    assert (poll(before), poll(page), page.status_code) == (True, False, 410)
    assert "Table 3 Your place now Round 1 · seat 2 Against Ed Lear" in text(page)
    scanned = phone.get(reverse("slip", args=[secret]))
    assert "Cy Fox Table 2 Di Hart Table 3 Ed Lear Table 3 Flo Ray Table 2" in text(scanned)
    assert not any(match.secret in page.text + scanned.text for match in round_.matches.all())
    changes.swap(owner, round_, who["Di"], who["Gus"])
    changes.replace_player(owner, round_, who["Cy"], who["Hal"])
    assert poll(page)
    assert "Bye Your place now" in text(phone.get(di))
    assert "You no longer have a seat" in text(phone.get(cy))
    first_name_wins(round_.matches.all())
    second = seat(round_.stage.event)[0].round
    assert "This round is over" in text(phone.get(di))
    undoing.take_back(owner, second)
    undoing.take_back(owner, round_, results=3)
    assert phone.get(di).status_code == 404


def test_a_form_opened_before_the_change_saves_nothing_and_shows_what_it_had(
    owner, web, round_, matches, who
):
    changes.swap(owner, round_, who["Cy"], who["Di"])
    typed = {"scores_0": "71", "scores_1": "38"}
    for path, client in (
        (reverse("slip-report", args=[matches[1].secret, who["Cy"], 1]), Client()),
        (reverse("enter", args=[matches[1].pk, 1]), web),
    ):
        assert re.search("71.*38", text(client.post(path, typed)))
    assert (Game.objects.count(), Report.objects.count()) == (0, 0)


@pytest.mark.parametrize("public", [True, False])
def test_an_old_slip_keeps_names_private(owner, round_, matches, who, public):
    Olympiad.objects.update(public=public, short_names=True)
    changes.swap(owner, round_, who["Di"], who["Flo"])
    paths = [reverse("slip-seat", args=[matches[1].secret, who[n]]) for n in ("Di", "Ada")]
    shown = text(Client().get(paths[0])) + text(Client().get(paths[1]))
    shown += text(Client().get(reverse("slip", args=[matches[1].secret])))
    assert "Table 3" in shown
    assert ("Ed L." in shown, "Where do I sit?" in shown) == (public, public)
    assert not any(hidden in shown for hidden in ("Lear", "Hart", "Ada", "Table 1"))


def test_where_do_i_sit_tells_only_those_concerned(owner, round_, who):
    def told(name):
        person = Participant.objects.get(person__name__startswith=name)
        page = Client().get(f"{url('find-seat', person.olympiad)}?person={person.pk}")
        return re.search("opponents have changed|round has changed", text(page))

    changes.swap(owner, round_, who["Di"], who["Gus"])
    assert [name for name in who if told(name)] == ["Cy", "Di", "Gus"]
    play(round_.matches.get(table=2), 1, 0)
    assert not told("Cy")
