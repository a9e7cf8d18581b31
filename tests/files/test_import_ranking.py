import pytest

from tests.files.sheets import causes, upload
from tests.support.events import make_event, seat, table
from tournaments.models import Event


def ranks(event):
    return [(rank, name) for rank, name, _points in table(event)]


@pytest.mark.parametrize(
    "content",
    [
        "Place,Name\n1,Ada\n2=,Ben\n2=,Cy\n4,Di",
        "Name;Pos.\nAda;1st\nBen;T2\nCy;=2\nDi;4.0E+00",
        "Rk,Player\n1,Ada\n2-3,Ben\n=,Cy\n3,Di",
        "1. Ada\n2= Ben\n2= Cy\n4. Di",
        "1\tAda\n2\tBen\n2\tCy\n4\tDi",
    ],
)
def test_shared_places(api, owner, content):
    event = make_event(owner, ["Ada"])
    upload(api, f"events/{event.pk}/ranking", content)
    assert ranks(event) == [(1, "Ada"), (2, "Ben"), (2, "Cy"), (4, "Di")]
    assert event.elsewhere
    assert upload(api, f"events/{event.pk}/ranking", content).json()["unchanged"] == 4


def test_a_new_ranking_replaces_the_old(api, owner):
    event = make_event(owner, 0)
    upload(api, f"events/{event.pk}/ranking", "Ada\nBen\nCy")
    assert upload(api, f"events/{event.pk}/ranking", "Cy\nBen").json()["updated"] == 2
    assert ranks(event) == [(1, "Cy"), (2, "Ben")]


def test_invalid_places_are_refused(api, owner):
    path = f"events/{make_event(owner, 0).pk}/ranking"
    found = causes(upload(api, path, "Place,Name\n0,Ada\n,Ben\ntop,Cy"))
    assert [cause[:14] for cause in found] == ["Line 2: “0” is", "Line 3: It has", "Line 4: “top” "]
    assert "Place 5 has only 1 ahead" in causes(upload(api, path, "Place,Name\n1,Ada\n5,Ben"))[0]
    assert "which column" in upload(api, path, "Name,Standing\nAda,2\nBen,1").json()["detail"]


def test_an_event_with_rounds_cannot_import_a_ranking(api, owner):
    event = make_event(owner)
    seat(event)
    assert "has rounds" in upload(api, f"events/{event.pk}/ranking", "Ada").json()["detail"]


def test_an_event_is_made_once_from_its_ranking(api, owner):
    path, named = (
        f"olympiads/{make_event(owner).olympiad_id}/events",
        {"name": "Go", "game": "generic"},
    )
    upload(api, path, "Ada\nZed", preview=True, **named)
    upload(api, path, "Place,Name\nx,Ada", **named)
    assert Event.objects.count() == 1
    made = [upload(api, path, "Ada\nZed", **named).json()["event"] for _click in (1, 2)]
    assert made[0] == made[1]
    assert ranks(Event.objects.get(name="Go")) == [(1, "Ada"), (2, "Zed")]
