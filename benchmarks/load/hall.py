"""The running site with the olympiad in it, as a laptop or as a server."""

import shutil
import sqlite3
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil
import psycopg

from benchmarks.drill.setups import Server
from benchmarks.load.olympiad import ROUND
from tests.support.servers import wait_until
from tests.support.site import ROOT, Site

DATABASE = "flockmaster.sqlite3"
BUILD = "from benchmarks.load.olympiad import build; build({})"
SEATS = f"""
    SELECT p.id, person.name, e.id, seat.match_id
    FROM tournaments_seat seat
    JOIN tournaments_round r ON r.id = seat.round_id AND r.number = {ROUND}
    JOIN tournaments_member m ON m.entry_id = seat.entry_id
    JOIN tournaments_event e ON e.id = m.event_id AND e.awarded_at IS NULL
    JOIN tournaments_participant p ON p.id = m.participant_id
    JOIN tournaments_person person ON person.id = p.person_id
    ORDER BY p.id
"""


class Player(NamedTuple):
    id: int
    name: str
    event: int
    match: int
    page: str = ""  # the path of their own, once they have been given its link


class Hall:
    def __init__(
        self,
        site: Site,
        rows: Callable[[str], list[tuple]],
        processes: Callable[[], list[psutil.Process]],
    ) -> None:
        self.site, self.rows, self.processes = site, rows, processes
        self.records: dict[int, str] = {}  # by match, for those whose result is a record
        self.analysed = False
        self.saved: list[int] = []  # matches, as their results come in
        self.players = [Player(*row) for row in rows(SEATS)]
        self.tables: dict[int, list[Player]] = defaultdict(list)  # by match
        for player in self.players:
            self.tables[player.match].append(player)
        self.events = sorted({player.event for player in self.players})
        with site.signed_in_session() as session:
            self.official = {
                "Cookie": "; ".join(f"{name}={value}" for name, value in session.cookies.items()),
                "X-CSRFToken": session.cookies["csrftoken"],
            }
        self.program = {"Authorization": f"Token {site.token()}"}

    def with_link(self, player: Player) -> Player:
        link = self.site.api("GET", f"people/{player.id}/link/")["url"]
        return player._replace(page=urlsplit(link).path)


def _build(site: Site, scale: int) -> None:
    command = [sys.executable, str(ROOT / "manage.py"), "shell", "-v0", "-c", BUILD.format(scale)]
    subprocess.run(command, env=site.env, check=True)


def _rows(file: Path, query: str, *values: str) -> list[tuple]:
    with closing(sqlite3.connect(file, timeout=20)) as database:
        return database.execute(query, values).fetchall()


@contextmanager
def laptop(scale: int, kept: Path, publish: str | None = None) -> Iterator[Hall]:
    """`flockmaster serve`, on a copy of the database in `kept`, which is built if need be."""
    if not kept.exists():
        with closing(Site()) as builder:
            builder.command("migrate")
            _build(builder, scale)
            _rows(builder.data / DATABASE, "VACUUM INTO ?", str(kept))
    site = Site()
    site.data.mkdir()
    shutil.copy(kept, site.data / DATABASE)
    with site:
        wait_until(lambda: site.health()["queues"]["analysis"], "the analysis worker")
        with _publishing(site, publish):
            yield Hall(site, lambda query: _rows(site.data / DATABASE, query), site.processes)


@contextmanager
def _publishing(site: Site, when: str | None) -> Iterator[None]:
    """Keep a public copy in a folder. Its "first" copy is made during the trial, or else before."""

    def status() -> dict:
        return site.api("GET", "olympiads/1/public-copy/")

    if when:
        site.command("destination", 1, site.folder / "copy")
    if when == "updates":
        wait_until(lambda: status()["state"] == "current", "the first copy", timeout=600)
    yield
    if when:
        ended = time.monotonic()
        wait_until(lambda: status()["state"] == "current", "the public copy", timeout=600)
        print(f"  The public copy was current {time.monotonic() - ended:.0f} s after the trial")


@contextmanager
def server(scale: int) -> Iterator[Hall]:
    """PostgreSQL, Redis, a web process for every four cores, and two workers, all here."""
    with ExitStack() as stack:
        setup = Server(stack, processes=max(1, psutil.cpu_count() // 4))
        _build(setup.site, scale)
        with psycopg.connect(setup.database) as connection:
            connection.execute("ANALYZE")  # as autovacuum would have done by now
        yield Hall(setup.site, setup.rows, lambda: psutil.Process().children(recursive=True))
