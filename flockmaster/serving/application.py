"""The ASGI application: it reads each request whole, then passes it to the threads for its kind.

Waiting for a phone costs no thread, so one that loses the Wi-Fi half way through a form holds
nobody up. Results, officials and visitors each have threads that the others cannot use.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import connection, connections
from django.utils.http import http_date

from flockmaster.serving import calls
from flockmaster.serving.calls import Request, Response
from flockmaster.serving.visitors import Visitors

Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]

RESULT = re.compile(r"/matches/\d+/games/\d+/(enter/|row/)?$")
THREADS = 4  # more would compete for the GIL; each has a database connection
SILENCE_SECONDS = 60  # after which a half-sent request is dropped
DISCARD_SECONDS = 5
INCOMPLETE = Response(
    400,
    [("Content-Type", "text/plain"), ("Connection", "close")],
    b"Only part of the request arrived, so nothing was changed.",
)


class Application:
    def __init__(self) -> None:
        # SQLite takes one writer at a time, and makes the others sleep.
        self.results = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else THREADS)
        self.officials = ThreadPoolExecutor(THREADS)
        self.visitors_forms = ThreadPoolExecutor(2)
        self.visitors = Visitors()

    async def __call__(self, scope: Mapping[str, Any], receive: Receive, send: Send) -> None:
        request = calls.request_from(scope)
        if request.length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return await self._refuse(request, receive, send)
        if request.length:
            request = request._replace(body=await _body(receive))
            if len(request.body) < request.length:
                return await _send(INCOMPLETE, send)
        if (pool := self.pool_for(request)) is None:
            return await _send(await self.visitors.respond(request), send)
        response, stream = await asyncio.wrap_future(pool.submit(calls.start, request))
        await _send(response, send, more=bool(stream))
        return await _stream(stream, send) if stream else None

    def pool_for(self, request: Request) -> ThreadPoolExecutor | None:
        """The threads for a request, or None if it is a visitor's read."""
        if request.reads and request.path.startswith(settings.STATIC_URL):
            return None
        has_token = request.meta.get("HTTP_AUTHORIZATION", "").lower().startswith("token")
        official = has_token or request.has_cookie(settings.SESSION_COOKIE_NAME)
        if request.reads:
            return self.officials if official or request.path == "/healthz" else None
        if not official:
            return self.visitors_forms
        return self.results if RESULT.search(request.path) else self.officials

    async def _refuse(self, request: Request, receive: Receive, send: Send) -> None:
        """Send the site's refusal of a body that is too large, without waiting for that body."""
        refusal = await asyncio.wrap_future(self.visitors_forms.submit(calls.respond, request))
        await _send(refusal, send, more=True)
        # Many clients read no response until they have sent everything, and would see a reset.
        with suppress(TimeoutError):
            async with asyncio.timeout(DISCARD_SECONDS):
                while (await receive()).get("more_body"):
                    pass
        await send({"type": "http.response.body", "body": b""})


async def _body(receive: Receive) -> bytes:
    """Return as much of the body as arrives."""
    parts, more = [], True
    with suppress(TimeoutError):
        while more:
            message = await asyncio.wait_for(receive(), SILENCE_SECONDS)
            parts.append(message.get("body", b""))
            more = message.get("more_body", False)
    return b"".join(parts)


async def _send(response: Response, send: Send, more: bool = False) -> None:
    # The rounds' clocks go by Date, and granian's own stands still after the clock is put back.
    named = [*response.headers, ("Date", http_date())]
    headers = [(name.encode("latin-1"), text.strip().encode("latin-1")) for name, text in named]
    await send({"type": "http.response.start", "status": response.status, "headers": headers})
    await send({"type": "http.response.body", "body": response.body, "more_body": more})


async def _stream(stream: Any, send: Send) -> None:
    """Send a streamed body from a thread of its own, since it may hold a database transaction."""
    thread, chunks = ThreadPoolExecutor(1), iter(stream)
    try:
        while (chunk := await asyncio.wrap_future(thread.submit(next, chunks, None))) is not None:
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
        await send({"type": "http.response.body", "body": b""})
    finally:
        thread.submit(stream.close)
        thread.submit(connections.close_all)
        thread.shutdown(wait=False)
