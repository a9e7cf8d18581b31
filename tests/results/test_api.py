"""Edge cases of seating by hand, forfeits and medals, through the API."""

import pytest

from tests.support.awards import podium, totals
from tests.support.events import ids, make_event, play, seat, table
from tests.support.rounds import entry, first_name_wins, play_rounds, progress
from tournaments.awards.services import awards
from tournaments.core.errors import Refused
from tournaments.entries.services import attendance
from tournaments.events.services import stages
from tournaments.hall.services import reports
from tournaments.models.reports import Report
from tournaments.results.services import results
from tournaments.standings.services import ties


def by_hand(api, event, *tables):
    body = {"tables": [[ids(event)[name] for name in names] for names in tables]}
    return api.post(f"/api/v1/events/{event.pk}/rounds/", body, format="json")


def forfeit(api, match, *names):
    absent = [ids(match.round.stage.event)[name] for name in names]
    answer = api.post(f"/api/v1/matches/{match.pk}/forfeit/", {"absent": absent}, format="json")
    assert answer.status_code == 200


def win(api, answer):
    for match in answer.json()["matches"]:
        api.put(f"/api/v1/matches/{match['id']}/games/1/", {"scores": [1, 0]}, format="json")


def four_and_a_final(owner):
    """Ada, Ben, Cy and Di finish an all-play-all in that order."""
    event = make_event(owner, 4)
    play_rounds(event, 3)
    stages.add_stage(owner, event, format="final", qualifiers=2)
    return event


@pytest.mark.parametrize(
    "settings", [{"format": "round-robin"}, {"format": "swiss", "rounds_planned": 1}]
)
def test_a_round_past_the_end_is_seated_by_hand_with_a_warning(api, owner, settings):
    event = make_event(owner, 2, **settings)
    first = by_hand(api, event, ["Ada", "Ben"])
    assert "not finished" in by_hand(api, event, ["Ada", "Ben"]).json()["detail"]
    win(api, first)
    extra = by_hand(api, event, ["Ada", "Ben"])
    assert extra.json()["warnings"] == [
        "This is one round more than was planned. Its results count.",
        "Ada and Ben have met before.",
    ]
    assert not progress(event).finished
    win(api, extra)
    assert (table(event), progress(event).finished) == ([(1, "Ada", 2), (2, "Ben", 0)], True)
    assert api.post(f"/api/v1/events/{event.pk}/rounds/").status_code == 400


def test_nothing_follows_the_final_of_a_knockout(api, owner):
    event = make_event(owner, 4, format="knockout")
    play_rounds(event, 2)
    assert by_hand(api, event, ["Cy", "Di"]).status_code == 400


def test_whoever_is_not_checked_in_or_has_left_is_seated_by_hand_with_a_warning(api, owner):
    event = make_event(owner, 4, format="swiss")
    attendance.check_in(owner, event, [ids(event)["Ben"]], here=False)
    attendance.withdraw(owner, entry(event, "Di"))
    first = by_hand(api, event, ["Ben", "Ada"], ["Di", "Cy"])
    assert first.json()["warnings"] == [
        "Ben is seated, but is not expected in this round.",
        "Di is seated, but is not expected in this round.",
        "Di has left, and forfeits this match.",
    ]
    win(api, first)
    points = {name: points for _rank, name, points in table(event)}
    assert points == {"Ada": 0, "Ben": 1, "Cy": 1, "Di": 0}
    assert entry(event, "Ben").checked_in
    second = by_hand(api, event, ["Ben", "Cy"], ["Ada", "Di"])
    assert second.json()["warnings"] == ["Di has left, and forfeits this match."]


@pytest.mark.parametrize(("bye", "earned"), [("full", 3), ("zero", 0)])
def test_a_knockout_bye_earns_what_any_bye_does(owner, bye, earned):
    event = make_event(owner, 3, format="knockout", games_per_match=3, bye=bye)
    seat(event)
    assert table(event)[0] == (1, "Ada", earned)


def test_a_latecomer_forfeits_only_the_game_that_they_missed(api, owner):
    event = make_event(owner, 2, games_per_match=3)
    (match,) = seat(event, ["Ada", "Ben"])
    forfeit(api, match, "Ben")
    assert table(event) == [(1, "Ada", 3), (2, "Ben", 0)]
    forfeit(api, match)
    for game in (2, 3):
        play(match, 0, 1, game=game)
    forfeit(api, match, "Ben")
    assert (table(event), progress(event).finished) == ([(1, "Ben", 2), (2, "Ada", 1)], True)


def test_nobody_wins_a_final_that_both_forfeit_unless_by_a_ruling(api, owner):
    event = make_event(owner, 4, format="knockout")
    first_name_wins(seat(event))
    forfeit(api, seat(event)[0], "Ada", "Ben")
    bronzes = [("bronze", "Cy"), ("bronze", "Di")]
    assert podium(event) == [("silver", "Ada"), ("silver", "Ben"), *bronzes]
    who = ids(event)
    ties.settle_tie(owner, event.stages.get(), {who["Ben"]: 1, who["Ada"]: 2}, "Played next day")
    assert podium(event) == [("gold", "Ben"), ("silver", "Ada"), *bronzes]


def test_a_qualifier_who_leaves_scores_nothing_but_one_who_was_out_may_go_home(owner):
    event = four_and_a_final(owner)
    attendance.withdraw(owner, entry(event, "Ada"))
    play_rounds(event, 1)
    # N = 4, so the places are worth 90, 60, 30 and 0, and Ada is third.
    assert totals(event.olympiad) == [(1, "Ben", 90), (2, "Cy", 60), (3, "Ada", 0), (3, "Di", 0)]
    event = four_and_a_final(owner)
    attendance.withdraw(owner, entry(event, "Cy"))
    play_rounds(event, 1)
    assert totals(event.olympiad)[2] == (3, "Cy", 30)


def test_a_result_cleared_in_an_earlier_stage_blocks_the_medals(owner, checked):
    with checked():
        event = four_and_a_final(owner)
        play_rounds(event, 1)
    results.clear_game(owner, event.stages.first().rounds.first().matches.first(), 1, 1)
    with pytest.raises(Refused, match="Round 1, table 1"):
        awards.award_event(owner, event)


def test_a_dispute_blocks_the_medals_until_it_is_settled(owner, checked):
    event = make_event(owner, 2)
    (match,) = seat(event, ["Ada", "Ben"])
    with checked():
        play(match, 1, 0)
    reports.dispute_game(match.secret, ids(event)["Ben"], 1, 1)
    with pytest.raises(Refused, match="disputes"):
        awards.award_event(owner, event)
    reports.dismiss_reports(owner, Report.objects.get())
    awards.award_event(owner, event)
    assert event.awards.count() == 2
