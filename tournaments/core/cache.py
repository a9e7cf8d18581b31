"""All caching: cached reads, and a few temporary values that processes share.

Nothing is ever invalidated. A key includes the version of each row that its value depends on, so
changing a row changes the key. A key also includes the language and the audience.
"""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import asdict, dataclass, is_dataclass
from datetime import date
from functools import partial, wraps
from hashlib import sha256
from typing import Any, Generic, Literal, NamedTuple, ParamSpec, TypeVar
from weakref import WeakSet, WeakValueDictionary

import cachetools
from django.core.cache import cache as shared_cache
from django.utils.translation import get_language

from tournaments.models import Event, Olympiad, Round
from tournaments.models.base import Owned

P = ParamSpec("P")
T = TypeVar("T")
DEFAULT_SECONDS = 600
_MISSING: Any = object()
_bypassing = ContextVar("bypassing", default=False)


# Keys


@dataclass(frozen=True)
class Audience:
    """The privacy limits that apply to the reader of a value."""

    short_names: bool
    top: int | None  # how many places of a ranking they may see; None for all


# For a value with nothing hidden. The code that shows it must apply the reader's limits.
UNFILTERED = Audience(short_names=False, top=None)


@dataclass(frozen=True)
class RoundOnly:
    """Wrap a round in this for a key that results in other rounds should not change."""

    round: Round


class Key(NamedTuple):
    subject: str  # the name, ids, plain values, language and audience
    version: str

    def __str__(self) -> str:
        return f"{self.subject}:{self.version}"


def cache_key(name: str, audience: Audience, *depends_on: object, worded: bool = True) -> Key:
    """Return the key for a value that depends on these rows and plain values, which may be nested.

    A row adds its model, its id and the version of its event (or olympiad, if it has no event).
    Unless it is `worded`, which is to say that it holds translated text, all languages share it.
    Raises TypeError for an unsaved row, or for an object that is not a row or a plain value.
    """
    if not isinstance(audience, Audience):
        raise TypeError(f"The cache key of {name} needs an Audience")
    subject, version = _digests([worded and get_language(), audience, depends_on])
    return Key(f"{name}:{subject}", version)


def version_of(*depends_on: object) -> str:
    """Return a hash that changes whenever one of these rows or plain values changes."""
    return _digest("".join(_digests(depends_on)))


def _digests(values: object) -> tuple[str, str]:
    versions: list[str] = []

    def encode(value: Any) -> object:
        if isinstance(value, RoundOnly):
            versions.extend([value.round.token, value.round.stage.event.rounds_token])
            return ["RoundOnly", value.round.pk]
        if isinstance(value, Owned) and value.pk is not None:
            versions.append(_row_version(value))
            return [value._meta.label, value.pk]
        if is_dataclass(value) and not isinstance(value, type):
            return [type(value).__name__, asdict(value)]
        if isinstance(value, date):
            return value.isoformat()
        raise TypeError(f"A cache key holds saved rows and plain values, not this {type(value)}")

    return _digest(json.dumps(values, default=encode)), _digest(" ".join(versions))


def _row_version(row: Owned) -> str:
    while not isinstance(row, Event | Olympiad):
        row = getattr(row, row.path[0])
    return row.token


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:32]


# The cache that all processes share


def cached(
    audience: Audience | Literal["argument"],
    seconds: int = DEFAULT_SECONDS,
    in_memory: int = 0,
    worded: bool = True,
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Cache a function under a key made of all its arguments.

    Give a fixed audience, or "argument" for a function that takes one as its first argument.
    `in_memory` also keeps that many values in each process, so callers must not change them.
    """

    def decorate(compute: Callable[P, T]) -> Callable[P, T]:
        name = f"{compute.__module__}.{compute.__qualname__}"
        if "<locals>" in name:
            raise TypeError(f"{name} is nested, so it could depend on more than its arguments")

        own = LRUCache[T](in_memory) if in_memory else None

        @wraps(compute)
        def read(*args: P.args, **kwargs: P.kwargs) -> T:
            reader: Any = args[0] if audience == "argument" else audience
            key = cache_key(name, reader, args, kwargs, worded=worded)
            shared = partial(get_or_compute, key, partial(compute, *args, **kwargs), seconds)
            return own.get_or_compute(key, shared) if own else shared()

        return read

    return decorate


def get_or_compute(key: Key, compute: Callable[[], T], seconds: int = DEFAULT_SECONDS) -> T:
    """Like `cached`, for a value that depends on more than a function's arguments."""
    if _bypassing.get():
        return compute()
    value = shared_cache.get(str(key), _MISSING)
    if value is _MISSING:
        with computing(key):
            value = shared_cache.get(str(key), _MISSING)
            if value is _MISSING:
                shared_cache.set(str(key), value := compute(), seconds)
    return value


_locks: "WeakValueDictionary[object, threading.RLock]" = WeakValueDictionary()
_locks_guard = threading.Lock()


@contextmanager
def computing(key: Key | str) -> Iterator[None]:
    """Lock the key in this process, so that simultaneous readers compute its value only once."""
    with _locks_guard:
        lock = _locks.setdefault(key, threading.RLock())
    with lock:
        yield


# Caches inside one process


class LRUCache(Generic[T]):
    """For values too slow to unpickle on each request. Keeps one version of each key."""

    def __init__(self, size: int) -> None:
        self._entries = cachetools.LRUCache[str, tuple[str, T]](size)
        self._lock = threading.Lock()
        _lru_caches.add(self)

    def get(self, key: Key, any_version: bool = False) -> T | None:
        """With `any_version`, the value may be outdated, and the caller must check its age."""
        with self._lock:
            entry = None if _bypassing.get() else self._entries.get(key.subject)
        return entry[1] if entry and (any_version or entry[0] == key.version) else None

    def set(self, key: Key, value: T) -> T:
        if not _bypassing.get():
            with self._lock:
                self._entries[key.subject] = key.version, value
        return value

    def get_or_compute(self, key: Key, compute: Callable[[], T]) -> T:
        if (value := self.get(key)) is None:
            with computing(key):
                if (value := self.get(key)) is None:
                    return self.set(key, compute())
        return value

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()


_lru_caches: WeakSet[LRUCache] = WeakSet()


def publish(key: Key, value: object) -> None:
    """Share a worker's value with the other processes, replacing any earlier version."""
    shared_cache.set(key.subject, value, DEFAULT_SECONDS)


def published(key: Key) -> Any:
    """Return the last value published for the key. It may be outdated, so check its age."""
    return None if _bypassing.get() else shared_cache.get(key.subject)


@contextmanager
def bypassed() -> Iterator[None]:
    """Turn caching off in this thread. For tests and benchmarks."""
    before = _bypassing.set(True)
    try:
        yield
    finally:
        _bypassing.reset(before)


def clear_all() -> None:
    """Empty the shared cache, with its temporary values, and this process's LRU caches."""
    shared_cache.clear()
    for lru_cache in _lru_caches:
        lru_cache.clear()


# Temporary values


class TemporaryValues:
    """Short-lived state that processes share through the cache. A value may be evicted early."""

    def __init__(self, name: str, seconds: float | None) -> None:
        self.name, self.seconds = name, seconds

    def get(self, which: int | str = "", default: Any = None) -> Any:
        return shared_cache.get(f"{self.name}:{which}", default)

    def set(self, which: int | str = "", value: object = True) -> None:
        shared_cache.set(f"{self.name}:{which}", value, self.seconds)

    def claim(self, which: int | str = "") -> bool:
        """Set the value if it is not set, and return whether this call set it."""
        return shared_cache.add(f"{self.name}:{which}", True, self.seconds)

    def delete(self, which: int | str = "") -> None:
        shared_cache.delete(f"{self.name}:{which}")


HEARTBEAT_SECONDS = 2
worker_heartbeats = TemporaryValues("worker", 3 * HEARTBEAT_SECONDS)  # by queue
