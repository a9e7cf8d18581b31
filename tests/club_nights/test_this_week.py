"""Starting this week's night, and what a club's pages leave out."""

from datetime import date, time

import pytest

from tests.support.awards import person, set_privacy
from tests.support.events import appoint, ids, make_event, play, seat
from tests.support.pages import text, url
from tests.support.site import PASSWORD
from tournaments.awards.services import awards, titles
from tournaments.core.permissions import access_to
from tournaments.core.views.navigation import tabs_for
from tournaments.events.services import olympiads
from tournaments.models import Event, Round
from tournaments.schedule.queries import today_in
from tournaments.schedule.services import add_session, local_values


@pytest.fixture
def last(owner, checked):
    club = olympiads.create_olympiad(owner, name="Tuesday Club")
    week = make_event(owner, 4, club, name="Week 1", format="swiss", rounds_planned=1, sets=9)
    with checked():
        for match in seat(week):
            play(match, 1, 0)
    return week


def start(web, last, *ticked, **typed):
    people = [person(last.olympiad, name).pk for name in ticked]
    sent = {"name": "Week 2", "like": last.pk, "participants": people, **typed}
    return web.post(url("start-night", last.olympiad), sent)


def tabs(user, olympiad):
    return [str(tab.label) for tab in tabs_for(access_to(user, olympiad), "") if tab.public]


def test_three_submissions_lead_from_opening_the_site_to_round_1(client, owner, last):
    owner.set_password(PASSWORD)
    owner.save()
    client.post("/sign-in/", {"username": owner.username, "password": PASSWORD})
    assert url("start-night", last.olympiad) in client.get(url("olympiad", last.olympiad)).text
    form = client.get(url("start-night", last.olympiad))
    assert 'value="Week 2"' in form.text
    assert "Ada Ben Cy Di" in text(form)
    draft = client.get(start(client, last, "Ada", "Ben", "Di", names="Eve\n\nada").url)
    night = Event.objects.get(name="Week 2")
    round_ = Round.objects.get(stage__event=night)
    assert url("publish", round_) in draft.text
    client.post(url("publish", round_), {"revision": round_.revision})
    assert Round.objects.get(pk=round_.pk).published
    assert sorted(ids(night)) == ["Ada", "Ben", "Di", "Eve"]
    assert (night.sets, night.stages.get().format) == (9, "swiss")


def test_it_keeps_the_leagues_the_officials_and_the_time_of_day(web, owner, last):
    club = last.olympiad
    league = titles.create_title(owner, club, name="Autumn", kind="league", events=[last.pk])
    arbiter = appoint(club, "arbiter", only=[last])
    add_session(owner, last, day=date(2020, 1, 7), start=time(19), end=time(22), room="Back room")
    start(web, last, "Ada", "Ben")
    night = Event.objects.get(name="Week 2")
    assert list(league.events.all()) == [last, night]
    assert "run" in access_to(arbiter, night).rights
    expected = {"day": today_in(club), "start": time(19), "end": time(22), "room": "Back room"}
    assert expected.items() <= local_values(night.sessions.get()).items()


def test_a_second_tab_makes_no_second_night_and_keeps_its_ticks(web, last):
    start(web, last, "Ada", "Ben")
    page = start(web, last, "Cy", names="Zed")
    assert "already an event of that name" in page.text
    assert page.context["chosen"] == {person(last.olympiad, "Cy").pk}
    assert Event.objects.count() == 2
    assert "Week 2 was made today" in text(web.get(url("start-night", last.olympiad)))


def test_a_one_off_event_is_not_what_it_copies(web, owner, last):
    start(web, last, "Ada", "Ben")
    make_event(owner, 2, last.olympiad, name="Christmas cup")
    assert 'value="Week 3"' in web.get(url("start-night", last.olympiad)).text


def test_a_bad_name_changes_nothing(web, last):
    assert "Line 2: Eve is entered twice" in text(start(web, last, "Ada", names="Eve\nEve"))
    assert (Event.objects.count(), last.olympiad.participants.count()) == (1, 4)


def test_with_nobody_ticked_it_leads_to_the_players(web, last):
    assert start(web, last).url == url("players", Event.objects.get(name="Week 2"))


def test_the_api_starts_a_night_too(api, last):
    body = {"participants": [person(last.olympiad, "Ada").pk], "names": ["Eve"]}
    made = api.post(f"/api/v1/events/{last.pk}/next-night/", body).json()
    assert (made["name"], sorted(ids(Event.objects.get(pk=made["id"])))) == (
        "Week 2",
        ["Ada", "Eve"],
    )


def test_a_club_gains_each_tab_as_it_uses_it(web, owner, last):
    club = last.olympiad
    start(web, last, "Ada", "Ben")
    assert tabs(owner, club) == ["Events", "Where do I sit?"]
    titles.create_title(owner, club, name="Season", kind="league")
    make_event(owner, 2, club, name="Christmas blitz")
    assert tabs(owner, club) == ["Events", "Where do I sit?", "League"]
    awards.award_event(owner, last)
    add_session(owner, Event.objects.last(), day=date(2027, 1, 5), start=time(19), end=time(22))
    assert tabs(owner, club) == ["Events", "Schedule", "Where do I sit?", "League", "Medals"]


def test_events_in_several_games_bring_the_olympiads_tabs(owner, last):
    make_event(owner, 2, last.olympiad, name="Go")
    assert tabs(owner, last.olympiad)[2:] == ["Medals", "Pentamind", "Ratings"]


def test_no_page_of_a_club_calls_it_an_olympiad(web, owner, last):
    set_privacy(last.olympiad, public=False)
    for scope in (last.olympiad, last):
        for tab in tabs_for(access_to(owner, scope), ""):
            assert "olympiad" not in text(web.get(tab.url, follow=True)).lower(), tab.url
