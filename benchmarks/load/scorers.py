"""Scorers who enter results in their browsers, and phones that stop half way through a form."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random
from typing import NamedTuple
from urllib.parse import urlencode

from benchmarks.load.client import Connection, sleep_until
from benchmarks.load.hall import Hall

FORM = {"Content-Type": "application/x-www-form-urlencoded"}
HALF_A_FORM = (
    b"POST /sign-in/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 400\r\n"
    b"Content-Type: application/x-www-form-urlencoded\r\n\r\nusername=org"
)


class Saved(NamedTuple):
    match: int
    due: float
    answered: float
    next_form: float  # when the page that follows had arrived
    ok: bool


async def enter_results(hall: Hall, rate: float, seconds: float | None = None) -> list[Saved]:
    """Send at a fixed rate, however slow the responses, for so long or until none is left."""
    rng, began = Random(1), time.perf_counter()
    matches = rng.sample(sorted(hall.tables), len(hall.tables))[: seconds and int(rate * seconds)]
    idle: list[Connection] = []

    async def enter(number: int, match: int) -> Saved:
        scores = rng.sample(range(2, 17), len(hall.tables[match]))
        form = "&".join(["revision=0", *(f"scores_{at}={n}" for at, n in enumerate(scores))])
        if match in hall.records:
            form = urlencode({"revision": 0, "record": hall.records[match]})
        await sleep_until(due := began + number / rate)
        browser = idle.pop() if idle else Connection(hall.site.port, hall.official)
        path = f"/matches/{match}/games/1/enter/"
        response = await browser.request("POST", path, FORM, form.encode())
        answered = time.perf_counter()
        hall.saved.append(match)
        following = await browser.request("GET", response.headers.get("location", path))
        idle.append(browser)
        ok = (response.status, following.status) == (302, 200)
        return Saved(match, due, answered, time.perf_counter(), ok)

    saved = await asyncio.gather(*map(enter, range(len(matches)), matches))
    for browser in idle:
        browser.close()
    return saved


@asynccontextmanager
async def half_sent_forms(hall: Hall, count: int) -> AsyncIterator[None]:
    writers = []
    for _ in range(count):
        _reader, writer = await asyncio.open_connection("127.0.0.1", hall.site.port)
        writer.write(HALF_A_FORM)
        writers.append(writer)
    yield
    for writer in writers:
        writer.close()
