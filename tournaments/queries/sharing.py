"""Working something out once, however many readers ask for it at the same moment."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from django.core.cache import cache

T = TypeVar("T")

_turns: "WeakValueDictionary[Hashable, threading.RLock]" = WeakValueDictionary()
_handing_out = threading.Lock()


@contextmanager
def in_turn(key: Hashable) -> Iterator[None]:
    """Within this process, one thread at a time for each key."""
    with _handing_out:
        turn = _turns.setdefault(key, threading.RLock())
    with turn:
        yield


def shared(key: str, work_out: Callable[[], T], seconds: int) -> T:
    """From the site's cache. Whoever finds a thread working it out waits for that answer."""
    value = cache.get(key)
    if value is None:
        with in_turn(key):
            value = cache.get(key)
            if value is None:
                cache.set(key, value := work_out(), seconds)
    return value


class Shelf(Generic[T]):
    """The values last used, in this process's own memory: for those too slow to unpickle."""

    def __init__(self, room: int) -> None:
        self.room = room
        self._values: OrderedDict[Hashable, T] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            if key in self._values:
                self._values.move_to_end(key)
            return self._values.get(key)

    def put(self, key: Hashable, value: T) -> T:
        with self._lock:
            self._values[key] = value
            self._values.move_to_end(key)
            if len(self._values) > self.room:
                self._values.popitem(last=False)
        return value

    def clear(self) -> None:
        with self._lock:
            self._values.clear()
