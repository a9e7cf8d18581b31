"""Leagues through the API and the pages."""

import re

import pytest

from tests.support.awards import ranked_event, set_privacy, totals, winter_games
from tests.support.events import ids, make_event, play, seat
from tests.support.pages import as_shown, text, url
from tournaments.awards.services import awards, titles
from tournaments.events.services import stages
from tournaments.models.awards import Title


@pytest.fixture
def club(owner):
    club = winter_games(owner)
    ranked_event(club, ["Ada", "Ben", "Cy", "Di"], "Week 1", [1, 1, 3, 4])
    ranked_event(club, ["Cy", "Ada", "Di"], "Week 2")
    ranked_event(club, ["Ben", "Cy", "Ada"], "Week 3")
    return club


def league_in(club, **settings):
    usual = {"name": "Season", "kind": "league", "place_points": [10, 6, 4, 2]}
    return titles.create_title(club.organiser, club, **usual | settings)


def ranking(api, league):
    rows = api.get(f"/api/v1/titles/{league['id']}/ranking/").json()["results"]
    return [(row["rank"], row["name"], row["total"]) for row in rows]


def test_a_league_is_made_and_read_through_the_api(api, club):
    body = {"name": "Season", "kind": "league", "place_points": [10, 6, 4, 2], "attendance": 0.5}
    league = api.post(f"/api/v1/olympiads/{club.pk}/titles/", body).json()
    assert {key: league[key] for key in (*body, "best")} == body | {"best": None}
    assert ranking(api, league) == [(1, "Cy", 21.5), (2, "Ada", 19.5), (3, "Ben", 19), (4, "Di", 7)]
    api.patch(f"/api/v1/titles/{league['id']}/", {"best": 2, "revision": league["revision"]})
    assert ranking(api, league) == [(1, "Ben", 19), (2, "Cy", 17), (3, "Ada", 15), (4, "Di", 7)]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"kind": "league", "place_points": [2, 4]}, "place_points"),
        ({"kind": "league", "place_points": [-1]}, "place_points"),
        ({"kind": "league", "attendance": -1}, "attendance"),
        ({"kind": "league", "best": 0}, "best"),
        ({"place_points": [3, 1]}, "place_points"),
        ({"best": None}, "best"),
        ({"best": 11}, "best"),
    ],
)
def test_settings_that_mean_nothing_are_refused(api, club, body, field):
    response = api.post(f"/api/v1/olympiads/{club.pk}/titles/", {"name": "Season", **body})
    assert (response.status_code, field in response.text) == (400, True)
    assert not Title.objects.exists()


def test_own_points_add_up_over_stages_and_follow_a_correction(owner):
    night = make_event(owner, 2, games_per_match=2)
    stages.add_stage(owner, night, None, format="knockout", qualifiers=2, games_per_match=1)
    league = league_in(night.olympiad, place_points=[])
    (first,) = seat(night, ("Ada", "Ben"))
    play(first, 1, 0)
    play(first, 1, 1, game=2)
    assert totals(league) == [(1, "Ada", 1.5), (2, "Ben", 0.5)]
    (final,) = seat(night)
    play(final, 0, 1)
    assert totals(league) == [(1, "Ben", 1.5), (2, "Ada", 1.5)]  # Ben won the night
    play(final, 1, 0, revision=1)
    assert totals(league) == [(1, "Ada", 2.5), (2, "Ben", 0.5)]


def test_a_night_counts_once_its_first_round_is_over(owner):
    night = make_event(owner, 3, format="swiss", rounds_planned=2)
    league = league_in(night.olympiad)
    (match,) = seat(night, ("Ada", "Ben"), byes=[(ids(night)["Cy"], "full")])
    assert totals(league) == []
    play(match, 1, 0)
    assert [total for *_, total in totals(league)][-1] == 4


def test_the_table_shows_each_week_and_which_count(client, club):
    page = client.get(league_in(club, best=2).get_absolute_url())
    assert "Total Week 1 Week 2 Week 3 1 Ben 18 8 – 10 2 Cy 16 4 does not count 10 6" in text(page)
    assert re.findall("<s>(.*?)</s>", page.text) == ["4", "4"]


def test_an_owner_is_told_of_events_that_have_no_points_to_give(web, club):
    page = web.get(league_in(club, place_points=[]).get_absolute_url())
    assert "no points of their own: Week 1, Week 2, Week 3" in text(page)


def test_the_public_sees_only_the_top_where_that_is_set(client, club):
    league = league_in(club, best=2)
    set_privacy(club, public_top=2)
    page = text(client.get(league.get_absolute_url()))
    assert "1 Ben 18 8 – 10 2 Cy 16 – 10 6" in page
    assert "Ada" not in page


def test_an_awarded_league_keeps_its_table(owner, client, club):
    league = league_in(club, best=2)
    awards.award_finished(owner, club)
    awards.award_title(owner, league)
    ranked_event(club, ["Di", "Ada"], "Week 4")
    assert totals(league) == [(1, "Ben", 18), (2, "Cy", 16), (3, "Ada", 14), (4, "Di", 6)]
    assert "Week 4" not in text(client.get(league.get_absolute_url()))


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("10, 6, 4, 2", "10 6 4 2"),
        ("10,6,4,2", "10 6 4 2"),
        ("10; 7,5; 5", "10 7.5 5"),
        ("3 1½ 1", "3 1.5 1"),
        ("10，6、4", "10 6 4"),
        ("10,6, 4", None),
        ("ten", None),
    ],
)
def test_points_are_read_as_people_type_them(web, club, typed, stored):
    address = url("new-league", club)
    page = web.post(address, as_shown(web.get(address).context["form"]) | {"place_points": typed})
    if stored:
        assert Title.objects.get().place_points == stored.split()
    else:
        assert list(page.context["form"].errors) == ["place_points"]
        assert f'value="{typed}"' in page.text


def test_saving_the_settings_untouched_changes_nothing(web, club):
    league = league_in(club, best=2, attendance=1)
    address = url("title-settings", league)
    assert web.post(address, as_shown(web.get(address).context["form"])).status_code == 302
    assert Title.objects.get().revision == league.revision
