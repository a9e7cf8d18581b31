"""The page cache. Only the public standings of a large event may be slightly out of date."""

import gzip
import re
import time
from types import SimpleNamespace

import pytest
from django.test import Client

from tests.support.events import make_event, play, seat
from tournaments.core.cache import clear_all, worker_heartbeats
from tournaments.events.services import olympiads
from tournaments.standings.queries import snapshots as queries
from tournaments.standings.services import snapshots
from tournaments.standings.views import page_cache


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1e9, monotonic=time.monotonic, sleep=time.sleep)
    clock.time = lambda: clock.now
    for module in (queries, snapshots, page_cache):
        monkeypatch.setattr(module, "time", clock)
    return clock


@pytest.fixture
def asked(monkeypatch):
    """The events for which a worker has been asked. None runs unless the test runs it."""
    asked = []
    monkeypatch.setattr(snapshots, "enqueue", lambda task, event: asked.append(event))
    return asked


@pytest.fixture
def event(owner, clock, asked, monkeypatch):
    monkeypatch.setattr(queries, "LARGE", 4)
    clear_all()
    return make_event(owner, ["Ada Byron", "Ben Day", "Cy Fox", "Di Hart"], format="swiss")


def points(event, client=None):
    page = (client or Client()).get(event.get_absolute_url()).text
    return sum(map(float, re.findall(r'points">([\d.]+)<', page)))


def test_the_public_page_lags_until_the_worker_publishes_a_snapshot(event, clock, asked, web, api):
    match = seat(event)[0]
    assert points(event) == 0
    play(match, 1, 0)
    assert (points(event), asked) == (0, [])
    assert points(event, web) == 1
    assert api.get(f"/api/v1/events/{event.pk}/standings/").json()["rows"][0]["points"] == 1

    clock.now += 1.6
    assert (points(event), points(event), asked) == (0, 0, [event.pk])
    snapshots.publish_snapshot(event.pk)
    assert points(event) == 1


@pytest.mark.parametrize("seconds", [1.9, -60])
def test_without_a_worker_it_still_never_lags_two_seconds(event, clock, seconds):
    match = seat(event)[0]
    points(event)
    play(match, 1, 0)
    clock.now += seconds
    assert points(event) == 1


def test_a_request_stops_waiting_for_a_worker_that_never_answers(event, clock, monkeypatch):
    match = seat(event)[0]
    points(event)
    play(match, 1, 0)
    clock.now += 2
    worker_heartbeats.set("standings")
    monkeypatch.setattr(snapshots, "WORKER_WAIT", 0.05)
    assert points(event) == 1


def test_a_small_event_is_always_current(event, monkeypatch):
    monkeypatch.setattr(queries, "LARGE", 5)
    match = seat(event)[0]
    assert points(event) == 0
    play(match, 1, 0)
    assert points(event) == 1


def test_a_phone_that_was_shown_a_lagging_page_is_not_told_that_it_is_current(event, clock):
    def poll(seen):
        return Client().get(event.get_absolute_url(), headers={"X-Seen": seen})

    match = seat(event)[0]
    points(event)
    play(match, 1, 0)
    lagging = re.search(r'data-seen="(.+?)"', poll("").text)[1]
    clock.now += 2
    current = re.search(r'data-seen="(.+?)"', poll(lagging).text)[1]
    assert poll(current).status_code == 204


def test_privacy_takes_effect_at_once(event, owner, client):
    def shown(**settings):
        event.olympiad.refresh_from_db()
        olympiads.change_olympiad(owner, event.olympiad, event.olympiad.revision, **settings)
        return client.get(event.get_absolute_url())

    play(seat(event, ["Ada Byron", "Ben Day"], ["Cy Fox", "Di Hart"])[0], 1, 0)
    assert "Ada Byron" in shown().text
    assert "Byron" not in shown(short_names=True).text
    assert "Ben" not in shown(public_top=1).text
    assert shown(public=False).status_code == 404


def test_a_cached_page_costs_one_query(event, client, django_assert_num_queries):
    plain = client.get(event.get_absolute_url())
    with django_assert_num_queries(1):
        zipped = client.get(event.get_absolute_url(), headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(zipped.content) == plain.content


def test_the_etag_of_the_standings_depends_on_the_audience_and_the_results(
    event, owner, api, client
):
    olympiads.change_olympiad(owner, event.olympiad, 1, short_names=True)
    match, path = seat(event)[0], f"/api/v1/events/{event.pk}/standings/"
    seen = {"If-None-Match": api.get(path)["ETag"]}
    assert api.get(path, headers=seen).status_code == 304
    assert "Byron" not in (public := client.get(path, headers=seen)).text
    assert public.status_code == 200
    play(match, 1, 0)
    assert api.get(path, headers=seen).status_code == 200


def test_a_knockout_links_to_its_bracket(owner, client):
    event = make_event(owner, 4, format="knockout")
    page = client.get(event.get_absolute_url()).text
    assert f"/stages/{event.stages.get().pk}/bracket/" in page
    assert "Overall order" not in page
