"""Browsers that open a page and then ask for it again, as the page itself would."""

import asyncio
import gzip
import html
import math
import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import NamedTuple
from urllib.parse import quote

from benchmarks.load.client import Connection, Response, sleep_until
from benchmarks.load.hall import Hall, Player
from benchmarks.load.olympiad import ROUND


class Kind(NamedTuple):
    name: str
    percent: int  # of the phones
    every: int  # seconds
    path: Callable[[Player], str]


SEAT = Kind("Where do I sit?", 25, 3, lambda me: f"/olympiads/1/where/?name={quote(me.name)}")
MY_PAGE = Kind("My page", 25, 3, lambda me: me.page)
TABLES = Kind("Tables", 15, 5, lambda me: f"/events/{me.event}/tables/")
STANDINGS = Kind("Standings", 15, 5, lambda me: f"/events/{me.event}/")
KINDS = (
    SEAT,
    MY_PAGE,
    TABLES,
    STANDINGS,
    Kind("Pentamind", 7, 30, lambda me: "/olympiads/1/pentamind/"),
    Kind("Medals", 5, 15, lambda me: "/olympiads/1/medals/"),
    Kind("A player's page", 6, 30, lambda me: f"/people/{me.id}/"),
    Kind("Ratings", 2, 30, lambda me: "/olympiads/1/ratings/"),
)
DESK = Kind("The desk", 0, 2, lambda me: f"/events/{me.event}/desk/")
PROJECTOR = Kind("The projector", 0, 1, lambda me: "/olympiads/1/projector/")
OWN_RESULTS = "My page's results"
RESULTS_WAIT = 30  # seconds, and up to twice that, after the page has changed; as in my-page.js
OTHER_LANGUAGES = ("es", "fr", "de", "pt-BR", "zh-CN")


class Shown(NamedTuple):
    """What a page says, as far as the trials look."""

    version: str
    polls: str  # the address that it polls, if it is live
    files: tuple[str, ...]
    played: int  # players whose result in the round it shows
    next_round: bool


NOTHING = Shown("", "", (), 0, False)


@lru_cache(512)
def _shown(body: bytes) -> Shown:
    page = (gzip.decompress(body) if body.startswith(b"\x1f\x8b") else body).decode()
    version = re.search(r'(?:data-seen=|^{"seen": )"([^"]*)"', page)
    polls = re.search(r'id="live" hx-get="([^"]+)"', page)
    if version and not polls:  # the projector's data
        return Shown(version[1], "", (), 0, False)
    in_standings = re.findall(rf'points">[^<]*</td>\s*<td[^>]*>{ROUND}<', page)
    return Shown(
        version[1] if version else "",
        html.unescape(polls[1]) if polls else "",
        tuple(re.findall(r'"(/static/[^"]+)"', page)),
        len(in_standings) + page.count("</b>") + page.count("<small>Played<"),
        f"Round {ROUND + 1}" in page,
    )


class Asked(NamedTuple):
    due: float
    answered: float
    ok: bool
    slowed: bool  # it was told to ask less often
    shown: Shown  # afterwards


@dataclass
class Browser:
    kind: Kind
    player: Player
    headers: Mapping[str, str] = field(default_factory=dict)
    asked: list[Asked] = field(default_factory=list)
    shown: Shown = NOTHING
    sees_results: bool = False  # the lower part of their own page is in view
    results_asked: list[Asked] = field(default_factory=list)

    @property
    def reads_english(self) -> bool:
        """Only then can the trials tell what its page says."""
        return "Accept-Language" not in self.headers

    async def run(self, port: int, opens: float, until: Callable[[], float]) -> None:
        connection, due, beside = Connection(port, self.headers), opens, None
        version, results_due = "", -math.inf
        while due < until():
            await sleep_until(due)
            response = await self._ask(connection)
            pause, now = int(response.headers.get("retry-after", 0)), time.perf_counter()
            self.asked.append(
                Asked(due, now, response.status in (200, 204), bool(pause), self.shown)
            )
            if self.sees_results and version != self.shown.version:
                wait = RESULTS_WAIT * (1 + Random(self.player.id).random())
                version, results_due = self.shown.version, min(results_due, now + wait)
            if self.sees_results and now >= results_due:
                results_due = math.inf
                beside = asyncio.create_task(self._fetch_results(port))
            due += self.kind.every
            while due < now + pause and pause:  # the page's timer goes on, and skips these turns
                due += self.kind.every
            due = max(due, now)
        connection.close()
        if beside:
            await beside

    async def _fetch_results(self, port: int) -> None:
        connection, began = Connection(port, self.headers), time.perf_counter()
        path = f"{self.player.page}results/"
        response = await connection.request("GET", path, {"HX-Request": "true"})
        ok = response.status == 200
        self.results_asked.append(Asked(began, time.perf_counter(), ok, False, NOTHING))
        connection.close()

    async def _ask(self, connection: Connection) -> Response:
        path = self.kind.path(self.player)
        if self.kind is PROJECTOR:
            return await self._get(connection, path, {"X-Seen": self.shown.version})
        if self.shown.polls:
            polling = {"HX-Request": "true", "X-Seen": self.shown.version}
            return await self._get(connection, self.shown.polls, polling)
        first = not self.shown.files
        response = await self._get(connection, path, {})
        for file in self.shown.files if first else ():
            if (loaded := await connection.request("GET", file)).status != 200:
                return loaded
        if self.kind is SEAT and not self.shown.polls:  # several people match, so they choose
            return await self._get(connection, f"/olympiads/1/where/?person={self.player.id}", {})
        return response

    async def _get(self, connection: Connection, path: str, headers: dict[str, str]) -> Response:
        response = await connection.request("GET", path, headers)
        if response.status == 200:
            self.shown = _shown(response.body)
        return response


def browsers_in(hall: Hall, phones: int, foreign: int = 0) -> list[Browser]:
    """The phones, each another player's while there are enough, then the desk and the projector.

    `foreign` is the percentage of phones that are set to one of the other languages.
    """
    rng = Random(1)
    kinds = [kind for kind in KINDS for _ in range(phones * kind.percent // 100)]
    owners = rng.sample(hall.players * -(-len(kinds) // len(hall.players)), len(kinds))
    browsers = list(map(Browser, kinds, owners))
    for number, one in enumerate(one for one in browsers if one.kind is MY_PAGE):
        one.player, one.sees_results = hall.with_link(one.player), number % 2 == 0
    for one in rng.sample(browsers, len(browsers) * foreign // 100):
        one.headers = {"Accept-Language": rng.choice(OTHER_LANGUAGES)}
    return [
        *browsers,
        Browser(DESK, hall.players[0], hall.official),
        Browser(PROJECTOR, hall.players[0]),
    ]


async def run_all(
    hall: Hall, browsers: list[Browser], within: float, until: Callable[[], float]
) -> None:
    """Open the pages at random moments `within` so many seconds, and go on `until` that time."""
    rng, began = Random(2), time.perf_counter()
    await asyncio.gather(
        *(one.run(hall.site.port, began + rng.random() * within, until) for one in browsers)
    )
