"""Gives the same answer again, without Django, for the moment that the site says it holds.

A hall of phones asks for the same few pages hundreds of times a second.
"""

import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from tournaments.repeats import HOLDS_UNTIL

MOST_PAGES = 1000
RENEW_AHEAD = 0.05  # seconds; one request fetches the next answer while the rest get this one
_SAME = ("HTTP_HOST", "HTTP_X_FORWARDED_PROTO", "PATH_INFO", "QUERY_STRING")


class Answer(NamedTuple):
    since: float
    until: float
    status: str
    headers: list[tuple[str, str]]
    body: bytes
    seen: str | None  # "nothing new" is only for those who have seen the same


@dataclass
class Page:
    whole: Answer | None = None
    nothing_new: Answer | None = None
    fetching: threading.Lock = field(default_factory=threading.Lock)

    def answer(self, seen: str | None, ahead: float = 0) -> Answer | None:
        now, brief = time.time(), self.nothing_new
        fitting = (brief, self.whole) if brief and brief.seen == seen else (self.whole,)
        return next((a for a in fitting if a and a.since <= now < a.until - ahead), None)


class Repeater:
    def __init__(self, application: WSGIApplication) -> None:
        self.application = application
        self.pages: dict[tuple, Page] = {}

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        cookies = environ.get("HTTP_COOKIE", "")
        if environ["REQUEST_METHOD"] != "GET" or "sessionid" in cookies or "messages" in cookies:
            return self.application(environ, start_response)
        key = (*map(environ.get, _SAME), "gzip" in environ.get("HTTP_ACCEPT_ENCODING", ""))
        page, seen = self.pages.get(key), environ.get("HTTP_X_SEEN")
        if page is None:
            return self._fetch(key, environ, start_response)
        ahead = 0 if page.fetching.locked() else RENEW_AHEAD
        answer = page.answer(seen, ahead)
        if answer is None:
            with page.fetching:
                answer = page.answer(seen, ahead)
                if answer is None:
                    return self._fetch(key, environ, start_response)
        start_response(answer.status, answer.headers)
        return [answer.body]

    def _fetch(
        self, key: tuple, environ: WSGIEnvironment, start_response: StartResponse
    ) -> Iterable[bytes]:
        since, seen = time.time(), environ.get("HTTP_X_SEEN")
        begun: list[Any] = []

        def start(status: str, headers: list[tuple[str, str]], *failure: Any) -> Any:
            begun[:] = status, headers
            return start_response(status, headers, *failure)

        response: Any = self.application(environ, start)
        if HOLDS_UNTIL not in environ or response.status_code > 204 or response.cookies:
            self.pages.pop(key, None)
            return response
        if len(self.pages) >= MOST_PAGES:
            self.pages.clear()
        page = self.pages.setdefault(key, Page())
        answer = Answer(since, environ[HOLDS_UNTIL], begun[0], begun[1], response.content, seen)
        if response.status_code == 204:
            page.nothing_new = answer
        else:
            page.whole = answer
        return response
