"""The site's cache: Redis or a file, where any failure is a miss."""

import sqlite3
from functools import cache
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache
from django.core.cache.backends.redis import RedisCache

from flockmaster.breaker import QUICK_SOCKET, Breaker
from flockmaster.embedded.cache import SQLiteCache


@cache
def _breaker(location: str) -> Breaker:
    """Django makes a cache object for each thread; they learn of a failure together."""
    return Breaker("cache")


class ForgivingCache(BaseCache):
    """While its store is away, this behaves as an empty cache that keeps nothing."""

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.breaker = _breaker(location)
        self.store: BaseCache
        self.errors: tuple[type[Exception], ...]
        if "://" in location:
            from redis import RedisError

            self.store = RedisCache(location, {**params, "OPTIONS": QUICK_SOCKET})
            self.errors = (RedisError, OSError)
        else:
            self.store = SQLiteCache(location, params)
            self.errors = (sqlite3.Error,)

    def _try(self, method: str, *args: Any, otherwise: Any = None) -> Any:
        if not self.breaker.resting:
            try:
                return getattr(self.store, method)(*args)
            except self.errors as error:
                self.breaker.trip(error)
        return otherwise

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        return self._try("get", key, default, version, otherwise=default)

    def set(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        self._try("set", key, value, timeout, version)

    def add(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        return self._try("add", key, value, timeout, version, otherwise=True)

    def touch(self, key: str, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        return self._try("touch", key, timeout, version, otherwise=False)

    def delete(self, key: str, version: int | None = None) -> bool:
        return self._try("delete", key, version, otherwise=False)

    def clear(self) -> None:
        self._try("clear")
