"""The time to save a result, and the time from saving to the verdict."""

import asyncio
import time
from random import Random

from benchmarks.large_event.site import EventSite, game_path
from benchmarks.load.client import Connection, percentile, summary
from benchmarks.records import random_game


async def saves(event_site: EventSite) -> bool:
    """Ten a second through the API, then as a scorer's browser sends them."""
    saved = await event_site.send_results(event_site.open_matches[300:], 10, 200)
    by_api = [each.answered - each.due for each in saved]
    print(f"  API: {summary(by_api)}")

    with event_site.site.signed_in_session() as visitor:
        headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in visitor.cookies.items()),
            "X-CSRFToken": visitor.cookies["csrftoken"],
            "Content-Type": "application/x-www-form-urlencoded",
        }
    browser, path = Connection(event_site.site.port, headers), ""
    posts, forms, ok = [], [], all(each.ok for each in saved)
    for match in event_site.open_matches[:200]:
        await asyncio.sleep(0.05)
        began, path = time.perf_counter(), f"/matches/{match}/games/1/enter/"
        response = await browser.request("POST", path, body=b"scores_0=9&scores_1=7&revision=0")
        posts.append(time.perf_counter() - began)
        form = await browser.request("GET", response.headers.get("location", path))
        forms.append(time.perf_counter() - began)
        ok &= (response.status, form.status) == (302, 200)
    browser.close()
    print(f"  Browser: {summary(posts)}\n  Browser, with the next match's form: {summary(forms)}")
    return ok and max(percentile(by_api, 0.95), percentile(posts, 0.95)) < 0.05


async def verdicts(event_site: EventSite) -> bool:
    """From sending a whole game's record to its verdict being in the database."""
    desk, rng, seconds, found = event_site.desk(), Random(1), [], set()
    for match in event_site.open_matches[:100]:
        record = random_game(match).record(["X", "Y"])
        await asyncio.sleep(rng.uniform(0.05, 0.15))  # out of step with the worker's polling
        began = time.perf_counter()
        await desk.put(game_path(match), {"record": record})
        while event_site.pending_checks() and time.perf_counter() < began + 10:
            await asyncio.sleep(0.003)
        seconds.append(time.perf_counter() - began)
        query = "SELECT status FROM tournaments_check c, tournaments_game g WHERE g.id = game_id"
        found.add(tuple(event_site.rows(f"{query} AND match_id = ?", match)))
    desk.close()
    print(f"  {summary(seconds)}")
    return found == {(("verified",),)} and percentile(seconds, 0.95) < 0.3
