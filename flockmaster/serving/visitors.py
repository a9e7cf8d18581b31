"""Answers the reads of visitors who are not signed in, from the page cache where it can."""

import asyncio
import re
import time
from collections.abc import Collection
from contextlib import suppress

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.db import Error, close_old_connections

from flockmaster.serving import calls
from flockmaster.serving.calls import Request, Response
from flockmaster.serving.page_cache import UNCHANGED, Key, Page, PageCache, as_poll, key_of
from flockmaster.serving.renderers import Priority, Renderer
from tournaments.core.live import Subject, current_versions
from tournaments.models import Entry

# All in seconds.
WATCH_EVERY = 0.5
SHORTEST_PAUSE, LONGEST_PAUSE = 0.7, 5
DOUBTFUL = 1  # the age at which a page that has not been confirmed is rendered again
OLDEST = 1.8  # which leaves time to send a page within two
REUSED_FOR = 20  # a round's clock starts from the time on the page, until the first poll
BRIEF_WAIT = 0.1  # for a newer page, when the one in the cache is recent enough
LONGEST_WAIT = 5  # of a poll, which a phone gives up after 8
SLOW_WAIT = 2  # a poll that waited longer is told to wait before the next

LARGE_SITE = 2000  # entries, from which the first page that reads every event takes a second

# Pages that read many events have renderers of their own, so that they delay no others.
WHOLE_OLYMPIAD = re.compile(r"/titles/|/\w+/\d+/pentamind/|/olympiads/\d+/(medals|projector)/")
MANY_EVENTS = re.compile(r"/(api|people)/|/olympiads/\d+/ratings/|/me/[\w-]+/results/")


class Visitors:
    def __init__(self) -> None:
        # Someone waits for each page of `slower`, while most others are rendered ahead of polls.
        self.quick = Renderer(8)
        self.slower, self.slowest = Renderer(3, _site_is_large), Renderer(12, _site_is_large)
        self.cache = PageCache()
        self._rendering: dict[Key, asyncio.Task[Response]] = {}
        self._watcher: asyncio.Task[None] | None = None
        self._compared = asyncio.Event()  # set, and replaced, after each reading of the versions

    async def respond(self, request: Request) -> Response:
        self._watcher = self._watcher or asyncio.create_task(self._watch())
        if request.seen is not None and await self._is_current(request.seen):
            return UNCHANGED
        if request.has_cookie(CookieStorage.cookie_name):  # the page will show them a message
            return await self._render(None, request)
        if request.seen is not None:
            return await self._poll(request)
        if request.path.startswith(settings.STATIC_URL):
            return await self._shared(request)
        if self.renderer_for(request).busy:
            return await self._as_polled(request) or await self._shared(request)
        return await self._render(None, request)

    async def _is_current(self, seen: str) -> bool:
        version = self.cache.version(seen)
        if version is None or version.age < OLDEST:
            return version is not None
        # The watcher is late. Rendering each poll in the meantime would only make it later.
        before = version.current_at
        with suppress(TimeoutError):
            await asyncio.wait_for(self._compared.wait(), SLOW_WAIT)
        return version.current_at > before and not version.outdated

    def renderer_for(self, request: Request) -> Renderer:
        if WHOLE_OLYMPIAD.match(request.path):
            return self.slowest
        return self.slower if MANY_EVENTS.match(request.path) else self.quick

    async def _as_polled(self, request: Request) -> Response | None:
        """Someone who opens a page that others poll shares their render."""
        poll = as_poll(request)
        page = self.cache.page(key_of(poll))
        if page is None or time.monotonic() - page.rendered_at > REUSED_FOR:
            return None
        response = await self._shared(poll)
        return response if response.status == 200 else None  # a poll's refusal is not a page

    async def _poll(self, request: Request) -> Response:
        began = time.monotonic()
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                response = await self._shared(request)
        except TimeoutError:
            # The page is still rendered. The next poll only collects it, so it need not wait.
            page = self.cache.page(key_of(request))
            is_recent = page and time.monotonic() - page.rendered_at < REUSED_FOR
            return page.answer(request.seen) if page and is_recent else UNCHANGED
        if (waited := time.monotonic() - began) < SLOW_WAIT:
            return response
        return response._replace(headers=[*response.headers, ("Retry-After", f"{waited:.0f}")])

    async def _shared(self, request: Request) -> Response:
        key = key_of(request)
        before = self.cache.page(key)
        if before and before.version.age < _oldest(before, self._least_pause(request)):
            if key.poll:
                self.cache.popular[key] = request
            if _is_due(before, self._least_pause(request)):
                await asyncio.wait([self._refresh(key, request)], timeout=BRIEF_WAIT)
            if page := self.cache.page(key):
                return page.answer(request.seen)
        # Someone else's render may end in a 204, or in a response that is theirs alone.
        for _attempt in range(2):
            if key not in self._rendering:
                return await asyncio.shield(self._refresh(key, request))
            await asyncio.wait([self._rendering[key]])
            if (page := self.cache.page(key)) and page is not before:
                return page.answer(request.seen)
        return await self._render(None, request)

    def _refresh(self, key: Key, request: Request) -> asyncio.Task[Response]:
        """Start rendering the page, unless that has been started."""
        if key not in self._rendering:
            self._rendering[key] = asyncio.create_task(self._render(key, request))
        return self._rendering[key]

    async def _render(self, key: Key | None, request: Request) -> Response:
        priority = Priority.PAGE if request.seen is None else Priority.POLL
        if request.path.startswith(settings.STATIC_URL):
            priority = Priority.SHARED
        renderer = self.renderer_for(request)
        try:
            began, response = await renderer.call(priority, _timed_response, request)
        finally:
            if key:
                del self._rendering[key]
        return self.cache.store(key, response, began)

    async def _watch(self) -> None:
        """Read the versions of all polled pages at once, so that a poll needs no query."""
        while True:
            began = time.monotonic()
            if versions := self.cache.watched():
                subjects = {version.subject for version in versions if version.subject}
                # On a failure the pages grow old, and polls then get Django's own error.
                with suppress(Exception):
                    current = await self.quick.call(Priority.SHARED, _versions, subjects)
                    self.cache.compare(versions, current, began)
                    self._refresh_popular()
            self._compared.set()
            self._compared = asyncio.Event()
            await asyncio.sleep(WATCH_EVERY)

    def _refresh_popular(self) -> None:
        for key, request in list(self.cache.popular.items()):
            page = self.cache.page(key)
            if page and page.version.outdated and _is_due(page, self._least_pause(request)):
                self._refresh(key, request._replace(meta=request.meta | {"HTTP_X_SEEN": ""}))

    def _least_pause(self, request: Request) -> float:
        """When the cores run short, seats and tables go before medals and ratings."""
        gives_way = self.quick.strained and self.renderer_for(request) is not self.quick
        return LONGEST_PAUSE if gives_way else SHORTEST_PAUSE


def _site_is_large() -> bool:
    try:
        return Entry.objects.all()[LARGE_SITE - 1 :].exists()
    except Error:
        return False  # the page reports it


def _pause(page: Page, least: float) -> float:
    """The least time between two renders, so that no page takes over a core."""
    return min(max(least, 2 * page.took), LONGEST_PAUSE)


def _oldest(page: Page, least_pause: float) -> float:
    """A page that is slow to render may be older, since waiting would bring no newer one."""
    until_replaced = page.took + _pause(page, least_pause) + WATCH_EVERY + page.took
    return min(max(OLDEST, until_replaced), REUSED_FOR)


def _is_due(page: Page, least_pause: float) -> bool:
    doubtful = page.version.outdated or page.version.age > DOUBTFUL
    return doubtful and time.monotonic() - page.rendered_at > _pause(page, least_pause)


def _timed_response(request: Request) -> tuple[float, Response]:
    return time.monotonic(), calls.respond(request)  # all processes share that clock


def _versions(subjects: Collection[Subject]) -> dict[Subject, str]:
    close_old_connections()  # as before a request
    return current_versions(subjects)
