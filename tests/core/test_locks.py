import pytest

from tests.support.events import make_event, table
from tournaments.core.changes import locked
from tournaments.entries.services.entries import NewEntry, add_entries, enter_people


def test_a_change_to_one_event_cannot_take_a_second_lock(owner):
    event = make_event(owner)
    other = make_event(owner, 0, event.olympiad)
    for row in (other, event.olympiad):
        with pytest.raises(RuntimeError, match="lock"), locked(event), locked(row):
            pass
    with pytest.raises(RuntimeError, match="beyond_event"), locked(event):
        add_entries(owner, event, [NewEntry("Zed")])


def test_people_are_entered_from_the_list(owner):
    olympiad = make_event(owner, ["Ada"]).olympiad
    event = make_event(owner, 0, olympiad)
    enter_people(owner, event, [olympiad.participants.get().pk])
    assert [name for _rank, name, _points in table(event)] == ["Ada"]
