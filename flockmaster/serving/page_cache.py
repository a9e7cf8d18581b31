"""The responses that visitors share, and how current each is. Times are from `time.monotonic`."""

import time
from dataclasses import dataclass
from typing import NamedTuple

import cachetools
from django.conf import settings
from django.http import HttpRequest, parse_cookie

from flockmaster.serving.calls import Request, Response
from tournaments.core.languages import readers_language
from tournaments.core.live import Subject
from tournaments.core.views.live import LIVE_HEADER

MOST_BYTES = 64 * 2**20
OVERHEAD_BYTES = 2000  # of a page's headers and key
STATIC_SECONDS = 60
WATCHED_SECONDS = 40  # longer than any page waits between polls
POPULAR_SECONDS, MOST_POPULAR = 10, 500
# The parts of a visitor's request on which a shared response may depend.
KEY = (
    *("REQUEST_METHOD", "wsgi.url_scheme", "PATH_INFO", "QUERY_STRING", "HTTP_HOST"),
    *("HTTP_X_FORWARDED_PROTO", "HTTP_ACCEPT_ENCODING", "HTTP_HX_REQUEST"),
    *("HTTP_IF_NONE_MATCH", "HTTP_IF_MODIFIED_SINCE", "HTTP_RANGE"),
)
# A view that marks its response, and sets no cookie, has read only the language's.
MAY_VARY_BY = {"", "accept-encoding", "accept-language", "cookie"}
UNCHANGED = Response(204, [("Cache-Control", "no-store")])


class Key(NamedTuple):
    request: tuple[str | None, ...]
    language: str
    poll: bool


def key_of(request: Request) -> Key:
    return Key(tuple(map(request.meta.get, KEY)), _language(request), request.seen is not None)


def _language(request: Request) -> str:
    """Browsers list their languages in countless ways, which come down to six pages."""
    if request.path.startswith(settings.STATIC_URL):
        return ""
    asking = HttpRequest()
    asking.META, asking.COOKIES = request.meta, parse_cookie(request.meta.get("HTTP_COOKIE", ""))
    return readers_language(asking)


def as_poll(request: Request) -> Request:
    """The request with which a live page asks for itself again. It gets the same page."""
    return request._replace(meta=request.meta | {"HTTP_HX_REQUEST": "true", "HTTP_X_SEEN": ""})


@dataclass
class Version:
    name: str
    current_at: float  # when it was last known to be the current one
    subject: Subject | None = None  # None if it is not watched
    asked_at: float = 0
    outdated: bool = False

    @property
    def age(self) -> float:
        return time.monotonic() - self.current_at


class Page(NamedTuple):
    response: Response
    version: Version
    rendered_at: float
    took: float  # seconds

    def answer(self, seen: str | None) -> Response:
        return UNCHANGED if seen == self.version.name else self.response


class PageCache:
    def __init__(self) -> None:
        self._watched: dict[str, Version] = {}
        # The pages that polls have shared lately, each with a request that renders it again.
        self.popular = cachetools.TTLCache[Key, Request](MOST_POPULAR, POPULAR_SECONDS)
        self._pages = cachetools.LRUCache[Key, Page](
            MOST_BYTES, lambda page: len(page.response.body) + OVERHEAD_BYTES
        )

    def version(self, name: str) -> Version | None:
        """Return it if it was current when it was last compared, and go on watching it."""
        if version := self._watched.get(name):
            version.asked_at = time.monotonic()
        return version

    def page(self, key: Key) -> Page | None:
        return self._pages.get(key)

    def store(self, key: Key | None, response: Response, began: float) -> Response:
        """Note the version of a response that was rendered after `began`, and keep it if it may be
        shared. Returns it without the header that marks it.
        """
        mark, now = response.header(LIVE_HEADER), time.monotonic()
        response = response._replace(headers=[h for h in response.headers if h[0] != LIVE_HEADER])
        version = None
        if mark and response.status in (200, 204):
            kind, pk, name, age = mark.split()
            version = Version(name, began - float(age))
            watched = self._watch(version, (kind, int(pk)))
            # Only a live page is known to change with nothing but its version.
            version = watched if key and key.poll else version
        elif "public" in response.header("Cache-Control") and response.status in (200, 304):
            version = Version("static", now + STATIC_SECONDS)
        if key and version and _may_share(response):
            self._pages[key] = Page(response, version, now, now - began)
        elif key and (page := self.page(key)) and page.version is not version:
            del self._pages[key]
        return response

    def _watch(self, read: Version, subject: Subject) -> Version:
        version = self._watched.setdefault(read.name, Version(read.name, read.current_at, subject))
        version.current_at = max(version.current_at, read.current_at)
        version.asked_at = time.monotonic()
        return version

    def watched(self) -> list[Version]:
        since = time.monotonic() - WATCHED_SECONDS
        self._watched = {name: v for name, v in self._watched.items() if v.asked_at > since}
        return list(self._watched.values())

    def compare(self, versions: list[Version], current: dict[Subject, str], read_at: float) -> None:
        """Confirm or outdate each version, by the `current` ones that were read after `read_at`."""
        for version in versions:
            if version.subject and current.get(version.subject) == version.name:
                version.current_at = max(version.current_at, read_at)
            else:
                version.outdated = True
                del self._watched[version.name]


def _may_share(response: Response) -> bool:
    varies_by = {name.strip() for name in response.header("Vary").lower().split(",")}
    has_content = response.status != 204 and len(response.body) < MOST_BYTES / 8
    return has_content and varies_by <= MAY_VARY_BY and not response.header("Set-Cookie")
