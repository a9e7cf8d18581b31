import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from rest_framework.test import APIClient

from tests.files.sheets import causes, upload, xlsx
from tests.support.events import api_as, appoint, ids, make_event
from tournaments.core.entrants import entrants_of
from tournaments.models import Change, Person


@pytest.fixture
def event(owner):
    return make_event(owner, 0)


@pytest.fixture
def send(api, event):
    return lambda content, **options: upload(api, f"events/{event.pk}/entries", content, **options)


SAME = {
    "names alone": "Ada Lovelace\n\nAlan Turing\n",
    "a title and no header": "Club night entries\n\nAda Lovelace\nAlan Turing",
    "remarks and no header": "Source: the club\n# Exported 2026-01-02\nAda Lovelace\nAlan Turing",
    "an unusual heading": "Pupil's name\nAda Lovelace\nAlan Turing",
    "bullets": "- Ada Lovelace\n- Alan Turing",
    "a typed list": "1. Ada Lovelace\n2. Alan Turing",
    "numbered": "1\tAda Lovelace\n2\tAlan Turing",
    "titles": "Open, 2026\nPlayers\n\nNAME ;Paid\nAda Lovelace;yes\n;\nAlan Turing;no\nTotal;2",
    "a title that could be a header": "Players\nName\nAda Lovelace\nAlan Turing",
    "two columns": "Surname,First_Name\nLovelace,Ada\nTuring,Alan",
    "name beside surname": "Name,Surname\nAda,Lovelace\nAlan,Turing",
    "name beside given name": "Name;Vorname\nLovelace;Ada\nTuring;Alan",
    "a repeated header": "Player,Club\nAda Lovelace,\nplayer,club\nAlan Turing,",
    "empty columns": ",Full name,,\n,Ada Lovelace,,\n,Alan Turing,,",
    "a later sheet": xlsx(Notes=[["Ask Olga"]], List=[["Name"], ["Ada Lovelace"], ["Alan Turing"]]),
}


@pytest.mark.parametrize("name", SAME)
def test_common_file_layouts_are_read(send, event, name):
    response = send(SAME[name])
    assert (response.status_code, response.json()["created"]) == (201, 2)
    assert list(ids(event)) == ["Ada Lovelace", "Alan Turing"]


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("Name\nLovelace, Ada\nTuring, Alan", ["Lovelace, Ada", "Turing, Alan"]),
        ("Ada\nSam Davis, Jr\nBen", ["Ada", "Sam Davis, Jr", "Ben"]),
        ("Rook Club\nAda\n\nBen", ["Rook Club", "Ada", "Ben"]),
        ("Surname,Given name\nLi,Na\nSum,Wai", ["Na Li", "Wai Sum"]),
        ("Player 1\nPlayer 2", ["Player 1", "Player 2"]),
        ("Team,Player 1,Player 2\nOwls,Ada,Ben\n,Cy,Di", ["Owls", "Cy & Di"]),
        ("Team name,Name\nOwls,Ada\nOwls,Ben\n,Cy", ["Owls", "Cy"]),
    ],
)
def test_importing_twice_adds_nothing(send, event, content, names):
    send(content)
    logged = Change.objects.count()
    again = send(content)
    assert list(ids(event)) == names
    assert (again.status_code, again.json()["created"], again.json()["updated"]) == (200, 0, 0)
    assert Change.objects.count() == logged


def test_details_are_kept_and_a_new_rating_replaces_the_old(send, event):
    send("Name;Elo;Club;Fed\nZoë;1850,5;Ockham;ENG")
    changes = send("name,rating,club\nZOE,1900,Other", preview=True).json()["changes"]
    assert [(c["before"], c["after"]) for c in changes] == [("rating 1850.5", "rating 1900")]
    assert event.entries.get().rating == 1850.5
    assert send("name,rating,club\nZOE,1900,Other").json()["updated"] == 1
    assert event.entries.get().rating == 1900
    assert [one[1:4] for one in entrants_of(event).values()] == [("Zoë", "Ockham", "ENG")]


def test_every_refused_line_is_named_and_nothing_changes(send, event):
    content = (
        f"Name,Rating\nAda,1\n,2\nBen,high\n\nada,3\nKing, Jr,4\n{'x' * 121},5\nCy,2e9\n#REF!,1"
    )
    found = causes(send(content))
    expected = [
        "Line 3: It has no name",
        "Line 4: “high” is not a number",
        "Line 6: ada is on line 2 already",
        "Line 7: It has more cells than the header",
        "Line 8: “xxx",
        "Line 9: 2e9 is too large",
        "Line 10: A cell holds the spreadsheet error #REF!",
    ]
    assert [cause[: len(start)] for cause, start in zip(found, expected, strict=True)] == expected
    assert not event.entries.exists()
    assert not Person.objects.exists()


def test_columns_without_a_header_are_asked_for(send, event):
    assert "No header was recognised" in send("Lovelace,Ada\nTuring,Alan").json()["detail"]
    assert "More than one column" in send("Name,Name\nAda,Ben").json()["detail"]
    assert "no column “age”" in send("Ada,9", columns="name,age").json()["detail"]
    assert "no rows below" in send("Name\n").json()["detail"]
    send("Lovelace,Ada\nTuring,Alan", columns="surname,given")
    assert list(ids(event)) == ["Ada Lovelace", "Alan Turing"]


def test_confirming_is_refused_if_the_changes_differ_from_the_preview(send, event):
    seen = send("Ada\nBen", preview=True).json()["fingerprint"]
    assert not Person.objects.exists()
    send("Ben")
    assert send("Ada\nBen", seen=seen).status_code == 409
    assert list(ids(event)) == ["Ben"]
    seen = send("Ada\nBen", preview=True).json()["fingerprint"]
    assert [send("Ada\nBen", seen=seen).json()["created"] for _click in (1, 2)] == [1, 0]


def test_one_row_too_many(send):
    assert "50,000 rows" in send("Name\n" + "a\n" * 50_001).json()["detail"]


def test_queries_do_not_grow_with_each_row(send):
    with CaptureQueriesContext(connection) as queries:
        send("Name,Club\n" + "".join(f"P {n},C\n" for n in range(1000)))
    assert len(queries) < 90


def test_only_arbiters_import_and_only_owners_import_birth_dates(event):
    path = f"events/{event.pk}/entries"
    assert upload(APIClient(), path, "Ada").status_code == 401
    assert upload(api_as(appoint(event.olympiad, "scorer")), path, "Ada").status_code == 403
    arbiter = api_as(appoint(event.olympiad, "arbiter"))
    assert upload(arbiter, path, "Name,Born\nAda,2011-03-25").status_code == 201
    assert Person.objects.get().born is None


def test_a_rating_may_have_a_mark_after_it(api, owner):
    event = make_event(owner, 0)
    upload(api, f"events/{event.pk}/entries", "Name,Elo\nAda,1850 F\nBen,1500?")
    assert list(event.entries.order_by("pk").values_list("rating", flat=True)) == [1850, 1500]
