"""The scorers. Each reads a game, saves a result, and retries until it gets a response."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from queue import SimpleQueue
from random import Random
from threading import Event, Thread

import requests

from benchmarks.drill.results import EnteredResult
from tests.support.servers import wait_until
from tests.support.site import Site, local_session

RETRY_SECONDS = 120  # for which a client keeps trying one request
LOST_RESPONSES = 0.1  # the share of saves that are sent again, as if the response had been lost
OVERWRITING = 0.5  # the share of conflicts after which the client overwrites, as a person may


@dataclass
class Attempt:
    entered: EnteredResult
    revision: int  # the one that it corrects, or 0
    response: str = "unanswered"  # then "saved", "conflict", "refused", or another HTTP status
    in_doubt: bool = False  # a response was lost, so it may be saved whatever the last one said


class ClientPool:
    """Threads that enter the queued results. Every fourth uses the pages, and the rest the API."""

    def __init__(
        self, site: Site, results: Iterator[EnteredResult], clients: int, seed: int
    ) -> None:
        self.site, self.results, self.seed = site, results, seed
        self.session = site.signed_in_session()
        self.attempts: list[Attempt] = []
        self.failures: list[str] = []  # each request that got no response, or a 5xx
        self.problems: list[str] = []
        self.enqueued = 0
        self.done: list[EnteredResult] = []
        self.stopping = Event()
        self._queue: SimpleQueue[EnteredResult | None] = SimpleQueue()
        self._threads = [Thread(target=self._work, args=[n % 4 == 3]) for n in range(clients)]

    def __enter__(self) -> "ClientPool":
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stopping.set()
        for _ in self._threads:
            self._queue.put(None)
        for thread in self._threads:
            thread.join()

    def enqueue(self, count: int) -> None:
        for entered in [next(self.results) for _ in range(count)]:
            self.enqueued += 1
            self._queue.put(entered)

    @property
    def unfinished(self) -> int:
        return self.enqueued - len(self.done)

    def wait(self, leaving: int = 0) -> None:
        wait_until(lambda: self.unfinished <= leaving, "the clients", 3 * RETRY_SECONDS)

    def _work(self, on_pages: bool) -> None:
        client = Client(self, on_pages)
        with client.http:
            while (entered := self._queue.get()) and not self.stopping.is_set():
                try:
                    client.enter(entered)
                except Exception as error:
                    self.problems.append(f"Result {entered.serial} was given up: {error!r}")
                self.done.append(entered)


class Client:
    def __init__(self, pool: ClientPool, on_pages: bool) -> None:
        self.pool, self.on_pages = pool, on_pages
        self.http = local_session()
        self.http.cookies.update(pool.session.cookies)
        self.http.headers.update(pool.session.headers)
        self.http.headers["Authorization"] = f"Token {pool.site.token()}"
        self.waits: list[float] = []  # seconds, for each request that was answered

    def enter(self, entered: EnteredResult) -> None:
        chance = Random(f"{self.pool.seed}-{entered.serial}")
        for _ in range(3):
            game = self.send("GET", f"/api/v1/{entered.game.path}")
            attempt = Attempt(entered, 0 if game.status_code == 404 else game.json()["revision"])
            self.pool.attempts.append(attempt)
            attempt.response = self._save(attempt)
            if attempt.response == "saved" and chance.random() < LOST_RESPONSES:
                again = Attempt(entered, attempt.revision)
                self.pool.attempts.append(again)
                again.response = self._save(again)
            if attempt.response != "conflict" or attempt.in_doubt or chance.random() > OVERWRITING:
                return

    def _save(self, attempt: Attempt) -> str:
        entered = attempt.entered
        body = {"revision": attempt.revision, "record": entered.record}
        if self.on_pages:
            body |= {f"scores_{seat}": score for seat, score in enumerate(entered.typed or ())}
            page = self.send("POST", f"/{entered.game.path}enter/", attempt, data=body)
            if page.status_code == 200:
                return "conflict" if "Someone else has saved" in page.text else "refused"
            return "saved" if page.status_code == 302 else str(page.status_code)
        body["scores"] = entered.typed
        status = self.send("PUT", f"/api/v1/{entered.game.path}", attempt, json=body).status_code
        meanings = {200: "saved", 201: "saved", 400: "refused", 409: "conflict"}
        return meanings.get(status, str(status))

    def send(
        self, method: str, path: str, attempt: Attempt | None = None, **body: object
    ) -> requests.Response:
        url, deadline = self.pool.site.url + path, time.monotonic() + RETRY_SECONDS
        pause = 0.1
        while time.monotonic() < deadline and not self.pool.stopping.is_set():
            began = time.perf_counter()
            try:
                response = self.http.request(method, url, timeout=30, allow_redirects=False, **body)
            except requests.RequestException:
                self.pool.failures.append("no response")
            else:
                if response.status_code < 500:
                    self.waits.append(time.perf_counter() - began)
                    return response
                self.pool.failures.append(str(response.status_code))
                if response.status_code != 503:
                    self.pool.problems.append(f"{method} {path} returned {response.status_code}")
            if attempt:
                attempt.in_doubt = True
            time.sleep(pause := min(2 * pause, 1))
        raise TimeoutError(f"{method} {path} had no response")
