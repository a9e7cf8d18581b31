import pytest

from tests.support.events import make_event, play, seat
from tournaments.core.errors import Conflict, Refused
from tournaments.core.log import log_lines
from tournaments.events.services import events, olympiads
from tournaments.models import Event


@pytest.mark.parametrize(
    ("settings", "field"),
    [
        ({"name": " "}, "name"),
        ({"game": "chess"}, "game"),
        ({"format": "ladder"}, "format"),
        ({"table_size": 11}, "table_size"),
        ({"table_size": 1}, "table_size"),
        ({"games_per_match": 0}, "games_per_match"),
        ({"game": "battle-sheep", "format": "score-list"}, "format"),
        ({"tiebreaks": ["luck"]}, "tiebreaks"),
        ({"options": {"luck": True}}, "options"),
        ({"options": {"lowest_wins": 1}}, "options"),
        ({"game": "battle-sheep", "options": {"tiles": 17}}, "options"),
        ({"skipped_tables": [0]}, "skipped_tables"),
    ],
)
def test_bad_settings_name_their_field_and_make_no_event(owner, settings, field):
    with pytest.raises(Refused) as refusal:
        make_event(owner, **settings)
    assert refusal.value.field == field
    assert not Event.objects.exists()


def test_the_default_tiebreaks(owner):
    stage = make_event(owner).stages.get()
    assert stage.tiebreaks == ["head-to-head", "spread", "sonneborn-berger"]


def test_a_stale_change_is_refused_with_the_current_values(owner):
    event = make_event(owner)
    events.change_event(owner, event, 1, name="Cup")
    line = log_lines(event.changes.all())[0]
    assert (line.before, line.after) == ("name: Open", "name: Cup")
    with pytest.raises(Conflict, match="name: Cup"):
        events.change_event(owner, event, 1, name="Plate")


def test_options_cannot_change_once_there_are_results(owner):
    event = make_event(owner)
    play(seat(event)[0], 1, 0)
    with pytest.raises(Refused, match="who won"):
        events.change_event(owner, event, 1, options={"lowest_wins": True})
    assert Event.objects.get().options == {"lowest_wins": False, "target": 0}


def test_a_target_can_be_corrected_if_every_result_fits_it(owner):
    event = make_event(owner, options={"target": 5})
    play(seat(event)[0], 7, 2)
    events.change_event(owner, event, 1, options={"target": 7})
    with pytest.raises(Refused, match="who won"):
        events.change_event(owner, event, 2, options={"target": 9})
    assert Event.objects.get().options["target"] == 7


def test_an_event_that_is_older_than_an_option_can_still_be_changed(owner):
    event = make_event(owner)
    play(seat(event)[0], 1, 0)
    Event.objects.update(options={"lowest_wins": False})
    events.change_event(owner, event, 1, name="Cup", options={"lowest_wins": False, "target": 0})
    assert log_lines(event.changes.all())[0].after == "name: Cup"


def test_only_an_event_without_rounds_can_be_deleted(owner):
    played, unplayed = make_event(owner), make_event(owner)
    seat(played)
    with pytest.raises(Refused):
        events.delete_event(owner, played)
    events.delete_event(owner, unplayed)
    assert list(Event.objects.all()) == [played]


def test_an_olympiad_needs_a_real_time_zone(owner):
    with pytest.raises(Refused, match="Europe/London"):
        olympiads.create_olympiad(owner, name="Games", time_zone="../etc")
