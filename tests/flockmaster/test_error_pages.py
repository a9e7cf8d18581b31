"""What a visitor gets when a request cannot be served."""

import errno
import sqlite3
from contextlib import closing

import psycopg
import pytest
from django.conf import settings
from django.db import OperationalError
from django.urls import re_path

from flockmaster import urls

MEGABYTE = 1024 * 1024


def full_sqlite(request):
    with closing(sqlite3.connect(":memory:")) as file:
        try:
            file.executescript("PRAGMA max_page_count = 1; CREATE TABLE result (score)")
        except sqlite3.Error as error:
            raise OperationalError from error


def full_postgres(request):
    raise OperationalError from psycopg.errors.DiskFull()


def full_folder(request):
    raise OSError(errno.ENOSPC, "No space left on device")


def no_database(request):
    raise OperationalError("connection refused")


def deadlock(request):
    raise OperationalError from psycopg.errors.DeadlockDetected()


def serialization_failure(request):
    raise OperationalError from psycopg.errors.SerializationFailure()


def locked_sqlite(request):
    path = settings.DATA_DIR / "locked.sqlite3"
    with closing(sqlite3.connect(path)) as one, closing(sqlite3.connect(path, timeout=0)) as other:
        one.execute("BEGIN IMMEDIATE")
        try:
            other.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            raise OperationalError from error


def a_bug(request):
    raise KeyError("secret detail")


VIEWS = {
    **dict.fromkeys([full_sqlite, full_postgres, full_folder], (507, "no disk space")),
    **dict.fromkeys(
        [deadlock, serialization_failure, locked_sqlite], (503, "in progress, so nothing was saved")
    ),
    no_database: (503, "database is not answering"),
    a_bug: (500, "wrong"),
}
urlpatterns = [*(re_path(view.__name__, view) for view in VIEWS), *urls.urlpatterns]
handler404, handler500 = urls.handler404, urls.handler500


@pytest.fixture
def client(client, settings):
    settings.ROOT_URLCONF = __name__
    client.raise_request_exception = False
    return client


@pytest.mark.parametrize("view", VIEWS)
def test_a_failure_is_explained_without_the_database(client, view):
    status, words = VIEWS[view]
    page, api = client.get(f"/{view.__name__}"), client.get(f"/api/{view.__name__}")
    assert page.status_code == api.status_code == status
    assert words in page.text
    assert words in api.json()["detail"]
    assert "secret detail" not in page.text + api.text
    assert "default-src 'self'" in page["Content-Security-Policy"]


def test_an_unknown_api_route_returns_json(client):
    response = client.get("/api/v2/events/")
    assert (response.status_code, list(response.json())) == (404, ["detail"])


@pytest.mark.parametrize(("path", "kind"), [("/", "text/html"), ("/api/v1/", "application/json")])
def test_an_upload_past_the_limit_is_refused(client, path, kind):
    response = client.post(path, bytes(11 * MEGABYTE), content_type="text/csv")
    assert response.status_code == 413
    assert response["Content-Type"].startswith(kind)
    assert b"10 MB" in response.getvalue()


def test_an_upload_at_the_limit_reaches_its_view(client):
    response = client.post("/api/v2/", bytes(10 * MEGABYTE), content_type="text/csv")
    assert response.status_code == 404


def test_a_body_without_a_content_length_is_refused(client):
    response = client.generic("POST", "/api/v1/", headers={"Transfer-Encoding": "chunked"})
    assert response.status_code == 411
