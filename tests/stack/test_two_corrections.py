"""Two arbiters correct one game at once, each through a web server of their own on PostgreSQL."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg
import pytest

from tests.stack.steps import seated_match
from tests.support.servers import wait_until
from tests.support.site import Web

# Ada has won 15–12. One arbiter gives the game to Ben, and the other widens her win.
CORRECTIONS = {"irene": [11, 16], "jamal": [16, 9]}


@pytest.fixture(scope="module")
def webs(on_postgres):
    with on_postgres(Web()) as first, Web(DATABASE_URL=first.env["DATABASE_URL"]) as second:
        yield first, second


@contextmanager
def writes_blocked(database):
    """Block writes to games, but not reads, until two requests are waiting in the database.

    Unless the site makes one wait for the other, both have by then read the same revision.
    """
    waiting = "SELECT count(DISTINCT pid) FROM pg_locks WHERE NOT granted"
    with psycopg.connect(database) as connection:
        connection.execute("LOCK TABLE tournaments_game IN EXCLUSIVE MODE")
        yield
        wait_until(lambda: connection.execute(waiting).fetchone() == (2,), "both corrections")


def send_correction(session, page, scores):
    """Send the form of a result's page with these scores."""
    form = next(part for part in page.text.split("<form") if 'name="scores_0"' in part)
    hidden = dict(re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', form))
    typed = {"scores_0": scores[0], "scores_1": scores[1]}
    return session.post(page.url, hidden | typed, timeout=60)


def test_one_correction_is_saved_and_the_other_arbiter_is_shown_both(webs):
    web = webs[0]
    event, match = seated_match(web)
    game = f"matches/{match}/games/1/"
    web.api("PUT", game, {"scores": [15, 12]})
    players = web.api("GET", f"matches/{match}/")["seats"]
    desks = {name: at.signed_in_session(name) for name, at in zip(CORRECTIONS, webs, strict=True)}
    web.python(
        f"olympiad = Event.objects.get(pk={event}).olympiad\n"
        f"for user in User.objects.filter(username__in={list(desks)}):\n"
        "    Official.objects.create(olympiad=olympiad, user=user, role='arbiter', all_events=True)"
    )
    forms = {
        name: desks[name].get(f"{at.url}/{game}enter/", timeout=60)
        for name, at in zip(desks, webs, strict=True)
    }

    def assert_saved(name, revision):
        scores = CORRECTIONS[name]
        for each in webs:
            saved = each.api("GET", game)
            assert (saved["scores"], saved["revision"]) == (scores, revision)
            rows = each.api("GET", f"events/{event}/standings/")["rows"]
            points = {row["entry"]: row["points"] for row in rows}
            assert [points[entry] for entry in players] == ([0, 1] if name == "irene" else [1, 0])

    with ThreadPoolExecutor(2) as pool, writes_blocked(web.env["DATABASE_URL"]):
        sent = {n: pool.submit(send_correction, desks[n], forms[n], CORRECTIONS[n]) for n in desks}
    responses = {name: response.result() for name, response in sent.items()}
    (first,) = [name for name in desks if "The correction is saved." in responses[name].text]
    (second,) = set(desks) - {first}
    assert_saved(first, revision=2)
    conflict = responses[second]
    theirs, yours = conflict.text.split("Theirs, which counts now")[1].split("Yours, not saved")
    assert "{}–{}".format(*CORRECTIONS[first]) in theirs
    assert first in theirs
    assert "{}–{}".format(*CORRECTIONS[second]) in yours

    # Having seen both, the second arbiter saves again.
    assert (
        "The correction is saved."
        in send_correction(desks[second], conflict, CORRECTIONS[second]).text
    )
    assert_saved(second, revision=3)
    logged = web.python(
        f"print(*Change.objects.filter(event={event}, actor__username__in={list(desks)})"
        ".order_by('id').values_list('actor__username', flat=True))"
    )
    assert logged.split() == [first, second]
