"""A full disk on the laptop, simulated by a file size limit on every process of `serve`."""

import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager

import psutil
import pytest

from tests.stack.steps import enter, new_event, points, seated_match, status
from tests.support.servers import wait_until
from tests.support.site import ORGANISER, PASSWORD, Site, local_session

pytestmark = pytest.mark.skipif(not psutil.LINUX, reason="only Linux limits a running process")


@pytest.fixture(scope="module")
def laptop(on_sqlite):
    with on_sqlite(Site()) as site:
        wait_until(lambda: site.health()["queues"]["analysis"], "the analysis worker")
        yield site


@contextmanager
def disk_full(site, beyond=0):
    """No file can be written past so many bytes."""
    usual = {process: process.rlimit(psutil.RLIMIT_FSIZE) for process in site.processes()}
    for process, (_, hard) in usual.items():
        process.rlimit(psutil.RLIMIT_FSIZE, (beyond, hard))
    try:
        yield
    finally:
        for process, limits in usual.items():
            process.rlimit(psutil.RLIMIT_FSIZE, limits)


def log(site, event):
    return [line["text"] for line in site.api("GET", f"events/{event}/log/")["results"]]


def test_changes_are_refused_until_there_is_space_and_pages_still_show(laptop):
    event, match = seated_match(laptop)
    unseated = new_event(laptop)
    desk, before = laptop.signed_in_session(), log(laptop, event)
    form = f"{laptop.url}/matches/{match}/games/1/enter/", {"scores_0": 15, "scores_1": 12}
    snapshots = set(laptop.data.glob("snapshots/*"))
    with desk, local_session() as newcomer:
        newcomer.get(f"{laptop.url}/sign-in/")
        account = {"username": ORGANISER, "password": PASSWORD}
        account["csrfmiddlewaretoken"] = newcomer.cookies["csrftoken"]
        with disk_full(laptop):
            refusals = [
                desk.post(*form),
                laptop.request("PUT", f"matches/{match}/games/2/", {"scores": [12, 15]}),
                laptop.request("POST", f"events/{unseated}/rounds/"),
                newcomer.post(f"{laptop.url}/sign-in/", account),
            ]
            assert [refusal.status_code for refusal in refusals] == [507] * 4
            assert all("no disk space left" in refusal.text for refusal in refusals)
            assert "Reloading this page sends what you typed" in refusals[0].text
            assert desk.get(form[0], allow_redirects=False).status_code == 200
            assert "Ada" in laptop.get(f"/events/{event}/").text
            assert points(laptop, event) == [0, 0]
        assert log(laptop, event) == before
        assert set(laptop.data.glob("snapshots/*")) == snapshots
        assert desk.post(*form).status_code == 200
    assert points(laptop, event) == [1, 0]
    assert laptop.verdict(match)["status"] == "plausible"
    assert laptop.api("POST", f"events/{unseated}/rounds/")["number"] == 1


def test_a_check_that_was_waiting_gets_its_verdict_once_there_is_room(laptop):
    _, match = seated_match(laptop)
    worker = laptop.child("checks")
    worker.suspend()
    enter(laptop, match)
    with disk_full(laptop):
        worker.resume()
        time.sleep(1)
        assert status(laptop, match) == "pending"
    assert laptop.verdict(match)["status"] == "plausible"


def test_a_disk_that_fills_half_way_through_a_save_leaves_none_of_it(laptop):
    """The limit grows by a page at a time, so that the save is cut off at each point in turn."""
    event, match = seated_match(laptop)
    before, cut_off = log(laptop, event), 0
    with closing(sqlite3.connect(laptop.data / "flockmaster.sqlite3", timeout=20)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # the save is written from byte 0
    for room in range(4096, 2**20, 4096):
        with disk_full(laptop, room):
            response = laptop.request("PUT", f"matches/{match}/games/1/", {"scores": [15, 12]})
        if response.status_code != 507:
            break
        cut_off += 1
        assert laptop.request("GET", f"matches/{match}/games/1/").status_code == 404
        assert log(laptop, event) == before
    assert (response.status_code, response.json()["revision"]) == (201, 1)
    assert cut_off > 3
    assert len(log(laptop, event)) == len(before) + 1
    assert points(laptop, event) == [1, 0]


def test_a_command_says_that_the_disk_is_full(laptop):
    no_room = ("sh", "-c", 'ulimit -f 0; exec "$@"', "sh", *laptop.program)
    done = subprocess.run(
        [*no_room, "token", "newcomer"], env=laptop.env, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("There is no disk space left.")
