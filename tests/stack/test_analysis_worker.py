"""Analyses run on their own worker, so they do not delay checks."""

from tests.support.events import FIVE_THREE
from tests.support.playing import one_table_on_site
from tests.support.servers import wait_until


def test_a_check_does_not_wait_behind_an_analysis(site):
    event, match = one_table_on_site(site, "battle-sheep")
    kit = site.api("POST", f"events/{event}/kits/", {"name": "Meadow", "seed": "1"})["id"]
    reports = f"events/{event}/kits/{kit}/analyses/"
    site.api("POST", reports, {"kind": "fairness", "seconds": 300})
    wait_until(lambda: site.api("GET", reports)["results"][0]["status"] == "running", "it to start")

    site.api("PUT", f"matches/{match}/games/1/", {"record": FIVE_THREE.format("Ada", "Ben")})
    assert site.verdict(match)["status"] == "verified"
    assert site.api("GET", reports)["results"][0]["status"] == "running"

    reviews = f"matches/{match}/games/1/analyses/"
    site.api("POST", reviews, {"kind": "review"})
    site.api("DELETE", f"events/{event}/kits/{kit}/")  # which cancels its analysis
    found = wait_until(lambda: site.api("GET", reviews)["results"][0]["found"], "a review", 240)
    assert found["steps"][-1]["hexes"] == [5, 3]
    assert site.get(f"/matches/{match}/games/1/").ok

    processes = site.processes()
    searching = [p for p in processes if any("llvmlite" in m.path for m in p.memory_maps())]
    assert ["analysis" in " ".join(p.cmdline()) for p in searching] == [True]
