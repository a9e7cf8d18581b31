"""Polling the standings while results come in."""

import asyncio
import gzip
import math
import re
import time
from functools import cache
from random import Random
from typing import NamedTuple

from benchmarks.large_event.site import EVENT, EventSite, Saved
from benchmarks.load.client import Connection, percentile, sleep_until, summary
from benchmarks.made_up import ROUNDS

PHONES, EVERY, RESULTS_A_SECOND = 2000, 5, 10
WARM_UP, SECONDS = 15, 35  # together, 500 results: a round of 1,000 players
PROGRAMS = 20
LINE = re.compile(rb'href="/entries/(\d+)/".*?points">[^<]*</td>\s*<td[^>]*>(\d+)<', re.DOTALL)


class Poll(NamedTuple):
    due: float
    answered: float
    status: int
    page: bytes  # what the phone shows afterwards


@cache
def _page_version(page: bytes) -> str:
    found = re.search(rb'data-seen="([^"]+)"', gzip.decompress(page))
    return found[1].decode() if found else ""


async def _phone(event_site: EventSite, path: str, first: float, last: float) -> list[Poll]:
    """Open the page, then poll it as htmx does."""
    connection, polls, page = Connection(event_site.site.port), [], b""
    for turn in range(math.ceil((last - first) / EVERY)):
        await sleep_until(due := first + turn * EVERY)
        headers = {"HX-Request": "true", "X-Seen": _page_version(page)} if page else {}
        response = await connection.request("GET", path, headers)
        if response.status == 200:
            page = _one_copy(response.body)
        polls.append(Poll(due, time.perf_counter(), response.status, page))
    connection.close()
    return polls


@cache
def _one_copy(page: bytes) -> bytes:
    """Share one object among equal pages, to save memory."""
    return page


def _ages(event_site: EventSite, polls: list[Poll], saved: list[Saved]) -> list[float]:
    """Return how stale each response was: the age of the oldest saved result that it lacks.

    A player's row lacks their result while its Games column has not gone up.
    """
    acknowledged = {each.match: each.answered for each in saved}

    @cache
    def lacks_since(page: bytes) -> float:
        lines = LINE.findall(gzip.decompress(page))
        if not lines:
            raise RuntimeError("A page had no standings.")
        behind = (event_site.match_of[int(entry)] for entry, games in lines if int(games) <= ROUNDS)
        return min((acknowledged.get(match, math.inf) for match in behind), default=math.inf)

    return [max(0, poll.answered - lacks_since(poll.page)) for poll in polls if poll.page]


async def phones(event_site: EventSite, pages: int = 10, how_many: int = PHONES) -> bool:
    """The phones are spread over the first pages, and the results are of the players on them."""
    rng, began = Random(1), time.perf_counter() + 0.5
    count = RESULTS_A_SECOND * (WARM_UP + SECONDS)
    matches = rng.sample(event_site.open_matches[: max(count, 50 * pages)], count)
    desk = asyncio.create_task(event_site.send_results(matches, RESULTS_A_SECOND, count))
    paths = [f"/events/{EVENT}/", *(f"/events/{EVENT}/?page={n + 1}" for n in range(1, pages))]
    each = await asyncio.gather(
        *(
            _phone(
                event_site,
                rng.choice(paths),
                began + rng.random() * EVERY,
                began + WARM_UP + SECONDS,
            )
            for _ in range(how_many)
        )
    )
    saved, met = await desk, False
    for name, start, end in (("Cold start", 0, WARM_UP), ("After that", WARM_UP, math.inf)):
        polls = [poll for phone in each for poll in phone if start <= poll.due - began < end]
        results = [one for one in saved if start <= max(0, one.due - began) < end]
        seconds = [poll.answered - poll.due for poll in polls]
        ages = _ages(event_site, polls, saved)
        errors = sum(poll.status not in (200, 204) for poll in polls)
        errors += sum(not one.ok for one in results)
        print(f"  {name}: {summary(seconds)}; {errors} errors")
        print(f"    out of date by: p95 {percentile(ages, 0.95):.2f} s, at most {max(ages):.2f} s")
        print(f"    saves meanwhile: {summary([one.answered - one.due for one in results])}")
        met = percentile(seconds, 0.95) < 0.1 and not errors and max(ages) <= 2
    return met


async def programs(event_site: EventSite) -> bool:
    """The API's whole standings, always current, polled with their ETag. It has no target."""

    async def program(first: float) -> list[tuple[float, int]]:
        connection, tag, polls = Connection(event_site.site.port), "", []
        for turn in range(4):
            await sleep_until(due := first + turn * EVERY)
            path = f"/api/v1/events/{EVENT}/standings/"
            response = await connection.request("GET", path, {"If-None-Match": tag})
            tag = response.headers.get("etag", "")
            polls.append((time.perf_counter() - due, response.status))
        connection.close()
        return polls

    ok = True
    count = max(2, PROGRAMS * 500 // len(event_site.open_matches))
    for name, results in (("While results come", 4 * EVERY * RESULTS_A_SECOND), ("Unchanged", 0)):
        began = time.perf_counter()
        desk = asyncio.create_task(
            event_site.send_results(event_site.open_matches, RESULTS_A_SECOND, results)
        )
        each = await asyncio.gather(*(program(began + n * EVERY / count) for n in range(count)))
        polls, saved = [poll for one in each for poll in one[1:]], await desk
        print(f"  {name}, {count} programs: {summary([seconds for seconds, _status in polls])}")
        if saved:
            print(f"    saves meanwhile: {summary([one.answered - one.due for one in saved])}")
        ok &= {status for _seconds, status in polls} <= ({200, 304} if results else {304})
    return ok
