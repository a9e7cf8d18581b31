"""Medals and scores of players who won without playing, or entered too late to play."""

from tests.support.awards import podium, totals
from tests.support.events import ids, make_event, play, seat, table
from tests.support.rounds import entry, first_name_wins, play_rounds
from tournaments.entries.services import attendance, entries
from tournaments.results.services import results
from tournaments.rules.entered_results import EnteredResult


def enter_late(owner, event):
    entries.add_entries(owner, event, [entries.NewEntry("Zed")])


def test_a_winner_by_a_bye_and_a_forfeit_has_the_gold(owner):
    event = make_event(owner, 3, format="knockout")
    first_name_wins(seat(event))
    results.set_absent(owner, seat(event)[0], [ids(event)["Ben"]])
    assert podium(event) == [("gold", "Ada"), ("silver", "Ben"), ("bronze", "Cy")]
    assert totals(event.olympiad)[0] == (1, "Ada", 88.89)  # 100 × 8/9


def test_a_no_show_with_only_a_bye_wins_no_medal(owner):
    event = make_event(owner, 3, format="swiss", rounds_planned=2)
    play_rounds(event, 1)
    results.set_absent(owner, seat(event)[0], [ids(event)["Cy"]])
    assert podium(event) == [("gold", "Ada"), ("silver", "Ben")]


def test_an_entry_after_the_last_round_changes_no_medal(owner):
    order = ["last-table", "last-place"]
    event = make_event(owner, 4, format="swiss", table_size=4, rounds_planned=1, tiebreaks=order)
    (match,) = seat(event, ["Ada", "Ben", "Cy", "Di"])
    play(match, 4, 3, 2, 1)
    enter_late(owner, event)
    assert [rank for rank, _name, _points in table(event)] == [1, 2, 3, 4]
    assert podium(event) == [("gold", "Ada"), ("silver", "Ben"), ("bronze", "Cy")]


def test_a_very_late_entry_does_not_void_a_withdrawn_players_games(owner):
    event = make_event(owner, 3)
    first_name_wins(seat(event))  # Ben beats Cy, who has then played half of their matches
    attendance.withdraw(owner, entry(event, "Cy"))
    play_rounds(event, 2)
    enter_late(owner, event)
    assert table(event) == [(1, "Ada", 2), (2, "Ben", 1), (3, "Cy", 0)]


def test_a_missing_tiebreak_is_0_in_the_api_and_listed_as_missing(api, owner):
    event = make_event(owner, 2)
    results.save_game(owner, seat(event)[0], 1, EnteredResult(places=(1, 2)))
    row = api.get(f"/api/v1/events/{event.pk}/standings/").json()["rows"][0]
    assert (row["tiebreaks"]["spread"], row["missing"]) == (0, ["spread"])
