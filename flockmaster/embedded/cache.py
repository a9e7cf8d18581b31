"""A Django cache on a SQLite file, so that the site and its workers share it without Redis."""

import pickle
import sqlite3
import time
from functools import cached_property
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache

from flockmaster.embedded import store

SCHEMA = "CREATE TABLE IF NOT EXISTS item (key TEXT UNIQUE, expires REAL, value BLOB);"
BYTES_IN_USE = """SELECT (page_count - freelist_count) * page_size
FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
FORGET_OLDER_HALF = """DELETE FROM item WHERE rowid IN
(SELECT rowid FROM item ORDER BY rowid LIMIT (SELECT (count(*) + 1) / 2 FROM item))"""


class SQLiteCache(BaseCache):
    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.location = location
        self.max_bytes = params.get("OPTIONS", {}).get("MAX_BYTES", 128 * 1024 * 1024)

    @cached_property
    def file(self) -> sqlite3.Connection:
        return store.connect(self.location, SCHEMA)

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        row = self.file.execute(
            "SELECT value FROM item WHERE key = ? AND expires > ?",
            (self.make_and_validate_key(key, version), time.time()),
        ).fetchone()
        return pickle.loads(row[0]) if row else default

    def set(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        self._write("REPLACE", self.make_and_validate_key(key, version), value, timeout)

    def add(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        key = self.make_and_validate_key(key, version)
        self.file.execute("DELETE FROM item WHERE key = ? AND expires <= ?", (key, time.time()))
        return self._write("INSERT OR IGNORE", key, value, timeout)

    def touch(self, key: str, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        changed = self.file.execute(
            "UPDATE item SET expires = ? WHERE key = ? AND expires > ?",
            (self._expiry(timeout), self.make_and_validate_key(key, version), time.time()),
        )
        return bool(changed.rowcount)

    def delete(self, key: str, version: int | None = None) -> bool:
        key = self.make_and_validate_key(key, version)
        return bool(self.file.execute("DELETE FROM item WHERE key = ?", (key,)).rowcount)

    def clear(self) -> None:
        self.file.execute("DELETE FROM item")

    def _expiry(self, timeout: Any) -> float:
        return self.get_backend_timeout(timeout) or float("inf")

    def _write(self, verb: str, key: str, value: Any, timeout: Any) -> bool:
        if self.file.execute(BYTES_IN_USE).fetchone()[0] > self.max_bytes:
            self.file.execute(FORGET_OLDER_HALF)
        row = (key, self._expiry(timeout), pickle.dumps(value, pickle.HIGHEST_PROTOCOL))
        return bool(self.file.execute(f"{verb} INTO item VALUES (?, ?, ?)", row).rowcount)
