"""The crosstable says why a row does not add up."""

from tests.support.events import make_event, seat
from tests.support.pages import url
from tests.support.rounds import entry
from tournaments.entries.services.attendance import withdraw


def test_it_explains_the_points_against_someone_who_left_early(client, owner):
    event = make_event(owner, 4)
    seat(event)
    assert "not added up" not in client.get(url("crosstable", event)).text
    withdraw(owner, entry(event, "Ada"), forfeit=True)
    assert "not added up" in client.get(url("crosstable", event)).text
