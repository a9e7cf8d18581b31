"""An arbiter's mistakes and changes of plan, and what the desk and the projector then show."""

from decimal import Decimal

import pytest

from tests.support.events import ids, make_event, play, scores, seat, table
from tests.support.pages import as_shown, text, url
from tests.support.rounds import (
    byes,
    draft,
    entry,
    first_name_wins,
    fresh,
    logged,
    names_at,
    pairs,
    play_rounds,
    progress,
)
from tournaments.entries.services import attendance, entries, notes
from tournaments.events.services import olympiads, stages
from tournaments.hall.services import clock, reports
from tournaments.models import Event, Stage
from tournaments.results.services import results
from tournaments.rounds.queries.drafts import warnings_of
from tournaments.rounds.services import drafts


def projected(client, event):
    return client.get(url("projector", event), headers={"X-Seen": ""}).json()["events"][0]


def test_a_card_battle_is_ranked_in_finishing_order(api, owner):
    event = make_event(owner, 4, game="angry-birds", table_size=4)
    (match,) = seat(event, ["Ada", "Ben", "Cy", "Di"])
    marks = ("", "", "out", "resigned")
    results.save_game(owner, match, 1, scores(14, 6, 0, 9, marks=marks))
    assert [row[:2] for row in table(event)] == [(1, "Ada"), (2, "Ben"), (3, "Cy"), (4, "Di")]


def test_a_requested_bye_does_not_pass_its_points_on_in_a_swap(owner):
    event = make_event(owner, 5, format="swiss")
    notes.request_bye(owner, entry(event, "Ada"), 1, "half")
    round_, who = draft(event), ids(event)
    drafts.swap(owner, round_, who["Ada"], who["Ben"])
    assert byes(round_) == {"Ben": "zero"}
    assert "Ben sits out for no points" in warnings_of(fresh(round_))[-1]
    drafts.swap(owner, round_, who["Ada"], who["Ben"])
    assert byes(round_) == {"Ada": "half"}


def test_swapping_two_players_with_byes_leaves_each_their_own(owner):
    event = make_event(owner, 4, format="swiss")
    notes.request_bye(owner, entry(event, "Ada"), 1, "half")
    round_, who = draft(event), ids(event)
    drafts.swap(owner, round_, who["Ada"], who["Di"])
    assert byes(round_) == {"Ada": "half", "Di": "full"}


@pytest.mark.parametrize(("format", "planned"), [("swiss", 3), ("round-robin", None)])
def test_a_hidden_field_of_a_new_event_has_no_effect(web, owner, format, planned):
    page = url("new-event", olympiads.create_olympiad(owner, name="Club night"))
    typed = {"game": "generic", "format": format, "rounds_planned": 3, "bronze_match": "on"}
    web.post(page, as_shown(web.get(page).context["form"]) | typed)
    stage = Stage.objects.get()
    assert (stage.rounds_planned, stage.bronze_match) == (planned, False)


def change(web, stage, **typed):
    page = url("stage-settings", stage)
    values = as_shown(web.get(page).context["form"]) | typed
    return web.post(page, {key: value for key, value in values.items() if value}, follow=True)


def test_a_hidden_field_of_a_stage_has_no_effect(web, owner):
    stage = make_event(owner, format="swiss").stages.get()
    change(web, stage, format="knockout", rounds_planned="x", bye="half", match_points="?")
    stage.refresh_from_db()
    assert (stage.format, stage.rounds_planned, stage.bye) == ("knockout", None, "full")
    assert stage.tiebreaks == []


def test_a_bronze_match_is_played_if_ticked_before_the_final_and_is_then_fixed(web, owner):
    event = make_event(owner, 4, format="knockout")
    play_rounds(event, 1)
    assert "The stage is saved." in text(change(web, event.stages.get(), bronze_match="on"))
    assert pairs(draft(event, publish=True)) == ["Ada Ben", "Cy Di"]
    assert "seated already" in text(change(web, event.stages.get(), bronze_match=""))
    assert event.stages.get().bronze_match


@pytest.mark.parametrize(
    ("players", "rounds", "why"), [(4, 2, "seated already"), (3, 1, "without a bronze match")]
)
def test_a_bronze_match_that_would_not_be_played_is_refused(web, owner, players, rounds, why):
    event = make_event(owner, players, format="knockout")
    play_rounds(event, rounds)
    assert why in text(change(web, event.stages.get(), bronze_match="on"))
    assert not event.stages.get().bronze_match


def test_a_new_stage_can_have_a_bronze_match(web, owner):
    event = make_event(owner)
    shown = web.get(page := url("new-stage", event))
    assert "Play a bronze match" in text(shown)
    web.post(page, as_shown(shown.context["form"]) | {"bronze_match": "on"})
    assert event.stages.last().bronze_match


def test_each_game_keeps_its_own_ratings_after_the_olympiad_is_renamed(api, owner):
    first = make_event(owner, ["Ada", "Ben"], name="Go")
    second = make_event(owner, ["Cy", "Di"], first.olympiad, name="Hex")
    for event in (first, second):
        play_rounds(event, 1)
    olympiads.change_olympiad(owner, first.olympiad, 1, name="Renamed")
    for event, names in ((first, ["Ada", "Ben"]), (second, ["Cy", "Di"])):
        rated = api.get(f"/api/v1/events/{event.pk}/ratings/")
        assert [row["name"] for row in rated.json()["results"]] == names


def test_taking_a_round_back_warns_of_forfeits_and_penalties(web, owner):
    event = make_event(owner, 4)
    upper, lower = seat(event, ["Ada", "Ben"], ["Cy", "Di"])
    page = url("take-back", event)
    assert "holds no results" in text(web.get(page))
    unwarned = {"round": upper.round_id, "published": 1, "results": 0, "others": 0}
    results.set_absent(owner, upper, [ids(event)["Ben"]])
    results.end_match(owner, lower)
    notes.penalise(owner, entry(event, "Cy"), Decimal(1), "Phone rang")
    told = text(web.get(page))
    assert "This will be lost: 1 forfeit, 1 match ended as it stood." in told
    assert "1 penalty was given in this round" in told
    assert "no results" not in told
    web.post(page, unwarned)
    assert progress(event).rounds_seated == 1
    web.post(page, unwarned | {"others": 2})
    assert progress(event).rounds_seated == 0
    assert "Round 1, table 1: the forfeit by Ben was taken back." in logged(event)


def test_the_trf_leaves_out_an_entry_that_came_after_the_last_round(api, owner):
    event = make_event(owner, 4, format="swiss", rounds_planned=1)
    play_rounds(event, 1)
    entries.add_entries(owner, event, [entries.NewEntry("Zed")])
    report = api.get(f"/api/v1/events/{event.pk}/trf/").content.decode()
    assert ("062 4" in report, "Ada" in report, "Zed" in report) == (True, True, False)


def test_a_finalist_who_came_back_is_not_said_to_forfeit(web, owner):
    event = make_event(owner, 4, format="knockout")
    play_rounds(event, 1)
    attendance.withdraw(owner, entry(event, "Ada"))
    (final,) = seat(event)
    assert warnings_of(fresh(final.round)) == ["Ada has left, and forfeits this match."]
    attendance.bring_back(owner, entry(event, "Ada"))
    results.set_absent(owner, final, [])
    first_name_wins([final])
    assert warnings_of(fresh(final.round)) == []
    assert table(event)[0][:2] == (1, "Ada")


def test_a_dispute_makes_the_standings_provisional_and_is_warned_of_at_seating(web, owner):
    event = make_event(owner, 4, format="swiss", rounds_planned=1)
    first_name_wins(matches := seat(event, ["Ada", "Ben"], ["Cy", "Di"]))
    assert projected(web, event)["standings_title"] == "Final standings"
    reports.dispute_game(matches[0].secret, ids(event)["Ben"], 1, 1)
    assert projected(web, event)["standings_title"] == "Provisional standings"
    assert "A disputed result is waiting" in text(web.get(url("event", event)))
    stages.plan_rounds(owner, event.stages.get(), 2)
    assert "depends on 1 disputed result" in text(web.get(url("desk", event)))
    second = draft(event, publish=True)
    assert "depends on 1 disputed result" in warnings_of(fresh(second))[0]
    reports.dismiss_reports(owner, matches[0].reports.get())
    assert warnings_of(fresh(second)) == []


@pytest.mark.parametrize("timed", [False, True])
@pytest.mark.parametrize(("players", "out"), [(4, 1), (8, 1), (8, 3)])
def test_the_projector_moves_on_with_a_round_published_past_slow_tables(
    client, owner, players, out, timed
):
    event = make_event(owner, players)
    first = seat(event)
    if timed:
        clock.start_clock(owner, first[0].round, 30)
    first_name_wins(first[out:])
    seat(event)
    assert projected(client, event)["round"] == "Round 2"


def test_the_desk_offers_both_the_missing_result_and_the_draft(web, owner):
    event = make_event(owner, 4, format="swiss")
    first_name_wins(seat(event)[1:])
    draft(event, without_waiting=True)
    desk = text(web.get(url("desk", event)))
    assert "Enter results" in desk
    assert "Review the draft" in desk


def test_one_slow_table_of_four_holds_up_one_table_of_the_next_round(owner):
    event = make_event(owner, 16, format="swiss", table_size=4)
    slow, *others = seat(event)
    first_name_wins(others)
    second = seat(event, without_waiting=True)
    held_up = [match for match in second if set(names_at(match)) & set(names_at(slow))]
    assert [match.table for match in held_up] == [slow.table]


def test_the_desk_drops_its_saved_notice_when_the_result_is_cleared(web, owner):
    event = make_event(owner, 2)
    (match,) = seat(event)
    play(match, 16, 14)
    page = f"{url('desk', event)}?saved={match.games.get().pk}"
    assert "Saved:" in web.get(page).content.decode().partition('id="live"')[2]
    results.clear_game(owner, match, 1, 1)
    assert "Saved:" not in text(web.get(page))


def test_a_swiss_that_has_run_out_of_players_can_be_ended(web, owner):
    event = make_event(owner, 3, format="swiss")
    play_rounds(event, 1)
    for name in ("Ben", "Cy"):
        attendance.withdraw(owner, entry(event, name))
    assert "End the stage here" in text(web.get(url("desk", event)))
    web.post(url("plan-rounds", event.stages.get()), {"rounds": 1})
    assert progress(Event.objects.get()).finished
