import csv
import io

import openpyxl
import pytest
from django.test import Client

from tests.files.sheets import upload
from tests.support.events import make_event, play, seat
from tournaments.events.services import olympiads

NAMES = ["=1+1", "Ben Okri", "@Cy", "x;=2"]


@pytest.fixture
def event(owner):
    event = make_event(
        owner, NAMES, name='Ö/"pen"', format="swiss", rounds_planned=1, tiebreaks=["buchholz"]
    )
    first, second = seat(event, NAMES[:2], NAMES[2:])
    play(first, -2, -1.5)
    play(second, 1, 1)
    return event


def rows(response):
    assert response.status_code == 200
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))


def test_standings_as_csv(web, event):
    response = web.get(f"/events/{event.pk}/standings.csv")
    assert rows(response) == [
        ["Rank", "Name", "Club", "Country", "Points", "Buchholz", "Games played", "Note"],
        ["1", "Ben Okri", "", "", "1", "0", "1", ""],
        ["2", "'@Cy", "", "", "0.5", "0.5", "1", ""],
        ["2", "x;=2", "", "", "0.5", "0.5", "1", ""],
        ["4", "'=1+1", "", "", "0", "1", "1", ""],
    ]
    assert b'"x;=2"' in response.content
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''%C3%B6pen-standings.csv"


def test_in_xlsx_text_stays_text_and_numbers_are_numbers(web, event):
    sheet = openpyxl.load_workbook(
        io.BytesIO(web.get(f"/events/{event.pk}/results.xlsx").content)
    ).active
    cells = [(cell.value, cell.data_type) for cell in sheet[2][4:8]]
    assert cells == [("=1+1", "s"), ("Ben Okri", "s"), (-2, "n"), (-1.5, "n")]


def test_medals(api, event):
    found = rows(
        api.get(f"/api/v1/olympiads/{event.olympiad_id}/medals/export/", HTTP_ACCEPT="text/csv")
    )
    assert [row[2:4] for row in found[1:]] == [
        ["Gold", "Ben Okri"],
        ["Silver", "'@Cy"],
        ["Silver", "x;=2"],
    ]


def test_exported_standings_import_as_a_ranking(api, owner, event):
    file = api.get(f"/api/v1/events/{event.pk}/standings/export/").content
    other = make_event(owner, 0)
    upload(api, f"events/{other.pk}/ranking", file)
    found = rows(api.get(f"/api/v1/events/{other.pk}/standings/export/"))
    assert [row[:2] for row in found[1:]] == [
        ["1", "Ben Okri"],
        ["2", "'@Cy"],
        ["2", "x;=2"],
        ["4", "'=1+1"],
    ]


def test_the_public_gets_no_more_than_the_pages_show(owner, event):
    public, olympiad = Client(), event.olympiad
    olympiads.change_olympiad(owner, olympiad, 1, short_names=True)
    for name in ("results.csv", "report.trf"):
        content = public.get(f"/events/{event.pk}/{name}").content
        assert (b"Ben O." in content, b"Okri" in content) == (True, False)
    olympiads.change_olympiad(owner, olympiad, 2, public_top=1)
    assert [row[1] for row in rows(public.get(f"/events/{event.pk}/standings.csv"))] == [
        "Name",
        "Ben O.",
    ]
    assert [row[3] for row in rows(public.get(f"/olympiads/{olympiad.pk}/medals.csv"))] == [
        "Name",
        "Ben O.",
    ]
    for name in ("results.csv", "report.trf"):
        assert public.get(f"/events/{event.pk}/{name}").status_code == 403
    olympiads.change_olympiad(owner, olympiad, 3, public=False)
    assert public.get(f"/events/{event.pk}/standings.csv").status_code == 404


def test_a_draft_is_in_no_file(web, owner):
    event = make_event(owner)
    seat(event, publish=False)
    assert len(rows(web.get(f"/events/{event.pk}/results.csv"))) == 1
