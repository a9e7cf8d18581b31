"""What the preview warns of when a file renames or moves things."""

from tests.programme.programmes import imported
from tests.support.events import seat
from tests.support.timetable import Week
from tournaments.timetable.services import add_room

HEAD = "Event,Date,Start,End,Room\n"


def test_a_renamed_event_is_asked_about(owner, monkeypatch, api):
    week = Week(owner, monkeypatch)
    week.event("Shogi")
    lines = "Shogi Open,2030-08-19,10:00,13:00,studio\nGo,2030-08-19,10:00,12:00,Studio"
    asked, _unlisted = imported(api, week.olympiad, HEAD + lines)["warnings"]
    assert asked.startswith("Is Shogi Open the event Shogi under a new name?")


def test_leaving_numbered_tables_and_moving_a_round_are_warned_of(owner, monkeypatch, api):
    week = Week(owner, monkeypatch)
    add_room(owner, week.olympiad, "Studio", [1, 2, 3])
    seat(week.event("Chess"))
    week.event("Go")
    lines = "Chess,2030-08-19,10:00,13:00,Attic\nGo,2030-08-19,10:00,13:00,Attic"
    tables, round_ = imported(api, week.olympiad, HEAD + lines)["warnings"]
    assert tables.startswith("Studio has numbered tables and Attic has none")
    assert round_.startswith("Chess has a round in play, which moves to Attic")
