"""A real site, with its own workers and processes, and the copy in a real browser."""

from playwright.sync_api import expect

from tests.publishing.copies import files_in, reachable
from tests.support.browser import assert_usable
from tests.support.events import FIVE_THREE
from tests.support.playing import one_table_on_site
from tests.support.servers import wait_until

# The first process leaves every event to the second, and so renders only the olympiad's pages.
BY_ANOTHER_PROCESS = """
import time
from pathlib import Path
from unittest.mock import patch
from tournaments.publishing import building, processes
from tournaments.publishing.inventory import Inventory

def nothing(waiting):
    while waiting:
        time.sleep(0.05)
    return ()

olympiad, Build = Olympiad.objects.get(), building.Build
alone = building.build(olympiad, Inventory(Path("alone")))
with (
    patch.multiple(processes, SECTIONS_EACH=1, _cores=lambda: 2),
    patch.object(building, "taking", nothing),
    patch.object(Build, "render", autospec=True, side_effect=Build.render) as render,
):
    print(building.build(olympiad, Inventory(Path("shared").resolve())) == alone, render.call_count)
"""


def test_a_worker_keeps_a_copy_that_works_from_a_folder(new_site, on_sqlite, sftp, page):
    site, there = on_sqlite(new_site()).start(), sftp.root / "www"
    event, match = one_table_on_site(site, "battle-sheep")
    site.api("POST", "events/", {"olympiad": 1, "name": "Go", "game": "generic"})
    assert site.child("publishing") is None

    def wait_for_copy():
        status = "olympiads/1/public-copy/"
        wait_until(lambda: site.api("GET", status)["state"] == "current", "the copy", 180)

    site.command("destination", 1, "-", input=sftp.address("www"))
    wait_for_copy()
    assert site.child("publishing").nice() >= 10
    site.api("PUT", f"matches/{match}/games/1/", {"record": FIVE_THREE.format("Ada", "Ben")})
    site.verdict(match)
    wait_for_copy()
    assert f"matches/{match}-games-1.html" in reachable(files_in(there))
    assert site.python(f"exec({BY_ANOTHER_PROCESS!r}, dict(Olympiad=Olympiad))") == "True 1"

    page.set_viewport_size({"width": 360, "height": 740})
    page.goto((there / f"events/{event}-tables.html").as_uri())
    expect(page.locator("footer")).to_contain_text("Last updated on")
    page.get_by_role("link", name="Table 1").click()
    page.get_by_role("link", name="Replay").click()
    expect(page.locator("#caption")).to_contain_text("Move 8 of 8: d1-c1:1")
    page.get_by_role("link", name="Start").click()
    expect(page.locator("#caption")).to_contain_text("Before the first move")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#frame .stack")).to_have_count(1)
    page.reload()
    expect(page.locator("#caption")).to_contain_text("Move 1 of 8: a1")
    assert_usable(page)
