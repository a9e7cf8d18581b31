"""On PostgreSQL, a change to one event waits for no other event."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg
import pytest

from tests.stack.test_concurrency import together
from tests.support.servers import wait_until
from tests.support.site import Web

EVENTS, TURNS = 3, 5


@pytest.fixture(scope="module")
def web(on_postgres):
    with on_postgres(Web()) as site:
        yield site


@pytest.fixture
def hall(web):
    """An olympiad, its events, and the path of a game in each. The same two people play in all."""
    olympiad = web.api("POST", "olympiads/", {"name": "Games week"})["id"]
    events, games = [], []
    for number in range(EVENTS):
        plan = {"olympiad": olympiad, "name": f"Event {number}", "game": "generic"}
        events.append(web.api("POST", "events/", plan | {"format": "round-robin"})["id"])
        names = [{"name": f"{name} {olympiad}"} for name in ("Ada", "Ben")]
        web.api("POST", f"events/{events[-1]}/entries/", names)
        match = web.api("POST", f"events/{events[-1]}/rounds/")["matches"][0]["id"]
        games.append(f"matches/{match}/games/1/")
    return olympiad, events, games


@contextmanager
def stuck(web, event):
    """A change to this event stops half way, holding its locks. Yields a count of those waiting."""
    url = web.env["DATABASE_URL"]
    with psycopg.connect(url) as holder, psycopg.connect(url, autocommit=True) as watcher:
        holder.execute("SELECT 1 FROM tournaments_event WHERE id = %s FOR UPDATE", [event])
        yield lambda: watcher.execute("SELECT 1 FROM pg_locks WHERE NOT granted").rowcount


def test_a_slow_change_holds_up_its_own_event_and_the_olympiad_but_no_other_event(web, hall):
    olympiad, events, games = hall
    with ThreadPoolExecutor() as pool:
        with stuck(web, events[0]) as waiting:
            slow = pool.submit(together, web, ("PUT", games[0], {"scores": [1, 0]}))
            wait_until(lambda: waiting() == 1, "the save to stop")
            web.api("PUT", games[1], {"scores": [2, 0]})
            edit = ("PATCH", f"olympiads/{olympiad}/", {"name": "New", "revision": 1})
            rename = pool.submit(together, web, edit)
            wait_until(lambda: waiting() == 2, "the olympiad's change to wait")
            web.api("PUT", games[2], {"scores": [3, 0]})
            assert not slow.done()
            assert not rename.done()
        assert slow.result() + rename.result() == [201, 200]
    assert [web.api("GET", game)["scores"] for game in games] == [[1, 0], [2, 0], [3, 0]]


def test_changes_to_events_and_to_what_they_share_are_all_kept(web, hall):
    olympiad, events, games = hall
    person = web.api("GET", f"olympiads/{olympiad}/people/")["results"][0]["id"]
    for turn in range(TURNS):
        revision = {"revision": turn + 1}
        statuses = together(
            web,
            *(("PUT", game, {"scores": [turn + 1, 0], "revision": turn}) for game in games),
            *(("PATCH", f"events/{e}/", {"name": f"{e} {turn}", **revision}) for e in events),
            ("PATCH", f"olympiads/{olympiad}/", {"name": f"Week {turn}", **revision}),
            ("PATCH", f"people/{person}/", {"name": f"Ida {turn}", **revision}),
        )
        assert statuses == [200 if turn else 201] * EVENTS + [200] * (EVENTS + 2)
        for event, game in zip(events, games, strict=True):
            assert web.api("GET", game)["scores"] == [turn + 1, 0]
            assert web.api("GET", f"events/{event}/")["name"] == f"{event} {turn}"
            rows = web.api("GET", f"events/{event}/standings/")["rows"]
            assert f"Ida {turn}" in [row["name"] for row in rows]


def test_events_that_are_seated_at_once_in_one_room_get_different_tables(web):
    olympiad = web.api("POST", "olympiads/", {"name": "One room"})["id"]
    web.api("POST", f"olympiads/{olympiad}/rooms/", {"name": "Studio", "tables": "1-9"})
    session = {"day": "2090-08-19", "start": "10:00", "end": "13:00", "room": "Studio"}
    events = []
    for name in ("Chess", "Go"):
        plan = {"olympiad": olympiad, "name": name, "game": "generic", "format": "round-robin"}
        events.append(web.api("POST", "events/", plan)["id"])
        web.api("POST", f"events/{events[-1]}/sessions/", session)
        web.api("POST", f"events/{events[-1]}/entries/", [{"name": "Ada"}, {"name": "Ben"}])
    url = web.env["DATABASE_URL"]
    with ThreadPoolExecutor() as pool, psycopg.connect(url, autocommit=True) as watcher:
        with psycopg.connect(url) as holder:
            # Neither can write its match, so without a lock both would have chosen table 1.
            holder.execute("LOCK tournaments_match IN SHARE MODE")
            calls = [("POST", f"events/{event}/rounds/", None) for event in events]
            seated = pool.submit(together, web, *calls)
            waiting = "SELECT 1 FROM pg_locks WHERE NOT granted"
            wait_until(lambda: watcher.execute(waiting).rowcount == 2, "both to wait")
        assert seated.result() == [201, 201]
    rounds = [web.api("GET", f"events/{event}/rounds/")["results"][0] for event in events]
    assert sorted(round_["matches"][0]["table"] for round_ in rounds) == [1, 2]
