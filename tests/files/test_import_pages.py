import re

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.files.sheets import submit, upload, xlsx
from tests.support.events import appoint, ids, make_event
from tournaments.models import Event


@pytest.fixture
def event(owner):
    return make_event(owner, 0)


def preview(web, event, data):
    file = SimpleUploadedFile("list", data)
    return web.post(f"/events/{event.pk}/import/entries/", {"file": file})


def test_pasted_cells_can_be_corrected_after_the_preview(web, event):
    shown = web.post(f"/events/{event.pk}/import/entries/", {"cells": "Name\tRating\nZoë\t15oo"})
    link = re.search(r'href="([^"]+)">Edit the text', shown.text)[1]
    assert "Name\tRating\nZoë\t15oo</textarea>" in web.get(link).text


def test_each_column_offers_what_it_can_hold(web, event):
    page = preview(web, event, b"Name,Elo\nAda,1500").text
    assert page.count('<option value="club">Club</option>') == 2
    assert '<option value="rating" selected>' in page
    assert page.count('class="primary"') == 1


def test_another_encoding_is_previewed_before_it_is_confirmed(web, event):
    shown = preview(web, event, "Łukasz".encode("cp1250"))
    assert "£ukasz" in shown.text
    shown = submit(web, shown, encoding="windows-1250", confirm="")
    assert "This is how it reads now" in shown.text
    assert not ids(event)
    submit(web, shown, encoding="windows-1250", confirm="")
    assert list(ids(event)) == ["Łukasz"]


def test_another_sheet_gets_its_own_columns(web, event):
    file = xlsx(One=[["Name", "Club"], ["Ada", "X"]], Two=[["Club", "Name"], ["X", "<b>Ben"]])
    shown = submit(web, preview(web, event, file), sheet="Two")
    assert "&lt;b&gt;Ben" in shown.text
    submit(web, shown, sheet="Two", confirm="")
    assert list(ids(event)) == ["<b>Ben"]


def test_a_preview_that_is_out_of_date_or_lost_imports_nothing(web, api, event):
    shown = preview(web, event, b"Ada\nBen")
    upload(api, f"events/{event.pk}/entries", "Ben")
    assert "1 to add, 0 to change, 1 there already" in submit(web, shown, confirm="").text
    cache.clear()
    assert "has expired" in submit(web, shown, confirm="").text
    assert list(ids(event)) == ["Ben"]


def test_bad_input_is_explained_and_what_was_typed_is_kept(web, event):
    response = web.post(f"/events/{event.pk}/import/entries/", {"cells": '"Ada'})
    assert "never closed" in response.text
    assert "&quot;Ada</textarea>" in response.text
    shown = preview(web, event, b"Ada")
    assert "Line 9 is empty" in submit(web, shown, header=9).text
    assert "greater than or equal to 0" in submit(web, shown, header=-1).text


def test_an_external_event_is_imported_from_the_olympiads_page(web, event):
    form = {"name": "Go", "game": "generic", "cells": "1\tAda\n2\tBen"}
    response = submit(
        web, web.post(f"/olympiads/{event.olympiad_id}/import/event/", form), confirm=""
    )
    assert response.url == Event.objects.get(name="Go", elsewhere=True).get_absolute_url()


def test_the_tabs_are_for_those_who_may_import(web, event):
    paths = [f"/events/{event.pk}/files/", f"/olympiads/{event.olympiad_id}/files/"]
    assert [web.get(path).status_code for path in paths] == [200, 200]
    web.force_login(appoint(event.olympiad, "arbiter"), "django.contrib.auth.backends.ModelBackend")
    assert [web.get(path).status_code for path in paths] == [200, 403]
