import pytest

from tests.support.seated_events import Event, by_hand, text_of
from tournaments.rules.results import Bye, ByeKind, Format
from tournaments.rules.seating import SeatingError, review


def warnings(event, *tables, bye=None):
    byes = [Bye(event.stage.rounds_seated + 1, bye, ByeKind.FULL)] if bye else []
    return text_of(review(event.stage, event.lineup(), by_hand(*tables, byes=byes)))


@pytest.mark.parametrize("format", list(Format))
def test_an_automatic_seating_has_no_warning(format):
    event = Event(3, format, rounds_planned=2, draws=0)
    for _ in range(1 if format is Format.POKER else 2):
        stage, lineup = event.stage, event.lineup()
        assert review(stage, lineup, event.play()) == []


def test_each_broken_rule_is_named():
    event = Event(5)
    event.play(by_hand((1, 2), (3, 4), byes=[Bye(1, 5, ByeKind.FULL)]))
    event.lineup_options = {"apart": [(3, 1)], "clubs": {1: "Rooks", 4: "Rooks"}}
    assert warnings(event, (1, 5), (2, 3), bye=4) == ""
    assert warnings(event, (1, 2), (3, 5), bye=4) == "1 and 2 have met before."
    assert warnings(event, (1, 3), (2, 5), bye=4) == "1 and 3 were to be kept apart, but meet."
    assert warnings(event, (1, 4), (2, 5), bye=3) == "1 and 4 are from the same club."
    assert warnings(event, (1, 5), (2, 3)) == "4 has neither a seat nor a bye."
    assert warnings(event, (1, 5), (2, 3), (4,)).startswith("4 is alone at a table.")
    assert warnings(event, (1, 5), (2, 3), (4, 9)).startswith("9 is seated, but is not expected")
    assert warnings(event, (2, 4, 5), (1, 3)).startswith("2 is at a table of 3")
    assert warnings(event, (1, 4), (2, 3), bye=5).endswith(
        "5 has already had a bye or a win by forfeit."
    )


def test_a_double_all_play_all_allows_two_meetings():
    event = Event(2, Format.ROUND_ROBIN, cycles=2)
    event.play()
    assert warnings(event, (2, 1)) == ""
    event.play()
    assert warnings(event, (1, 2)) == "1 and 2 have already met 2 times."


def test_a_knockout_warns_of_a_missing_seat_only_for_players_still_in():
    event = Event(4, Format.KNOCKOUT, draws=0)
    event.play()
    one, other, loser, _ = event.lineup().players
    assert warnings(event, (one, loser)) == (
        f"{other} has neither a seat nor a bye. {loser} is seated, but has been knocked out."
    )


@pytest.mark.parametrize(
    ("tables", "bye"), [([(1, 2), (2, 3)], None), ([(2, 2)], 1), ([(1, 2)], 2)]
)
def test_seating_someone_twice_is_refused_by_name(tables, bye):
    with pytest.raises(SeatingError, match="seated twice") as refusal:
        warnings(Event(4), *tables, bye=bye)
    assert refusal.value.note.told({2: "Ada"}).startswith("Ada is seated twice.")
