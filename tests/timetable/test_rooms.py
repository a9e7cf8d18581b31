"""Giving rooms their tables."""

import pytest

from tests.files.archives import document_of
from tests.support.events import seat
from tests.support.pages import text, url
from tests.support.rounds import draft
from tournaments.models.schedule import Room, Session
from tournaments.timetable.services import add_room


def test_an_owner_numbers_the_tables_of_a_room_from_the_schedule(week, web):
    week.event("Chess", 0)
    page = url("rooms", week.olympiad)
    assert "Studio No numbered tables · 1 session" in text(web.get(page))
    saved = web.post(page, {"name": " studio ", "tables": "25; 1 – 3 2,4"}, follow=True)
    assert "Studio Tables: 1–4, 25 · 1 session" in text(saved)
    assert Room.objects.get().tables == [1, 2, 3, 4, 25]
    assert "already" in text(web.post(page, {"name": "STUDIO", "tables": "1"}))
    web.post(url("remove-room", Room.objects.get()))
    assert (Room.objects.count(), Session.objects.get().room) == (0, "Studio")


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("1-20, A3", "“A3” is not a number"),
        ("20-1", "“20-1” runs backwards"),
        ("0-4", "“0-4” is outside 1 to 99999"),
        ("1-99999", "more than 10000 numbers"),
        ("1-", "“1-” is not a number"),
    ],
)
def test_bad_numbers_are_named_and_kept(week, web, typed, error):
    page = web.post(url("rooms", week.olympiad), {"name": "Studio", "tables": typed})
    assert error in text(page)
    assert f'value="{typed}"' in page.text
    assert not Room.objects.exists()


def test_renaming_a_room_takes_its_sessions_and_their_pages_along(week, api, client):
    chess, go = week.event("Chess", 2, room="studio"), week.event("Go", 0, room="Bar")
    path = f"/api/v1/olympiads/{week.olympiad.pk}/rooms/"
    room = api.post(path, {"name": "Studio", "tables": "5-6"}, format="json").json()
    assert api.post(path, {"name": "Studio", "tables": [6, 5]}, format="json").json() == room
    seat(chess)
    where = f"/api/v1/olympiads/{week.olympiad.pk}/where/?name=Ada"
    assert client.get(where).json()["results"][0]["seats"][0]["room"] == "studio"

    path = f"/api/v1/rooms/{room['id']}/"
    assert api.patch(path, {"name": "Attic", "revision": 1}, format="json").status_code == 200
    assert api.patch(path, {"tables": [1], "revision": 1}, format="json").status_code == 409
    assert api.patch(path, {"tables": [0], "revision": 2}, format="json").status_code == 400
    found = client.get(where).json()["results"][0]["seats"][0]
    assert (found["room"], found["table"]) == ("Attic", 5)
    assert (chess.sessions.get().revision, go.sessions.get().room) == (2, "Bar")


def test_an_archive_names_a_drafts_session_by_its_uuid(week):
    add_room(week.owner, week.olympiad, "Studio", [5, 6])
    draft(chess := week.event("Chess"))
    basis = {"without_waiting": False, "session": str(chess.sessions.get().uuid)}
    rounds = document_of(week.olympiad)["tables"]["rounds"]
    assert rounds["rows"][0][rounds["fields"].index("basis")] == basis
