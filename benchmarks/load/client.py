"""A minimal HTTP client, so that thousands of phones leave most of the CPU to the site."""

import asyncio
import json
import math
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

POLL_TIMEOUT, TIMEOUT = 8, 60  # seconds; the first is that of the pages' scripts


class Response(NamedTuple):
    status: int  # 0 if none came
    headers: dict[str, str]
    body: bytes


class Connection:
    """One connection to this machine, kept open."""

    def __init__(self, port: int, headers: Mapping[str, str] | None = None) -> None:
        self.port = port
        self.headers = {"Host": f"127.0.0.1:{port}", "Accept-Encoding": "gzip", **(headers or {})}
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def request(
        self, method: str, path: str, headers: Mapping[str, str] | None = None, body: bytes = b""
    ) -> Response:
        fields = {**self.headers, **(headers or {}), "Content-Length": len(body)}
        lines = [f"{method} {path} HTTP/1.1", *(f"{key}: {v}" for key, v in fields.items())]
        request = "\r\n".join([*lines, "\r\n"]).encode() + body
        try:
            async with asyncio.timeout(POLL_TIMEOUT if "X-Seen" in fields else TIMEOUT):
                if self.streams:  # as a browser does, try again if the site closed an idle one
                    with suppress(ConnectionError, EOFError):
                        return await self._exchange(request)
                    self.close()
                return await self._exchange(request)
        except (OSError, EOFError):
            self.close()
            return Response(0, {}, b"")

    async def put(self, path: str, value: Any) -> Response:
        headers = {"Content-Type": "application/json"}
        return await self.request("PUT", path, headers, json.dumps(value).encode())

    async def _exchange(self, request: bytes) -> Response:
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        writer.write(request)
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {key.lower(): v for key, _, v in (line.partition(": ") for line in lines)}
        status = int(first.split()[1])
        if headers.get("transfer-encoding") == "chunked":
            return Response(status, headers, await _chunks(reader))
        length = 0 if status in (204, 304) else int(headers["content-length"])
        return Response(status, headers, await reader.readexactly(length))

    def close(self) -> None:
        if self.streams:
            self.streams[1].close()
        self.streams = None


async def _chunks(reader: asyncio.StreamReader) -> bytes:
    body = b""
    while size := int(await reader.readuntil(b"\r\n"), 16):
        body += (await reader.readexactly(size + 2))[:-2]
    await reader.readexactly(2)
    return body


async def sleep_until(moment: float) -> None:
    await asyncio.sleep(moment - time.perf_counter())


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1] if values else math.inf


def summary(seconds: Sequence[float]) -> str:
    p50, p95, most = (1000 * percentile(seconds, share) for share in (0.5, 0.95, 1))
    return f"p50 {p50:.0f} ms, p95 {p95:.0f} ms, slowest {most:.0f} ms, of {len(seconds):,}"
