"""Payments that reach PostgreSQL at the same moment, each on its own connection."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.stack.test_concurrency import olympiad_of, together
from tests.stack.test_event_locks import stuck
from tests.support.servers import wait_until
from tests.support.site import Web


@pytest.fixture
def server(on_postgres):
    with on_postgres(Web()) as site:
        yield site


def test_each_counts_once_and_none_waits_for_an_event(server):
    olympiad, (event,) = olympiad_of(server, 1, ["Ada", "Ben"])
    ada, ben = (one["id"] for one in server.api("GET", f"olympiads/{olympiad}/people/")["results"])

    def payment(who, amount, key):
        return "POST", f"people/{who}/payments/", {"amount": amount, "method": "cash", "key": key}

    for turn in range(5):
        assert sorted(together(server, *[payment(ada, 10, turn)] * 4)) == [200, 200, 200, 201]
        assert together(server, payment(ada, 1, f"a{turn}"), payment(ben, 3, turn)) == [201, 201]
        refunds = [payment(ben, -3, f"refund {turn} {n}") for n in range(3)]
        assert sorted(together(server, *refunds)) == [201, 400, 400]
    with ThreadPoolExecutor() as pool, stuck(server, event) as waiting:
        pool.submit(together, server, ("POST", f"events/{event}/rounds/", {}))
        wait_until(lambda: waiting() == 1, "the event's change to stop")
        assert together(server, payment(ada, 5, "meanwhile")) == [201]
    assert [server.api("GET", f"people/{who}/account/")["paid"] for who in (ada, ben)] == [60, 0]
    lines = server.api("GET", f"olympiads/{olympiad}/money/ledger/")["results"]
    assert sorted(line["number"] for line in lines) == list(range(1, 22))
