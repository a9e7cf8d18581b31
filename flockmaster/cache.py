"""The cache backend: Redis or a SQLite file, with any failure treated as a miss."""

import sqlite3
from functools import cache
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.redis import RedisCache

from flockmaster.breaker import QUICK_SOCKET, Breaker
from flockmaster.embedded.cache import SQLiteCache


@cache
def _breaker(location: str) -> Breaker:
    """Django makes a cache object for each thread, and they must share one breaker."""
    return Breaker("cache")


class ForgivingCache(BaseCache):
    """While its store is down, this behaves as an empty cache that keeps nothing."""

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.breaker = _breaker(location)
        self.store: BaseCache
        self.errors: tuple[type[Exception], ...]
        if "://" in location:
            from redis import RedisError  # slow to load, and a laptop never needs it

            options = {**QUICK_SOCKET, **params.get("OPTIONS", {})}
            # In a list, or Django would split the URL at a comma in its password.
            self.store = RedisCache([location], {**params, "OPTIONS": options})
            self.errors = (RedisError, OSError)
        else:
            self.store = SQLiteCache(location, params)
            self.errors = (sqlite3.Error,)

    def _try(self, method: str, *args: Any, otherwise: Any = None, **kwargs: Any) -> Any:
        if not self.breaker.is_open:
            try:
                return getattr(self.store, method)(*args, **kwargs)
            except self.errors as error:
                self.breaker.trip(error)
        return otherwise

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        return self._try("get", key, default, version, otherwise=default)

    def set(self, *args: Any, **kwargs: Any) -> None:
        self._try("set", *args, **kwargs)

    def add(self, *args: Any, **kwargs: Any) -> bool:
        return self._try("add", *args, otherwise=True, **kwargs)

    def touch(self, *args: Any, **kwargs: Any) -> bool:
        return self._try("touch", *args, otherwise=False, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> bool:
        return self._try("delete", *args, otherwise=False, **kwargs)

    def clear(self) -> None:
        self._try("clear")
