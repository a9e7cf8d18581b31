"""The search on standings and tables finds a name on any of their pages."""

import pytest

from tests.support.events import make_event, seat
from tests.support.pages import text
from tournaments.events.services import olympiads

FIELD = [*(f"Player {number}" for number in range(1, 130)), "Zoë Quill"]


@pytest.fixture
def event(owner):
    made = make_event(owner, FIELD, format="swiss")
    seat(made, *zip(FIELD[::2], FIELD[1::2], strict=True))
    return made


def found(client, event, page, words):
    return text(client.get(f"/events/{event.pk}/{page}", {"q": words}))


@pytest.mark.parametrize("page", ["", "crosstable/", "order/", "tables/"])
def test_a_name_on_a_later_page_is_found_without_its_accent(client, event, page):
    assert "Zoë Quill" not in found(client, event, page, "")
    shown = found(client, event, page, "quill ZOE")
    assert "Zoë Quill" in shown
    assert "Player 1 " not in shown
    assert "No name here has “Nobody” in it." in found(client, event, page, "Nobody")


def test_a_table_is_shown_whole_with_its_number(client, event):
    assert "Table 65 Player 129 Zoë Quill" in found(client, event, "tables/", "zoe")


@pytest.mark.parametrize("page", ["", "tables/"])
def test_a_visitor_cannot_search_for_a_hidden_surname(client, web, owner, event, page):
    olympiads.change_olympiad(owner, event.olympiad, event.olympiad.revision, short_names=True)
    assert "Zoë Quill" in found(web, event, page, "quill")
    client.logout()
    assert "Zoë" not in found(client, event, page, "quill")
    assert "Zoë Q." in found(client, event, page, "zoe")


def test_an_apostrophe_can_be_left_out(client, owner):
    event = make_event(owner, ["Pat O’Neil", "Ada Byron"])
    assert "Pat O’Neil" in found(client, event, "", "oneil")
