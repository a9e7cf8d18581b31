import pytest

from tests.support.events import ids, make_event, play, seat, table
from tests.support.pages import text, url
from tests.support.rounds import (
    draft,
    entry,
    first_name_wins,
    fresh,
    logged,
    names_at,
    order,
    pairs,
    play_rounds,
    progress,
)
from tournaments.core.errors import Conflict, Refused
from tournaments.entries.services import attendance
from tournaments.events.services import planning, stages
from tournaments.models import Match
from tournaments.rounds.services import repairs, undoing
from tournaments.rounds.services.seating import TieAtTheCut
from tournaments.standings.services import ties


@pytest.fixture
def league(owner):
    """A finished all-play-all in the order of the alphabet, with a final of two to come."""
    event = make_event(owner, 4)
    stages.add_stage(owner, event, format="final", qualifiers=2)
    play_rounds(event, 3)
    return event


@pytest.fixture
def level(owner):
    """Ada, Cy and Eve won their only game, and are level for two places."""
    event = make_event(owner, 6, format="swiss", rounds_planned=1)
    stages.add_stage(owner, event, format="knockout", qualifiers=2)
    first_name_wins(seat(event, ["Ada", "Ben"], ["Cy", "Di"], ["Eve", "Flo"]))
    return event


def test_the_final_decides_the_top_and_the_league_the_rest(league):
    (final,) = seat(league)
    assert names_at(final) == ["Ada", "Ben"]
    play(final, 1, 2)
    assert progress(league).finished
    assert order(league) == [(1, "Ben"), (2, "Ada"), (3, "Cy"), (4, "Di")]


def test_a_qualifier_who_leaves_is_replaced_before_or_after_the_draft(owner, league):
    before = table(league)
    attendance.withdraw(owner, entry(league, "Ada"))
    round_ = draft(league)
    assert pairs(round_) == ["Ben Cy"]
    attendance.withdraw(owner, entry(league, "Ben"))
    assert pairs(fresh(round_)) == ["Cy Di"]
    assert table(league) == before


def test_a_tie_for_a_leavers_place_discards_the_draft(owner):
    event = make_event(owner, 4, format="swiss", rounds_planned=1)
    stages.add_stage(owner, event, format="final", qualifiers=2)
    first_name_wins(seat(event, ["Ada", "Ben"], ["Cy", "Di"]))
    draft(event)
    attendance.withdraw(owner, entry(event, "Ada"))
    assert progress(event).draft is None
    assert progress(event).cut.tied == [ids(event)["Ben"], ids(event)["Di"]]


def test_the_desk_and_the_ties_page_say_how_many_places_a_tie_is_for(web, level):
    assert "3 players are level for the last 2 places" in text(web.get(url("desk", level)))
    ties_page = text(web.get(url("ties", level.stages.first())))
    assert "2 of them go through. Give each a place." in ties_page


def test_a_tie_at_the_cut_needs_a_ruling_with_a_reason(owner, level):
    with pytest.raises(TieAtTheCut, match="Ada, Cy, Eve"):
        draft(level)
    stage, who = level.stages.first(), ids(level)
    places = {who["Eve"]: 1, who["Cy"]: 1, who["Ada"]: 3}
    with pytest.raises(Refused, match="reason"):
        ties.settle_tie(owner, stage, places, "")
    with pytest.raises(Refused, match="level on points"):
        ties.settle_tie(owner, stage, {who["Ben"]: 1, who["Ada"]: 2}, "Whim")
    for _click in range(2):
        ties.settle_tie(owner, stage, places, "Ada lost twice.", play_off=True)
    assert logged(level)[-1] == "Stage 1: a play-off gave the order Eve, Cy, Ada. Ada lost twice."
    assert logged(level)[-2] != logged(level)[-1]
    with pytest.raises(Conflict):
        ties.settle_tie(owner, stage, {who["Ada"]: 1, who["Cy"]: 2}, "A second arbiter")
    assert table(level)[:3] == [(1, "Cy", 1), (1, "Eve", 1), (3, "Ada", 1)]
    ties.settle_tie(owner, stage, {who["Eve"]: 1, who["Cy"]: 2}, "By lot", revision=stage.revision)
    assert table(level)[:3] == [(1, "Eve", 1), (2, "Cy", 1), (3, "Ada", 1)]
    assert pairs(draft(level)) == ["Cy Eve"]


def test_a_shared_medal_is_offered_for_settling_and_the_ruling_lapses_with_the_round(owner):
    event = make_event(owner, 2)
    (match,) = seat(event)
    stage, who = event.stages.get(), ids(event)
    places = {who["Ben"]: 1, who["Ada"]: 2}
    with pytest.raises(Refused, match="still being played"):
        ties.settle_tie(owner, stage, places, "Early")
    play(match, 5, 5)
    assert progress(event).medal_tie == stage
    ties.settle_tie(owner, stage, places, "By lot")
    assert (order(event), progress(event).medal_tie) == ([(1, "Ben"), (2, "Ada")], None)
    ties.withdraw_rulings(owner, stage, "Drawn unfairly")
    assert progress(event).medal_tie == stage
    ties.settle_tie(owner, stage, places, "By lot again")
    undoing.take_back(owner, match.round, 1)
    play(seat(event)[0], 5, 5)
    assert order(event) == [(1, "Ada"), (1, "Ben")]


def test_adding_and_removing_stages(owner):
    event = make_event(owner, 8, format="swiss")
    second = stages.add_stage(owner, event, seen=1, qualifiers=4)
    with pytest.raises(Conflict):
        stages.add_stage(owner, event, seen=1, qualifiers=4)
    with pytest.raises(Refused, match="how many go through"):
        stages.add_stage(owner, event)
    with pytest.raises(Refused, match="one table of up to 10"):
        stages.add_stage(owner, event, format="final", qualifiers=11)
    stages.add_stage(owner, event, format="final", qualifiers=3)
    stages.remove_stage(owner, second)
    shapes = event.stages.values_list("number", "format", "table_size")
    assert list(shapes) == [(1, "swiss", 2), (2, "final", 3)]


def test_a_stage_keeps_its_length_once_the_next_is_seated(owner, league):
    draft(league)
    with pytest.raises(Refused, match="later stage"):
        stages.change_stage(owner, league.stages.first(), 1, double=True)
    with pytest.raises(Refused, match="Take its rounds back"):
        stages.remove_stage(owner, league.stages.last())


def test_a_corrected_knockout_result_names_the_matches_and_only_those_are_seated_again(owner):
    event = make_event(owner, 8, format="knockout")
    quarters = seat(event)
    first_name_wins(quarters)
    upper, lower = semis = seat(event)
    first_name_wins(semis)
    (final,) = seat(event)
    assert names_at(quarters[0]) == ["Ada", "Hal"]
    play(quarters[0], 0, 1, revision=1)
    assert progress(event).affected == [upper.pk, final.pk]
    with pytest.raises(Conflict, match="1 result"):
        repairs.repair_stage(owner, event.stages.get())
    repairs.repair_stage(owner, event.stages.get(), 1)
    assert pairs(upper.round) == ["Ben Cy", "Di Hal"]
    assert Match.objects.get(pk=lower.pk).games.count() == 1
    assert (progress(event).affected, progress(event).rounds_seated) == ([], 2)
    first_name_wins(Match.objects.filter(pk__in=progress(event).open_matches))
    assert pairs(draft(event)) == ["Ben Di"]


def test_a_knockout_seated_by_hand_keeps_its_byes_apart(owner):
    event = make_event(owner, 6, format="knockout")
    who = ids(event)
    resting = [(who["Ada"], "rest"), (who["Ben"], "rest")]
    first_name_wins(seat(event, ["Cy", "Flo"], ["Di", "Eve"], byes=resting))
    assert pairs(draft(event)) == ["Ada Di", "Ben Cy"]


def test_a_copy_has_the_settings_and_stages_but_no_players(owner):
    event = make_event(owner, 4, format="swiss", sets=3, tiebreaks=["wins"], bye="half")
    stages.add_stage(owner, event, qualifiers=4, bronze_match=True)
    copy = planning.copy_event(owner, event, "Juniors")
    first, second = copy.stages.all()
    assert (copy.name, copy.sets, copy.entries.count()) == ("Juniors", 3, 0)
    assert (first.format, first.tiebreaks, first.bye) == ("swiss", ["wins"], "half")
    assert (second.format, second.qualifiers, second.bronze_match) == ("knockout", 4, True)
    with pytest.raises(Refused, match="already"):
        planning.copy_event(owner, event, "Juniors")


def test_going_back_does_not_offer_to_take_back_the_round_before(web, owner):
    event = make_event(owner, format="round-robin")
    seat(event)
    second = seat(event, without_waiting=True)[0].round
    address = f"/events/{event.pk}/take-back/?seen=2"
    for page in (f"/events/{event.pk}/desk/", second.get_absolute_url()):
        assert address in web.get(page).text
    assert web.get(address).context["round"] == second
    web.post(address, {"round": second.pk, "published": 1})
    assert web.get(address).url == f"/events/{event.pk}/desk/"
