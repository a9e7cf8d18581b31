"""Checks that raise, hang or kill their worker, on a real worker."""

import os
import sys

import pytest

from tests.stack import faulty_worker
from tests.stack.faulty_worker import HANGS_ONCE, KILLS, RAISES
from tests.stack.steps import enter, points, seated_match
from tests.support.servers import wait_until
from tests.support.site import ROOT, Web, Worker

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the faulty worker forks")
FAULTY_WORKER = (sys.executable, faulty_worker.__file__)


def test_failing_checks_are_marked_failed_block_no_others_and_can_be_retried(on_sqlite):
    site = on_sqlite(Web(PYTHONPATH=str(ROOT)))
    with site, Worker(site, [*FAULTY_WORKER, "2"]) as worker:
        (event, match), (_, other) = seated_match(site), seated_match(site)
        for game, score in enumerate([RAISES, KILLS, HANGS_ONCE], 1):
            site.api("PUT", f"matches/{match}/games/{game}/", {"scores": [score, 15]})
        site.api("PUT", f"matches/{other}/games/1/", {"scores": [15, 12]})

        assert site.verdict(other)["status"] == "plausible"
        verdicts = [site.verdict(match, game) for game in (1, 2, 3)]
        assert [check["status"] for check in verdicts] == ["failed", "failed", "plausible"]
        assert worker.output.count("Ended with -9") == 5
        assert "Stopping its worker" in worker.output
        assert points(site, event) == [3, 0]

        listed = site.api("GET", f"events/{event}/review/")["results"]
        assert [game["number"] for game in listed] == [1, 2]
        (site.data / "fixed").touch()
        with site.signed_in_session() as arbiter:
            retry = f"/checks/{verdicts[0]['id']}/retry/"
            assert retry in arbiter.get(f"{site.url}/events/{event}/desk/").text
            arbiter.post(site.url + retry).raise_for_status()
        site.api("POST", f"checks/{verdicts[1]['id']}/retry/")
        assert [site.verdict(match, game)["status"] for game in (1, 2)] == ["plausible"] * 2


def test_a_worker_that_loses_redis_during_a_check_takes_work_again(
    redis_server, redis_url, on_sqlite
):
    site = on_sqlite(Web(PYTHONPATH=str(ROOT), REDIS_URL=redis_url))
    with site, Worker(site, [*FAULTY_WORKER, "60"]) as worker:
        _, match = seated_match(site)
        site.api("PUT", f"matches/{match}/games/1/", {"scores": [HANGS_ONCE, 15]})
        wait_until((site.data / "hung").exists, "the check to begin")
        with redis_server.stopped():
            (site.data / "fixed").touch()
            assert site.verdict(match)["status"] == "plausible"
        enter(site, match, 2)
        assert site.verdict(match, 2)["status"] == "plausible"
        assert "Ended" not in worker.output
