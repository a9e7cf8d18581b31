"""Who has which medal, before anything is awarded."""

from datetime import date

import pytest

from tests.support.awards import (
    juniors,
    one_match_event,
    person,
    picked_group,
    podium,
    ranked_event,
    set_birth_dates,
    totals,
    winter_games,
)
from tests.support.events import ids, make_event, play, seat
from tournaments.awards.queries.groups import members_of, undated, who_belongs
from tournaments.awards.queries.medal_tables import by_country, by_person, winners_in
from tournaments.awards.queries.medals import medal_list, medals_of
from tournaments.awards.services import groups
from tournaments.core.errors import Conflict, Refused
from tournaments.entries.services.entries import NewEntry
from tournaments.standings.services import ties

FOUR = ["Ada", "Ben", "Cy", "Di"]


@pytest.fixture
def olympiad(owner):
    return winter_games(owner)


def names(people):
    return sorted(map(str, people))


def test_two_golds_are_followed_by_a_bronze(olympiad):
    event = ranked_event(olympiad, FOUR, ranks=[1, 1, 3, 4])
    assert podium(event) == [("gold", "Ada"), ("gold", "Ben"), ("bronze", "Cy")]


def test_medals_follow_the_results_and_say_whether_they_are_final(owner, olympiad):
    event = make_event(owner, 3, olympiad)
    (first,) = seat(event)
    assert medals_of(olympiad)[0][1:] == ("no-results", [])
    play(first, 1, 0)
    assert medals_of(olympiad)[0].state == "running"
    assert podium(event)[0] == ("gold", str(first.seats.first().entry.members.get().participant))
    assert medal_list(olympiad) == []
    assert winners_in(medals_of(olympiad)) == []
    assert len(winners_in(medals_of(olympiad), running=True)) == 2


def test_a_correction_moves_the_medals(olympiad):
    event, match = one_match_event(olympiad, 3, 1)
    assert podium(event) == [("gold", "Ada"), ("silver", "Ben")]
    play(match, 1, 3, revision=1)
    assert podium(event) == [("gold", "Ben"), ("silver", "Ada")]


def test_a_play_off_breaks_a_tie_for_medals_but_not_for_the_pentamind(owner, olympiad):
    event, _match = one_match_event(olympiad, 2, 2)
    assert podium(event) == [("gold", "Ada"), ("gold", "Ben")]
    entry = ids(event)
    ties.settle_tie(owner, event.stages.get(), {entry["Ben"]: 1, entry["Ada"]: 2}, "Won 3–1", True)
    assert podium(event) == [("gold", "Ben"), ("silver", "Ada")]
    assert totals(olympiad) == [(1, "Ada", 43.75), (1, "Ben", 43.75)]  # half of 100 × 7/8


def test_each_member_of_a_team_has_its_medal_and_each_country_has_it_once(olympiad):
    teams = [NewEntry("Rams", members=["Ada Ng", "Ben Ox"]), NewEntry("", members=["Cy", "Di"])]
    ranked_event(olympiad, teams, "Pairs")
    ranked_event(olympiad, ["Di", "Eve"], "Solo")
    countries = {"Ada Ng": "Wales", "Ben Ox": "WALES", "Cy": "Wales", "Di": "Peru"}
    for name, country in countries.items():
        olympiad.participants.filter(person__name=name).update(country=country)
    winners = winners_in(medals_of(olympiad))
    assert [(h.rank, h.name, h.gold, h.silver) for h in by_person(winners)] == [
        (1, "Di", 1, 1),
        (2, "Ada Ng", 1, 0),
        (2, "Ben Ox", 1, 0),
        (4, "Cy", 0, 1),
        (4, "Eve", 0, 1),
    ]
    assert [(h.rank, h.name, h.gold, h.silver) for h in by_country(winners)] == [
        (1, "Peru", 1, 1),
        (1, "Wales", 1, 1),
        (3, "No country", 0, 1),
    ]
    lines = [(m.event.name, m.group, m.medal, m.name) for m in medal_list(olympiad, short=True)]
    assert lines[:2] == [("Pairs", "", "gold", "Ada N."), ("Pairs", "", "gold", "Ben O.")]


def test_ages_are_taken_on_the_groups_date(olympiad):
    event = ranked_event(olympiad, FOUR)
    set_birth_dates(Ada="2008-08-20", Ben="2008-08-21", Di="2015-01-01")  # Ada turns 18 on the day
    group = juniors(olympiad)
    assert podium(event, group) == [("gold", "Ben"), ("silver", "Di")]
    assert names(undated(group)) == ["Cy"]
    assert who_belongs(group) == "Aged 17 or under on 20 August 2026"
    assert names(members_of(juniors(olympiad, name="Adults", min_age=18, max_age=None))) == ["Ada"]


@pytest.mark.parametrize(
    ("day", "under_18"),
    [
        (date(2026, 2, 28), ["Ada", "Ben"]),
        (date(2026, 3, 1), ["Ben"]),
        (date(2028, 2, 29), ["Ben"]),
        (date(2028, 3, 1), []),
    ],
)
def test_leap_days(olympiad, day, under_18):
    ranked_event(olympiad, ["Ada", "Ben"])
    set_birth_dates(Ada="2008-02-29", Ben="2010-03-01")
    assert names(members_of(juniors(olympiad, age_on=day))) == under_18


def test_a_team_belongs_only_if_all_its_members_do(olympiad):
    event = ranked_event(olympiad, [NewEntry("", members=m) for m in (FOUR[:2], FOUR[2:])])
    assert podium(event, picked_group(olympiad, "Ada", "Cy", "Di")) == [("gold", "Cy & Di")]


def test_a_picked_member_must_also_meet_the_age_limit(olympiad):
    ranked_event(olympiad, [*FOUR, "Eve"])
    set_birth_dates(Ada="1990-01-01", Ben="2015-01-01", Cy="2015-01-01")
    girls = picked_group(olympiad, "Ada", "Cy", "Di", max_age=17, age_on=date(2026, 8, 20))
    assert (names(members_of(girls)), names(undated(girls))) == (["Cy"], ["Di"])


def test_a_group_may_have_no_medals(olympiad):
    event = ranked_event(olympiad, FOUR)
    assert podium(event, picked_group(olympiad, "Di", has_medals=False)) == []


@pytest.mark.parametrize(
    ("settings", "field"),
    [
        ({"max_age": None}, None),
        ({"age_on": None}, "age_on"),
        ({"age_on": date(26, 8, 20)}, "age_on"),
        ({"min_age": 18}, "max_age"),
        ({"max_age": 500}, "max_age"),
        ({"name": " "}, "name"),
        ({"name": "WOMEN"}, "name"),
    ],
)
def test_an_invalid_group_is_refused(olympiad, settings, field):
    picked_group(olympiad)
    with pytest.raises(Refused) as refusal:
        juniors(olympiad, **settings)
    assert (refusal.value.field, olympiad.groups.count()) == (field, 1)


def test_a_stale_edit_of_a_group_is_a_conflict(owner, olympiad):
    group = juniors(olympiad)
    groups.change_group(owner, group, 1, max_age=15)
    with pytest.raises(Conflict):
        groups.change_group(owner, group, 1, max_age=11)


def test_only_this_olympiads_people_can_be_picked(owner, olympiad):
    other = winter_games(owner)
    ranked_event(other, FOUR)
    with pytest.raises(Refused, match="does not belong here"):
        groups.pick(owner, picked_group(olympiad), add=[person(other, "Ada").pk])
