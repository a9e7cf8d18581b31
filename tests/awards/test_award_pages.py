import re

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags

from tests.support.awards import (
    juniors,
    one_match_event,
    person,
    picked_group,
    podium,
    ranked_event,
    set_birth_dates,
    set_privacy,
    totals,
    winter_games,
)
from tests.support.events import appoint, make_event, play, seat
from tournaments.awards.queries.titles import main_title
from tournaments.awards.services import awards, groups
from tournaments.entries.services.entries import NewEntry

FOUR = ["Ada North", "Ben East", "Cy South", "Di West"]
LISTS = ("medals", "medals-by-person", "medals-by-country", "pentamind")


@pytest.fixture
def olympiad(owner):
    return winter_games(owner)


def url(name, row):
    return reverse(name, args=[row.pk])


def words(response):
    assert response.status_code == 200
    return " ".join(strip_tags(response.text.replace("<", " <")).split())


def test_an_event_under_way_is_marked_and_cannot_be_awarded(web, owner, olympiad):
    event = make_event(owner, 4, olympiad)
    first, _second = seat(event)
    assert "as soon as the event has results" in words(web.get(url("event-medals", event)))
    play(first, 1, 0)
    for address in (
        url("event-medals", event),
        url("medals", olympiad),
        url("pentamind", olympiad),
    ):
        assert "Not final" in words(web.get(address))
    assert "is not counted yet" in words(web.get(url("medals-by-person", olympiad)))
    assert "Not final" in words(web.get(url("medals-by-person", olympiad), {"running": 1}))
    assert "Unfinished" in words(web.post(url("award-event", event), follow=True))
    assert not event.awards.exists()


def test_a_shared_medal_points_the_arbiter_to_a_ruling(web, olympiad):
    event, _match = one_match_event(olympiad, 2, 2)
    link = re.search(r'href="([^"]+)">Or settle it', web.get(url("event-medals", event)).text)[1]
    assert "Ada" in words(web.get(link))
    assert "settle it" not in words(Client().get(url("event-medals", event)))


def test_live_pages_notice_a_result_in_any_event_and_a_new_group(web, olympiad):
    event, match = one_match_event(olympiad)
    for address, change in (
        (url("pentamind", olympiad), lambda: play(match, 1, 0)),
        (url("event-medals", event), lambda: picked_group(olympiad, "Ben")),
    ):
        page_version = {"X-Seen": web.get(address).context["page_version"]}
        assert web.get(address, headers=page_version).status_code == 204
        change()
        assert web.get(address, headers=page_version).status_code == 200


def test_a_persons_page_says_why_a_score_does_not_count(olympiad):
    ranked_event(olympiad, FOUR, "Go")
    ranked_event(olympiad, FOUR, "Quick Go", ranks=[1, 1, 3, 4], discipline="Go")
    address = url("pentamind-scores", person(olympiad, "Ada North"))
    text = words(Client().get(address))
    assert "Go counts short 1 of 4 90.00" in text
    assert "Another score from this discipline counts. 1.5 of 4 75.00" in text
    assert Client().get(address, {"title": 99999}).status_code == 404


def test_the_public_sees_short_names_top_places_and_no_date_of_birth(web, olympiad):
    event = ranked_event(olympiad, FOUR)
    set_birth_dates(**{"Ada North": "2013-04-05"})
    juniors(olympiad)
    set_privacy(olympiad, short_names=True, public_top=2)
    public = Client()
    for address in (
        *(url(name, olympiad) for name in ("medals", "medals-by-person", "pentamind")),
        url("event-medals", event),
        url("pentamind-scores", person(olympiad, "Ada North")),
    ):
        text = words(public.get(address))
        assert "Ada N." in text
        assert not re.findall("North|Cy|2013|date of birth", text)
    assert "Ada" not in words(public.get(url("pentamind", olympiad), {"q": "north"}))
    assert "Ada N." in words(public.get(url("pentamind", olympiad), {"q": "ADA"}))
    assert public.get(url("pentamind-scores", person(olympiad, "Cy South"))).status_code == 404
    assert "3 people have no date of birth" in words(web.get(url("event-medals", event)))


def test_saving_members_keeps_another_owners_picks(web, owner, olympiad):
    event = ranked_event(olympiad, FOUR)
    ada, _ben, cy, di = (person(olympiad, name).pk for name in FOUR)
    made = web.post(url("groups", olympiad), {"name": "Women", "hand_picked": 1, "has_medals": 1})
    group = olympiad.groups.get()
    assert made.url == url("group", group)
    groups.pick(owner, group, add=[ada, di])
    web.post(url("pick-members", group), {"was": [ada], "picked": [cy]})
    for junk in ("x", "9" * 30, "-1"):
        assert web.post(url("pick-members", group), {"picked": [junk]}).status_code == 302
    assert podium(event, group) == [("gold", "Cy South"), ("silver", "Di West")]
    assert "Nobody has that name" in words(web.get(url("group", group), {"q": "\0zz"}))


def test_a_refused_group_keeps_what_was_typed(web, olympiad):
    answer = web.post(url("groups", olympiad), {"name": "Under 12", "max_age": 11})
    assert "Give the date on which ages are taken" in answer.text
    assert 'value="Under 12"' in answer.text


def test_the_pentaminds_settings_and_a_new_title(web, olympiad):
    go, _hexes = ranked_event(olympiad, FOUR, "Go"), ranked_event(olympiad, FOUR, "Hex")
    form = {"name": "Pentamind", "formula": "2015", "best": 5, "per_category": 3, "long": 2}
    address = url("pentamind-settings", olympiad)
    assert 'name="revision" value="1"' in web.get(address).text
    assert "Choose at least one" in web.post(address, {**form, "revision": 1, "scope": "some"}).text
    web.post(address, {**form, "revision": 1, "scope": "some", "events": [go.pk]})
    assert totals(olympiad)[0] == (1, "Ada North", 80)
    web.post(url("new-title", olympiad), {**form, "name": "Both", "scope": "all"})
    title = olympiad.titles.get(main=False)
    assert totals(title)[0] == (1, "Ada North", 160)
    web.post(url("delete-title", title))
    assert olympiad.titles.count() == 1


def test_certificates_show_only_public_places_in_the_top_half(web, olympiad):
    address = url("certificates", ranked_event(olympiad, list("ABCDEFGHIJ"))) + "?everyone=1"
    text = words(web.get(address))
    assert text.count("for taking part in Open") == 7
    assert re.findall(r"finishing (\w+) of 10", text) == ["4th", "5th"]
    set_privacy(olympiad, public_top=4)
    assert re.findall(r"finishing (\w+) of 10", words(web.get(address))) == ["4th"]


def test_certificates_for_medallists_and_for_a_title(web, owner, olympiad):
    team = NewEntry("Rams", members=["Eve <b>", "Flo"])
    event = ranked_event(olympiad, [team, *FOUR], ranks=[1, 2, 2, 4, 5])
    picked_group(olympiad, "Di West")
    answer = web.get(url("certificates", event))
    assert answer.text.count("<article") == 5
    assert "Gold medal awarded to Eve &lt;b&gt; of the team Rams in Open" in words(answer)
    assert "Silver medal shared awarded to Ben East" in words(answer)
    assert "Gold medal Women awarded to Di West" in words(answer)
    make_event(owner, 2, olympiad)
    text = words(web.get(url("pentamind-certificates", olympiad)))
    assert "Champion shared awarded to Flo in Pentamind with a total of 90.91 Not final" in text


def test_only_an_owner_reaches_the_owners_pages(client, olympiad):
    event, group = ranked_event(olympiad, FOUR), picked_group(olympiad)
    assert client.get(url("certificates", event)).status_code == 302
    client.force_login(appoint(olympiad, "arbiter"), "django.contrib.auth.backends.ModelBackend")
    for row, names in (
        (olympiad, "groups new-title pentamind-settings pentamind-award award-finished"),
        (event, "award-event reopen-event"),
        (group, "group pick-members delete-group"),
    ):
        assert {client.post(url(name, row)).status_code for name in names.split()} == {403}


def queries(client, address):
    with CaptureQueriesContext(connection) as made:
        assert client.get(address).status_code == 200
    return len(made)


@pytest.mark.parametrize("awarded", [False, True])
def test_once_cached_more_events_cost_no_more_queries(web, owner, awarded):
    counts = []
    for events in (1, 5):
        olympiad = winter_games(owner)
        for number in range(events):
            ranked_event(olympiad, FOUR, f"Game {number}")
        picked_group(olympiad, "Di West")
        if awarded:
            awards.award_finished(owner, olympiad)
            awards.award_title(owner, main_title(olympiad))
        pages = [url(name, olympiad) for name in LISTS]
        pages.append(url("pentamind-scores", person(olympiad, "Di West")))
        counts.append([[queries(web, page) for page in pages] for _visit in range(2)][1])
    assert counts[0] == counts[1]


def test_a_larger_field_costs_no_more_queries(web, owner):
    counts = []
    for size in (4, 40):
        olympiad = winter_games(owner)
        event = ranked_event(olympiad, [f"Player {number}" for number in range(size)])
        pages = [url(name, olympiad) for name in LISTS]
        pages += [url("event-medals", event), url("certificates", event) + "?everyone=1"]
        pages.append(url("group", picked_group(olympiad, "Player 1")))
        counts.append([cache.clear() or queries(web, page) for page in pages])
    assert counts[0] == counts[1]
