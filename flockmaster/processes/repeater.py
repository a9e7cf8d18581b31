"""Gives the same answer again, without Django, for the moment that the site says it holds.

A hall of phones asks for the same few pages hundreds of times a second.
"""

import time
from collections.abc import Iterable
from typing import Any, NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from tournaments.repeats import HOLDS_UNTIL

MOST_KEPT = 1000
_SAME = ("HTTP_HOST", "HTTP_X_FORWARDED_PROTO", "PATH_INFO", "QUERY_STRING")


class Answer(NamedTuple):
    since: float
    until: float
    status: str
    headers: list[tuple[str, str]]
    body: bytes


class Repeater:
    def __init__(self, application: WSGIApplication) -> None:
        self.application = application
        self.answers: dict[tuple, Answer] = {}

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        cookies = environ.get("HTTP_COOKIE", "")
        if environ["REQUEST_METHOD"] != "GET" or "sessionid" in cookies or "messages" in cookies:
            return self.application(environ, start_response)
        now = time.time()
        page = (*map(environ.get, _SAME), "gzip" in environ.get("HTTP_ACCEPT_ENCODING", ""))
        unchanged = (*page, environ.get("HTTP_X_SEEN"))
        for key in (unchanged, page):
            answer = self.answers.get(key)
            if answer and answer.since <= now < answer.until:
                start_response(answer.status, answer.headers)
                return [answer.body]

        begun: list[Any] = []

        def start(status: str, headers: list[tuple[str, str]], *failure: Any) -> Any:
            begun[:] = status, headers
            return start_response(status, headers, *failure)

        response: Any = self.application(environ, start)
        if HOLDS_UNTIL in environ and begun[0][:3] in ("200", "204") and not response.cookies:
            if len(self.answers) >= MOST_KEPT:
                self.answers.clear()
            answer = Answer(now, environ[HOLDS_UNTIL], begun[0], begun[1], response.content)
            self.answers[page if answer.body else unchanged] = answer
        return response
