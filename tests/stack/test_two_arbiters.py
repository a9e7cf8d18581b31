"""Real requests at the same moment, against a running site."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
import requests

CLICKS = 4


# An all-play-all need not wait, so only `seen` tells a second click from asking for round 2.
@pytest.mark.parametrize(("format_", "body"), [("swiss", {}), ("round-robin", {"seen": 0})])
def test_seating_at_the_same_moment_makes_one_round(site, format_, body):
    olympiad = site.api("POST", "olympiads/", {"name": "Two arbiters"})["id"]
    settings = {"olympiad": olympiad, "name": "Open", "game": "generic", "format": format_}
    event = site.api("POST", "events/", settings)["id"]
    site.api("POST", f"events/{event}/entries/", [{"name": f"Player {n}"} for n in range(40)])
    url, together = f"{site.url}/api/v1/events/{event}/rounds/", Barrier(CLICKS)

    def click(_number):
        with requests.Session() as http:
            http.trust_env = False
            http.headers["Authorization"] = f"Token {site.token()}"
            together.wait()
            return http.post(url, json=body, timeout=60).status_code

    with ThreadPoolExecutor(CLICKS) as pool:
        first, *others = sorted(pool.map(click, range(CLICKS)))
    assert first == 201
    assert set(others) <= {400, 409}
    assert site.api("GET", f"events/{event}/rounds/")["count"] == 1
