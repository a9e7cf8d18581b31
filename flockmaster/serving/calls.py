"""Requests and responses as plain values, and calling Django with them."""

import sys
from collections.abc import Iterable, Mapping
from io import BytesIO
from typing import Any, NamedTuple
from urllib.parse import unquote_to_bytes

from django.http import HttpResponseBase, parse_cookie

from flockmaster.wsgi import application

Headers = list[tuple[str, str]]


class Request(NamedTuple):
    meta: dict[str, str]  # as in Django's `request.META`
    body: bytes = b""

    @property
    def path(self) -> str:
        return self.meta["PATH_INFO"]

    @property
    def reads(self) -> bool:
        return self.meta["REQUEST_METHOD"] in ("GET", "HEAD")

    @property
    def length(self) -> int:
        stated = self.meta.get("CONTENT_LENGTH", "")
        return int(stated) if stated.isdecimal() else 0

    @property
    def seen(self) -> str | None:
        """The version that a live page shows, if this is its poll."""
        return self.meta.get("HTTP_X_SEEN")

    def has_cookie(self, name: str) -> bool:
        return name in parse_cookie(self.meta.get("HTTP_COOKIE", ""))


class Response(NamedTuple):
    status: int
    headers: Headers
    body: bytes = b""

    def header(self, name: str) -> str:
        return ", ".join(value for key, value in self.headers if key.lower() == name.lower())


def request_from(scope: Mapping[str, Any]) -> Request:
    """Translate an ASGI scope. The body has yet to be read."""
    meta = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
    }
    for name, raw in scope["headers"]:
        if b"_" in name:  # X_Forwarded_For must not pass for the proxy's X-Forwarded-For
            continue
        key, value = name.decode("latin-1").upper().replace("-", "_"), raw.decode("latin-1")
        key = key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"
        separator = "; " if key == "HTTP_COOKIE" else ","
        meta[key] = meta[key] + separator + value if key in meta else value
    return Request(meta)


def start(request: Request) -> tuple[Response, HttpResponseBase | None]:
    """Call Django. A streamed body is returned apart, for the caller to read and close."""
    head: list[Response] = []

    def start_response(status: str, headers: Headers, exc_info: Any = None) -> Any:
        head.append(Response(int(status[:3]), headers))

    environ = {**request.meta, "wsgi.input": BytesIO(request.body), "wsgi.errors": sys.stderr}
    answer = application(environ, start_response)
    if answer.streaming:
        return head[0], answer
    return head[0]._replace(body=_read(answer)), None


def respond(request: Request) -> Response:
    """Call Django, and read the whole body."""
    response, stream = start(request)
    return response._replace(body=_read(stream)) if stream else response


def _read(answer: Any) -> bytes:
    chunks: Iterable[bytes] = answer
    try:
        return b"".join(chunks)
    finally:
        answer.close()
