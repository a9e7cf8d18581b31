"""Simultaneous changes on PostgreSQL, each on its own connection."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.site import Web, local_session

ROUNDS = 6


@pytest.fixture(scope="module")
def web(on_postgres):
    with on_postgres(Web("--processes", "2")) as site:
        yield site


def together(web, *calls):
    """Send API calls at the same moment, and return their statuses."""
    barrier = threading.Barrier(len(calls))
    headers = {"Authorization": f"Token {web.token()}"}

    def send(call):
        method, path, body = call
        with local_session() as http:
            barrier.wait()
            url = f"{web.url}/api/v1/{path}"
            return http.request(method, url, json=body, headers=headers, timeout=60).status_code

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(send, calls))


def olympiad_of(web, events, names):
    olympiad = web.api("POST", "olympiads/", {"name": "Games week"})["id"]
    plan = {"olympiad": olympiad, "game": "generic", "format": "round-robin", "table_size": 2}
    made = [web.api("POST", "events/", {**plan, "name": f"Event {n}"})["id"] for n in range(events)]
    web.api("POST", f"events/{made[0]}/entries/", [{"name": name} for name in names])
    return olympiad, made


def test_changes_that_affect_each_others_events_all_succeed(web):
    """A club given in one event shows in all of them, and so does a new name for the olympiad."""
    olympiad, events = olympiad_of(web, 4, [f"Player {n}" for n in range(3 * ROUNDS)])
    for turn in range(ROUNDS):
        entries = [
            ("POST", f"events/{event}/entries/", {"name": f"Player {3 * turn + n}", "club": "Ely"})
            for n, event in enumerate(events[1:])
        ]
        rename = ("PATCH", f"olympiads/{olympiad}/", {"name": f"{turn}", "revision": turn + 1})
        assert together(web, *entries, rename) == [201, 201, 201, 200]


def test_only_one_of_several_edits_of_a_revision_is_saved(web):
    _, (event,) = olympiad_of(web, 1, ["Ada", "Ben"])
    match = web.api("POST", f"events/{event}/rounds/")["matches"][0]["id"]
    game = f"matches/{match}/games/1/"
    for revision in range(ROUNDS):
        bodies = [{"scores": [revision, rival], "revision": revision} for rival in range(10, 14)]
        statuses = together(web, *(("PUT", game, body) for body in bodies))
        assert sorted(statuses) == [200 if revision else 201, 409, 409, 409]
        assert web.api("GET", game)["scores"] == bodies[statuses.index(min(statuses))]["scores"]


def test_a_round_is_seated_once(web):
    _, (event,) = olympiad_of(web, 1, ["Ada", "Ben", "Cy", "Di"])
    # Without `seen`, a request that is served after the first rightly seats round 2.
    seating = ("POST", f"events/{event}/rounds/", {"seen": 0})
    assert sorted(together(web, *[seating] * 4)) == [201, 409, 409, 409]
