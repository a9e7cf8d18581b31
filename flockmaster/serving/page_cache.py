"""The responses that visitors share, and how current each is."""

import time
from dataclasses import dataclass
from typing import NamedTuple

import cachetools

from flockmaster.serving.calls import Request, Response
from tournaments.core.live import Subject
from tournaments.core.views.live import LIVE_HEADER

MOST_BYTES = 64 * 2**20
OVERHEAD_BYTES = 2000  # of a page's headers and key
STATIC_SECONDS = 60
WATCHED_SECONDS = 40  # longer than any page waits between polls
# The parts of a visitor's request on which a shared response may depend.
KEY = (
    *("REQUEST_METHOD", "wsgi.url_scheme", "PATH_INFO", "QUERY_STRING", "HTTP_HOST"),
    *("HTTP_X_FORWARDED_PROTO", "HTTP_ACCEPT_ENCODING", "HTTP_HX_REQUEST"),
    *("HTTP_IF_NONE_MATCH", "HTTP_IF_MODIFIED_SINCE", "HTTP_RANGE"),
)
# A view that marks its response as shared has not read the visitor's cookies.
MAY_VARY_BY = {"", "accept-encoding", "cookie"}


class Key(NamedTuple):
    request: tuple[str | None, ...]
    poll: bool


def key_of(request: Request) -> Key:
    return Key(tuple(map(request.meta.get, KEY)), request.seen is not None)


@dataclass
class Page:
    """A shared response. One with the status 204 knows its version, but not its content."""

    response: Response
    subject: Subject | None  # None for a static file
    version: str
    rendered_at: float  # these times are from `time.monotonic`
    current_at: float  # when its version was last known to be the current one
    asked_at: float
    outdated: bool = False
    took: float = 0  # seconds to render

    def answer(self, seen: str | None) -> Response | None:
        """The response for someone who has the version `seen`, if this page can give it."""
        if seen == self.version:
            return Response(204, [("Cache-Control", "no-store")])
        return None if self.response.status == 204 else self.response


class PageCache:
    def __init__(self) -> None:
        self._pages = cachetools.LRUCache[Key, Page](
            MOST_BYTES, lambda page: len(page.response.body) + OVERHEAD_BYTES
        )
        self._polled: dict[Key, Page] = {}

    def get(self, key: Key) -> Page | None:
        if page := self._pages.get(key):
            page.asked_at = time.monotonic()
        return page

    def store(self, key: Key | None, response: Response, began: float) -> Response:
        """Keep a response that was rendered after `began`, if it may be shared.

        Returns it without the header that marks it. Nothing is kept under the key None.
        """
        mark = response.header(LIVE_HEADER)
        response = response._replace(headers=[h for h in response.headers if h[0] != LIVE_HEADER])
        if key is None:
            return response
        before, page = self._pages.get(key), _page(response, mark, began)
        if page and before and response.status == 204 and before.version == page.version:
            page.response = before.response
        self._polled.pop(key, None)
        if page and len(response.body) < MOST_BYTES / 8:
            self._pages[key] = page
            if key.poll:
                self._polled[key] = page
        else:
            self._pages.pop(key, None)
        return response

    def watched(self) -> list[Page]:
        """The pages that are being polled, and are not known to be outdated."""
        since = time.monotonic() - WATCHED_SECONDS
        self._polled = {
            key: page
            for key, page in self._polled.items()
            if page.asked_at > since and not page.outdated and key in self._pages
        }
        return list(self._polled.values())


def confirm(pages: list[Page], versions: dict[Subject, str], read_at: float) -> None:
    """Compare pages with the versions that were read after `read_at`."""
    for page in pages:
        if page.subject and versions.get(page.subject) == page.version:
            page.current_at = max(page.current_at, read_at)
        else:
            page.outdated = True


def _page(response: Response, mark: str, began: float) -> Page | None:
    varies_by = {name.strip() for name in response.header("Vary").lower().split(",")}
    if response.header("Set-Cookie") or not varies_by <= MAY_VARY_BY:
        return None
    now = time.monotonic()
    if mark and response.status in (200, 204):
        kind, pk, version, age = mark.split()
        return Page(
            response, (kind, int(pk)), version, now, began - float(age), now, took=now - began
        )
    if "public" in response.header("Cache-Control") and response.status in (200, 304):
        return Page(response, None, "", now, now + STATIC_SECONDS, now)
    return None
