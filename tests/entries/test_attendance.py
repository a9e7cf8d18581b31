from decimal import Decimal

import pytest

from tests.support.events import ids, make_event, play, seat, table
from tests.support.rounds import (
    byes,
    draft,
    entry,
    first_name_wins,
    logged,
    pairs,
    play_rounds,
    progress,
)
from tournaments.core.errors import Conflict, Refused
from tournaments.entries.services import attendance, entries, notes
from tournaments.events.services import stages
from tournaments.rounds.services import drafts
from tournaments.standings.queries.standings import order_of, standings_of


def points(event):
    return {name: total for _rank, name, total in table(event)}


def withdrawn(event):
    event.refresh_from_db()
    names = {number: name for name, number in ids(event).items()}
    return [names[placing.entry] for placing in order_of(event) if placing.withdrawn]


def test_only_players_who_are_checked_in_are_seated(owner):
    event = make_event(owner, 4, format="swiss")
    who = ids(event)
    assert attendance.check_in(owner, event, here=False) == 4
    attendance.check_in(owner, event, [who["Ada"], who["Cy"], who["Di"]])
    assert progress(event).not_checked_in == 1
    round_ = draft(event)
    attendance.check_in(owner, event, [who["Di"]], here=False)
    drafts.seat_again(owner, round_)
    assert (pairs(round_), byes(round_)) == (["Ada Cy"], {})
    assert set(points(event)) == {"Ada", "Cy"}


def test_a_player_who_has_been_seated_is_not_checked_out(owner):
    event = make_event(owner, 2)
    seat(event)
    with pytest.raises(Refused, match="Withdraw them"):
        attendance.check_in(owner, event, [ids(event)["Ada"]], here=False)
    assert attendance.check_in(owner, event, here=False) == 0


def test_withdrawing_from_a_swiss_keeps_the_open_match_and_can_be_undone(owner):
    event = make_event(owner, 4, format="swiss")
    matches = seat(event, ["Ada", "Ben"], ["Cy", "Di"])
    attendance.withdraw(owner, entry(event, "Ada"))
    assert len(progress(event).open_matches) == 2
    first_name_wins(matches)
    second = seat(event)
    assert not entry(event, "Ada").seats.filter(round__number=2).exists()
    assert withdrawn(event) == ["Ada"]
    first_name_wins(second)
    attendance.bring_back(owner, entry(event, "Ada"))
    assert len(seat(event)) == 2
    assert withdrawn(event) == []


def test_withdrawing_from_an_all_play_all_forfeits_open_and_later_matches(owner):
    event = make_event(owner, 4)
    play_rounds(event, 1)
    seat(event)
    attendance.withdraw(owner, entry(event, "Ada"))
    seat(event)
    absences = entry(event, "Ada").seats.order_by("round__number").values_list("absent", flat=True)
    assert list(absences) == [False, True, True]
    assert len(progress(event).open_matches) == 2


def test_withdrawing_after_the_last_match_leaves_the_standings_unchanged(owner):
    league = make_event(owner, 4)
    play_rounds(league, 3)
    before = table(league)
    attendance.withdraw(owner, entry(league, "Ada"))
    assert (table(league), withdrawn(league)) == (before, [])
    cup = make_event(owner, 4, format="knockout")
    play_rounds(cup, 1)
    attendance.withdraw(owner, entry(cup, "Di"))  # already beaten
    attendance.withdraw(owner, entry(cup, "Ada"))  # due in the final
    seat(cup)
    assert withdrawn(cup) == ["Ada"]
    assert table(cup)[0][:2] == (1, "Ben")


def test_a_disqualification_applies_to_a_finished_stage_and_can_be_undone(owner):
    event = make_event(owner, 4)
    play_rounds(event, 3)
    with pytest.raises(Refused, match="reason"):
        attendance.disqualify(owner, entry(event, "Ada"), " ")
    attendance.disqualify(owner, entry(event, "Ada"), "Marked cards.")
    assert table(event) == [(1, "Ben", 2), (2, "Cy", 1), (3, "Di", 0), (4, "Ada", 3)]
    assert logged(event)[-1] == "Disqualified Ada. Marked cards."
    with pytest.raises(Conflict):
        attendance.withdraw(owner, entry(event, "Ada"))
    attendance.bring_back(owner, entry(event, "Ada"))
    assert table(event)[0] == (1, "Ada", 3)


def test_a_no_show_forfeits_one_match_however_often_it_is_sent(owner):
    event = make_event(owner, 4)
    seat(event)
    seat(event)
    ada = entry(event, "Ada")
    missed = attendance.no_show(owner, ada)
    attendance.no_show(owner, ada, missed.pk)
    assert (missed.round.number, ada.seats.filter(absent=True).count()) == (1, 1)
    assert points(event)["Di"] == 1


def test_an_entry_after_the_last_round_waits_for_a_round_to_be_added(owner):
    event = make_event(owner, 3)
    play_rounds(event, 3)
    entries.add_entries(owner, event, [entries.NewEntry("Zed")])
    assert (progress(event).finished, progress(event).latecomers) == (True, 1)
    stages.plan_rounds(owner, event.stages.get(), 4)
    play_rounds(event, 3)
    assert progress(event).finished
    assert points(event) == {"Ada": 3, "Ben": 2, "Cy": 1, "Zed": 0}
    assert [row.played for row in standings_of(event.stages.get()).rows] == [3, 3, 3, 3]


def test_a_requested_bye_is_given_also_when_seating_by_hand(owner):
    event = make_event(owner, 5, format="swiss")
    for number in (1, 2):
        notes.request_bye(owner, entry(event, "Ada"), number, "half")
    play_rounds(event, 1)
    seat(event, ["Ben", "Cy"], ["Di", "Eve"])
    assert points(event)["Ada"] == 1
    with pytest.raises(Refused, match="still to come"):
        notes.request_bye(owner, entry(event, "Ada"), 2, "full")
    with pytest.raises(Refused, match="published"):
        notes.cancel_bye(owner, entry(event, "Ada").bye_requests.first())


@pytest.mark.parametrize("format_", ["round-robin", "knockout"])
def test_a_fixed_schedule_takes_no_requested_byes_even_those_made_earlier(owner, format_):
    event = make_event(owner, 4, format="swiss")
    notes.request_bye(owner, entry(event, "Ada"), 1, "half")
    stages.change_stage(owner, event.stages.get(), 1, format=format_)
    with pytest.raises(Refused, match="no byes on request"):
        notes.request_bye(owner, entry(event, "Ben"), 1, "half")
    round_ = draft(event)
    assert (pairs(round_), byes(round_)) == (["Ada Di", "Ben Cy"], {})


def test_two_players_are_kept_apart(owner):
    event = make_event(owner, 4, format="swiss")
    pair = notes.keep_apart(owner, entry(event, "Cy"), ids(event)["Ada"])
    round_ = draft(event)
    assert "Ada Cy" not in pairs(round_)
    notes.let_meet(owner, pair)
    drafts.seat_again(owner, round_)
    assert pairs(round_) == ["Ada Cy", "Ben Di"]


def test_a_penalty_counts_once_and_can_be_lifted(owner):
    event = make_event(owner, 2)
    play(seat(event, ["Ada", "Ben"])[0], 2, 1)
    for _click in range(2):
        penalty = notes.penalise(owner, entry(event, "Ada"), Decimal("0.25"), "Late")
    assert points(event)["Ada"] == 0.75
    notes.lift_penalty(owner, penalty)
    assert points(event)["Ada"] == 1
