"""Buffers each request until all of it has arrived, then passes it to a small thread pool.

On bad Wi-Fi a phone can disconnect half way through sending a form. Without this, it would block
one of Django's threads, and the partial form could be processed as if it were complete.
"""

import re
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

RESULT = re.compile(r"/matches/\d+/games/\d+/(enter/)?$")


class RequestBuffer:
    def __init__(
        self, application: WSGIApplication, threads: int, largest_body: int, writers: int = 1
    ) -> None:
        self.application = application
        self.pool = ThreadPoolExecutor(threads)
        # Results have their own writer pool, so that many readers cannot delay saving them.
        self.writers = ThreadPoolExecutor(writers)
        self.largest_body = largest_body  # the application refuses a larger one unread

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        length = int(environ.get("CONTENT_LENGTH") or 0)
        if 0 < length <= self.largest_body:
            body = environ["wsgi.input"].read()
            if len(body) < length:
                start_response("400 Bad Request", [("Content-Type", "text/plain")])
                return [b"Only part of the request arrived, so nothing was changed."]
            environ["wsgi.input"] = BytesIO(body)
        saves = environ["REQUEST_METHOD"] in ("POST", "PUT") and RESULT.search(environ["PATH_INFO"])
        pool = self.writers if saves else self.pool
        return pool.submit(self.application, environ, start_response).result()
