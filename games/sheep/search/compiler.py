"""Compiles the search with numba, and leaves it as plain Python where numba is missing."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from operator import itemgetter
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, cast, get_args, get_type_hints

import numpy as np

from games.sheep.search.state import LAYOUT, Position, State

try:
    import numba
except ImportError:
    COMPILED = False
else:
    COMPILED = not numba.config.DISABLE_JIT

Function = TypeVar("Function", bound=Callable[..., Any])
PACKAGE = Path(__file__).parent


def _cache_folder() -> Path | None:
    """The first folder that can be written to, named after this version of the source.

    numba notices a change to a function's own file but not to the files that it calls into.
    """
    source = b"".join(path.read_bytes() for path in sorted(PACKAGE.glob("*.py")))
    name = f"search-{hashlib.sha256(source).hexdigest()[:16]}"
    user_cache = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.cache"
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    usual = [PACKAGE / "__pycache__", Path(user_cache, "flockmaster")]
    for parent in [Path(chosen), *usual] if chosen else usual:
        try:
            folder = (parent / name).expanduser()
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except (OSError, RuntimeError):
            continue
        return folder
    return None


CACHE = _cache_folder() if COMPILED else None


def _numba_type(hint: Any) -> Any:
    if hint is State:
        return numba.from_dtype(LAYOUT)
    if hint is Position:
        return numba.types.NamedUniTuple(numba.int64, len(Position._fields), Position)
    if members := get_args(hint):
        return numba.types.UniTuple(_numba_type(members[0]), len(members))
    types = {int: numba.int64, float: numba.float64, bool: numba.boolean, type(None): numba.void}
    return types[hint]


def compiled(function: Function) -> Function:
    """Compile a function for the types in its annotations, or load it from the cache.

    That happens on import, so it does not count against a search's time limit. A recursive
    call must not pass a constant: numba cannot link such a call when loading from the cache.
    Nor can it type `:=` in a condition.
    """
    if not COMPILED:
        return function
    *arguments, result = map(_numba_type, get_type_hints(function).values())
    jit = numba.njit(
        result(*arguments),
        cache=CACHE is not None,
        nogil=True,
        error_model="numpy",
        no_cfunc_wrapper=True,
        _nrt=False,
    )
    usual_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(CACHE)
    try:
        return cast(Function, jit(function))
    finally:
        numba.config.CACHE_DIR = usual_folder


class _Record(np.void):  # type: ignore[misc]
    """Fields as attributes, many times quicker than `np.record` gives them."""

    __setattr__ = np.void.__setitem__


# Not `__getattr__`: numba probes for other attributes, and expects AttributeError for them.
for _name in LAYOUT.names or ():
    setattr(_Record, _name, property(itemgetter(_name)))


def blank_state() -> State:
    """Return a zeroed state. The operating system allocates its pages only as they are used."""
    record = np.zeros(1, np.dtype((_Record, LAYOUT)))[0]
    if COMPILED:
        return cast(State, record)
    return cast(State, SimpleNamespace(**{name: record[name] for name in LAYOUT.names or ()}))
