"""The scorekeepers. Each reads a game, saves a slip, and sends it again until it has an answer."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from queue import SimpleQueue
from random import Random
from threading import Event, Thread

import requests

from benchmarks.drill.slips import EnteredResult
from tests.support.servers import wait_until
from tests.support.site import Site, local_session

PATIENCE = 120  # seconds for which a client keeps trying one request
LOST_ANSWERS = 0.1  # the share of saves whose answer the Wi-Fi drops, so that they are sent again
INSISTING = 0.5  # the share of conflicts after which the client overwrites, as a person may


@dataclass
class Attempt:
    slip: EnteredResult
    seen: int  # the revision that it corrects, or 0
    answer: str = "unanswered"  # then "saved", "conflict", "refused", or the odd status
    in_doubt: bool = False  # an answer went missing, so it may be saved whatever the last one said


class Crowd:
    """Clients that work through the slips as they are handed out. Every fourth uses the pages."""

    def __init__(self, site: Site, slips: Iterator[EnteredResult], clients: int, seed: int) -> None:
        self.site, self.slips, self.seed = site, slips, seed
        self.visitor = site.visitor()
        self.attempts: list[Attempt] = []
        self.mishaps: list[str] = []  # each request that got no answer, or a 5xx
        self.complaints: list[str] = []
        self.handed_out = 0
        self.done: list[EnteredResult] = []
        self.stopping = Event()
        self._tray: SimpleQueue[EnteredResult | None] = SimpleQueue()
        self._threads = [Thread(target=self._work, args=[n % 4 == 3]) for n in range(clients)]

    def __enter__(self) -> "Crowd":
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stopping.set()
        for _ in self._threads:
            self._tray.put(None)
        for thread in self._threads:
            thread.join()

    def hand_out(self, count: int) -> None:
        for slip in [next(self.slips) for _ in range(count)]:
            self.handed_out += 1
            self._tray.put(slip)

    @property
    def unfinished(self) -> int:
        return self.handed_out - len(self.done)

    def wait(self, leaving: int = 0) -> None:
        wait_until(lambda: self.unfinished <= leaving, "the clients", 3 * PATIENCE)

    def _work(self, on_pages: bool) -> None:
        client = Client(self, on_pages)
        with client.http:
            while (slip := self._tray.get()) and not self.stopping.is_set():
                try:
                    client.enter(slip)
                except Exception as error:
                    self.complaints.append(f"Slip {slip.serial} was given up: {error!r}")
                self.done.append(slip)

    def answers(self) -> Counter[str]:
        return Counter(attempt.answer for attempt in self.attempts)


class Client:
    def __init__(self, crowd: Crowd, on_pages: bool) -> None:
        self.crowd, self.on_pages = crowd, on_pages
        self.http = local_session()
        self.http.cookies.update(crowd.visitor.cookies)
        self.http.headers.update(crowd.visitor.headers)
        self.http.headers["Authorization"] = f"Token {crowd.site.token()}"
        self.waits: list[float] = []  # seconds, for each request that was answered

    def enter(self, slip: EnteredResult) -> None:
        chance = Random(f"{self.crowd.seed}-{slip.serial}")
        for _ in range(3):
            game = self.send("GET", f"/api/v1/{slip.game.path}")
            attempt = Attempt(slip, 0 if game.status_code == 404 else game.json()["revision"])
            self.crowd.attempts.append(attempt)
            attempt.answer = self._save(attempt)
            if attempt.answer == "saved" and chance.random() < LOST_ANSWERS:
                again = Attempt(slip, attempt.seen)
                self.crowd.attempts.append(again)
                again.answer = self._save(again)
            if attempt.answer != "conflict" or attempt.in_doubt or chance.random() > INSISTING:
                return

    def _save(self, attempt: Attempt) -> str:
        slip = attempt.slip
        body = {"revision": attempt.seen, "record": slip.record}
        if self.on_pages:
            body |= {f"scores_{seat}": score for seat, score in enumerate(slip.typed or ())}
            page = self.send("POST", f"/{slip.game.path}enter/", attempt, data=body)
            if page.status_code == 200:
                return "conflict" if "Someone else has saved" in page.text else "refused"
            return "saved" if page.status_code == 302 else str(page.status_code)
        body["scores"] = slip.typed
        status = self.send("PUT", f"/api/v1/{slip.game.path}", attempt, json=body).status_code
        return {200: "saved", 201: "saved", 400: "refused", 409: "conflict"}.get(
            status, f"{status}"
        )

    def send(
        self, method: str, path: str, attempt: Attempt | None = None, **body: object
    ) -> requests.Response:
        url, deadline = self.crowd.site.url + path, time.monotonic() + PATIENCE
        pause = 0.1
        while time.monotonic() < deadline and not self.crowd.stopping.is_set():
            began = time.perf_counter()
            try:
                response = self.http.request(method, url, timeout=30, allow_redirects=False, **body)
            except requests.RequestException:
                self.crowd.mishaps.append("no answer")
            else:
                if response.status_code < 500:
                    self.waits.append(time.perf_counter() - began)
                    return response
                self.crowd.mishaps.append(str(response.status_code))
                if response.status_code != 503:
                    self.crowd.complaints.append(f"{method} {path} answered {response.status_code}")
            if attempt:
                attempt.in_doubt = True
            time.sleep(pause := min(2 * pause, 1))
        raise TimeoutError(f"{method} {path} had no answer")
