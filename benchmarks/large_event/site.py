"""A running site with a large event in it, and the connections that send it results."""

import asyncio
import sqlite3
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from benchmarks.load.client import Connection, sleep_until
from benchmarks.made_up import large_swiss, scratch_data
from tests.support.servers import wait_until
from tests.support.site import Site

DATABASE = "flockmaster.sqlite3"
EVENT = 1
DESKS = 32  # connections over which results come


def add_event_options(parser: ArgumentParser) -> None:
    parser.add_argument("--players", type=int, choices=(1000, 10_000), default=1000)
    parser.add_argument("--keep", type=Path, help="a file in which to keep the event for next time")


@contextmanager
def large_event(options: Namespace) -> Iterator[Path]:
    """Yield a database file that holds the large event."""
    with TemporaryDirectory() as folder:
        file = options.keep or Path(folder, DATABASE)
        if not file.exists():
            with scratch_data() as data, closing(sqlite3.connect(Path(data, DATABASE))) as database:
                large_swiss(options.players)
                database.execute("VACUUM INTO ?", [str(file)])
        yield file


class Saved(NamedTuple):
    match: int
    due: float
    answered: float
    ok: bool


class EventSite:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.database = sqlite3.connect(site.data / DATABASE, timeout=20)
        self.official = {"Authorization": f"Token {site.token()}"}
        seats = self.rows(
            "SELECT match_id, entry_id FROM tournaments_seat WHERE match_id IS NOT NULL AND "
            "round_id = (SELECT max(id) FROM tournaments_round) ORDER BY match_id"
        )
        self.match_of = {entry: match for match, entry in seats}
        self.open_matches = list(dict.fromkeys(self.match_of.values()))  # the leaders' first

    def rows(self, query: str, *values: Any) -> list[tuple]:
        return self.database.execute(query, values).fetchall()

    def pending_checks(self) -> int:
        return self.rows("SELECT count(*) FROM tournaments_check WHERE status = 'pending'")[0][0]

    def desk(self) -> Connection:
        return Connection(self.site.port, self.official)

    async def send_results(self, matches: Sequence[int], rate: int, count: int) -> list[Saved]:
        """Send at a fixed rate, however slow the responses. Repeats of a match are corrections."""
        began, desks = time.perf_counter(), asyncio.Queue[Connection]()
        for _ in range(DESKS):
            desks.put_nowait(self.desk())

        async def send(number: int) -> Saved:
            revision, index = divmod(number, len(matches))
            scores = [9 + revision % 7, 7][:: 1 if index % 2 else -1]
            await sleep_until(due := began + number / rate)
            if revision:
                await sending[number - len(matches)]  # what it corrects
            desk = await desks.get()
            result = {"scores": scores, "revision": revision or None}
            response = await desk.put(game_path(matches[index]), result)
            desks.put_nowait(desk)
            return Saved(matches[index], due, time.perf_counter(), response.status in (200, 201))

        sending = [asyncio.create_task(send(number)) for number in range(count)]
        saved = await asyncio.gather(*sending)
        while not desks.empty():
            desks.get_nowait().close()
        return saved


def game_path(match: int) -> str:
    return f"/api/v1/matches/{match}/games/1/"


@contextmanager
def serving(database: Path) -> Iterator[Site]:
    """Start a site on a copy of the database, so that every trial starts from the same event."""
    site = Site()
    site.data.mkdir()
    (site.data / DATABASE).write_bytes(database.read_bytes())
    with site:
        wait_until(lambda: site.health()["queues"]["analysis"], "the analysis worker")
        yield site
