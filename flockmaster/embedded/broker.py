"""A Kombu transport on a SQLite file, so that a real Celery worker needs no Redis.

A message is deleted as it is taken. One lost with a killed worker is sent again by the sweep.
"""

import sqlite3
from functools import cached_property
from queue import Empty
from typing import Any

from kombu.transport import virtual
from kombu.utils import json

from flockmaster.embedded import store

SCHEMA = """
CREATE TABLE IF NOT EXISTS message (id INTEGER PRIMARY KEY AUTOINCREMENT, queue TEXT, body TEXT);
CREATE INDEX IF NOT EXISTS message_queue ON message (queue, id);
"""


class Channel(virtual.Channel):
    @cached_property
    def file(self) -> sqlite3.Connection:
        return store.connect(self.connection.client.transport_options["path"], SCHEMA)

    def _put(self, queue: str, message: dict[str, Any], **kwargs: Any) -> None:
        self.file.execute("INSERT INTO message VALUES (NULL, ?, ?)", (queue, json.dumps(message)))

    def _get(self, queue: str, timeout: float | None = None) -> dict[str, Any]:
        oldest = "SELECT id, body FROM message WHERE queue = ? ORDER BY id LIMIT 1"
        while row := self.file.execute(oldest, (queue,)).fetchone():
            # If several workers read it, only the one whose DELETE succeeds takes it.
            if self.file.execute("DELETE FROM message WHERE id = ?", row[:1]).rowcount:
                return json.loads(row[1])
        raise Empty

    def _size(self, queue: str) -> int:
        count = "SELECT count(*) FROM message WHERE queue = ?"
        return self.file.execute(count, (queue,)).fetchone()[0]

    def _purge(self, queue: str) -> int:
        return self.file.execute("DELETE FROM message WHERE queue = ?", (queue,)).rowcount

    def close(self) -> None:
        super().close()
        if file := self.__dict__.pop("file", None):
            file.close()


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "embedded"
    polling_interval = 0.05
    connection_errors = (sqlite3.Error,)

    def drain_events(self, connection: Any, timeout: float | None = None, **kwargs: Any) -> None:
        # A worker notices a request to stop only between these calls, so keep them short.
        super().drain_events(connection, timeout and min(timeout, 0.25))
