import pytest
from django.core.exceptions import PermissionDenied

from tests.support.events import STOPS_EARLY, appoint, ids, make_event, play, scores, seat, table
from tests.support.rounds import (
    byes,
    draft,
    entry,
    first_name_wins,
    fresh,
    logged,
    pairs,
    play_rounds,
    progress,
)
from tournaments.core.errors import Conflict, Refused
from tournaments.core.log import log_lines
from tournaments.entries.services import attendance, entries, notes
from tournaments.events.services import stages
from tournaments.models import Change, Round
from tournaments.results.services import results
from tournaments.rounds.queries.drafts import staleness, warnings_of
from tournaments.rounds.services import drafts, rounds, undoing
from tournaments.rules.results import ByeKind


def test_a_swiss_waits_unless_told_not_to_and_then_pairs_as_if_the_game_were_drawn(owner):
    event = make_event(owner, 6, format="swiss")
    first, second, _slow = seat(event, ["Ada", "Ben"], ["Cy", "Di"], ["Eve", "Flo"])
    first_name_wins([first, second])
    with pytest.raises(Refused, match=r"1 match is not finished.*start the next round now"):
        draft(event)
    round_ = draft(event, without_waiting=True, publish=True)
    # Points 1, 1, ½, ½, 0, 0, and Eve and Flo have met: each goes to a neighbouring group.
    assert "Eve Flo" not in pairs(round_)
    assert [points for _rank, name, points in table(event) if name in ("Eve", "Flo")] == [0, 0]


def test_a_knockout_always_waits_and_an_all_play_all_never(owner):
    cup, league = make_event(owner, 4, format="knockout"), make_event(owner, 4)
    seat(cup)
    with pytest.raises(Refused, match="2 matches are not finished"):
        draft(cup, without_waiting=True)
    for _round in range(3):
        seat(league)
    assert len(progress(league).open_matches) == 6
    with pytest.raises(Refused, match="Add a stage"):
        draft(league)


def test_too_few_players(owner):
    with pytest.raises(Refused, match="at least two players"):
        draft(make_event(owner, 1, format="swiss"))


def test_more_rounds_than_opponents_is_refused_only_for_pairs_seated_automatically(owner):
    event = make_event(owner, 4, format="swiss", rounds_planned=4)
    with pytest.raises(Refused, match=r"4 rounds are more than 4 players.*at most 3"):
        draft(event)
    assert len(seat(event, ["Ada", "Ben"], ["Cy", "Di"])) == 2
    fours = make_event(owner, 8, format="swiss", table_size=4, rounds_planned=3)
    assert warnings_of(draft(fours)) == ["Over 3 rounds, some of the 8 players must meet again."]


def test_a_swiss_without_a_length_ends_at_the_usual_one_unless_asked_to_play_on(owner):
    event = make_event(owner, 8, format="swiss")
    play_rounds(event, 3)
    assert progress(event).finished
    with pytest.raises(Refused, match="Add a round"):
        draft(event)
    assert draft(event, play_on=True).number == 4


def test_a_flagged_result_is_warned_of(owner, checked):
    event = make_event(owner, 4, game="battle-sheep", format="swiss")
    first, second = seat(event, ["Ada", "Ben"], ["Cy", "Di"])
    with checked():
        results.save_game(owner, first, 1, scores(16, 14, record=STOPS_EARLY.format("Ada", "Ben")))
    play(second, 16, 14)
    assert "1 flagged result" in warnings_of(draft(event))[0]


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ([["Ada", "Ben"], ["Cy", "Ada"]], "Ada is seated twice"),
        ([["Ada", "Ben", "Cy"], ["Di"]], "Table 2 has 1, but Battle Sheep seats 2 to 4"),
        ([["Ada", "Eve"]], "Eve is not playing in this stage"),
    ],
)
def test_what_is_refused_by_hand(owner, tables, message):
    event = make_event(owner, 5, game="battle-sheep", format="swiss")
    event.entries.filter(pk=ids(event)["Eve"]).update(status="waiting")
    with pytest.raises(Refused, match=message):
        seat(event, *tables)
    assert not Round.objects.exists()


def test_byes_without_tables_are_refused(owner):
    event = make_event(owner, 3, format="swiss")
    with pytest.raises(Refused, match="Give the tables"):
        draft(event, byes=[(ids(event)["Ada"], ByeKind.HALF)])


def test_a_swap_shows_its_rematches_and_seating_again_undoes_it(owner):
    event = make_event(owner, 4, format="swiss")
    first_name_wins(seat(event, ["Ada", "Ben"], ["Cy", "Di"]))
    round_, who = draft(event), ids(event)
    assert pairs(round_) == ["Ada Cy", "Ben Di"]
    drafts.swap(owner, round_, who["Cy"], who["Ben"], revision=1)
    assert pairs(round_) == ["Ada Ben", "Cy Di"]
    assert [text.endswith("have met before.") for text in warnings_of(round_)] == [True, True]
    with pytest.raises(Conflict):  # the second click
        drafts.swap(owner, round_, who["Cy"], who["Ben"], revision=1)
    with pytest.raises(Conflict):
        rounds.publish_round(owner, round_, revision=1)
    drafts.seat_again(owner, round_)
    assert (pairs(round_), warnings_of(round_)) == (["Ada Cy", "Ben Di"], [])
    rounds.publish_round(owner, round_)
    with pytest.raises(Conflict, match="published"):
        drafts.swap(owner, round_, who["Cy"], who["Ben"])


def test_a_bye_can_be_swapped(owner):
    event = make_event(owner, 3, format="swiss")
    round_, who = draft(event), ids(event)
    assert byes(round_) == {"Cy": "full"}
    drafts.swap(owner, round_, who["Ada"], who["Cy"])
    assert (pairs(round_), byes(round_)) == (["Ben Cy"], {"Ada": "full"})


def test_a_draft_says_why_it_is_out_of_date(owner):
    event = make_event(owner, 4, format="swiss")
    first, second = seat(event, ["Ada", "Ben"], ["Cy", "Di"])
    first_name_wins([first, second])
    round_ = draft(event)
    assert staleness(fresh(round_)) == []
    attendance.withdraw(owner, entry(event, "Di"))
    entries.add_entries(owner, event, [entries.NewEntry("Zed")])
    play(first, 0, 1, revision=1)
    assert staleness(fresh(round_)) == [
        "Di has left, but is still in this round.",
        "Zed is ready to play, but has no seat.",
        "A result or a penalty has been entered or corrected.",
    ]
    drafts.seat_again(owner, round_)
    assert (pairs(round_), staleness(fresh(round_))) == (["Ben Cy", "Ada Zed"], [])


def test_a_leaver_in_a_draft_that_is_published_anyway_forfeits_and_earns_no_bye(owner):
    event = make_event(owner, 3, format="swiss")
    round_ = draft(event)
    attendance.withdraw(owner, entry(event, "Ada"))
    attendance.withdraw(owner, entry(event, "Cy"))
    rounds.publish_round(owner, round_)
    assert {name: points for _rank, name, points in table(event)} == {"Ada": 0, "Ben": 1, "Cy": 0}


def test_discarding_a_first_draft_lets_ratings_seed_again(owner):
    event = make_event(owner, 4, format="knockout")
    undoing.take_back(owner, draft(event))
    notes.change_entry(owner, entry(event, "Di"), 1, rating=2000)
    assert pairs(draft(event)) == ["Cy Di", "Ada Ben"]


def test_taking_back_warns_of_results_and_keeps_them_in_the_log(owner):
    event = make_event(owner, 4, format="swiss")
    play_rounds(event, 1)
    first, second = seat(event, ["Ada", "Ben"], ["Cy", "Di"])
    play(first, 21, 12)
    play(second, 7, 9)
    with pytest.raises(Refused, match="Only the last round"):
        undoing.take_back(owner, Round.objects.get(number=1), 2)
    for seen in (0, 1):
        with pytest.raises(Conflict, match="2 results"):
            undoing.take_back(owner, first.round, seen)
    with pytest.raises(PermissionDenied):
        undoing.take_back(appoint(event.olympiad, "scorer"), first.round, 2)
    undoing.take_back(owner, first.round, 2)
    kept = log_lines(Change.objects.filter(text__contains="result was taken back").order_by("id"))
    assert [line.before for line in kept] == ["21–12", "7–9"]
    assert logged(event)[-1] == "Took back Round 2."
    assert sorted(points for _rank, _name, points in table(event)) == [0, 0, 1, 1]


def test_adding_and_dropping_rounds(owner):
    event = make_event(owner, 6, format="swiss", rounds_planned=2)
    stage = event.stages.get()
    play_rounds(event, 2)
    stages.plan_rounds(owner, stage, 3)
    assert not progress(event).finished
    with pytest.raises(Refused, match="2 rounds are seated"):
        stages.plan_rounds(owner, stage, 1)
    stages.plan_rounds(owner, stage, 2)
    assert progress(event).finished


def test_an_all_play_all_cannot_go_past_its_schedule(owner):
    event = make_event(owner, 4, rounds_planned=9)
    play_rounds(event, 3)
    assert progress(event).finished and not progress(event).can_add_round
    with pytest.raises(Refused, match="Everyone has met after round 3"):
        stages.plan_rounds(owner, event.stages.get(), 4)
