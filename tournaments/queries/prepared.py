"""Queries whose SQL is composed once. Django takes ten times as long over that as SQLite takes
to run a small one, which tells where a request is made hundreds of times a second.

This leans on the insides of Django's compiler, so look here first when moving beyond 5.2.
"""

from collections.abc import Callable, Sequence
from functools import cache, wraps
from itertools import count
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet

from tournaments.models.base import Owned

Row = TypeVar("Row", bound=Owned)
Key = int | str
Shape = tuple[Any, ...]  # each argument's type or, for a list, its length
MOST_IDS = 4
STAND_INS = 2_000_000_000  # from here on


def prepared(query: Callable[..., QuerySet]) -> Callable[..., list[Any]]:
    """Run a query that takes only ids, keys and lists of ids, and only to filter by them."""

    @cache
    def compose(shape: Shape) -> Callable[[Sequence[Key]], list[Any]]:
        ids = count(STAND_INS)
        stand_ins = [
            [next(ids) for _ in range(kind)] if isinstance(kind, int) else kind(next(ids))
            for kind in shape
        ]
        return _runner(query(*stand_ins), _flat(stand_ins))

    @wraps(query)
    def run(*arguments: Key | list[int]) -> list[Any]:
        keys = _flat(arguments)
        shape: Shape = tuple(len(a) if isinstance(a, list) else type(a) for a in arguments)
        usual = all(type(key) is str or (type(key) is int and 0 <= key < STAND_INS) for key in keys)
        if usual and all(0 < kind <= MOST_IDS for kind in shape if isinstance(kind, int)):
            return compose(shape)(keys)
        return list(query(*arguments))

    return run


def _flat(arguments: Sequence[Any]) -> list[Key]:
    return [key for each in arguments for key in (each if isinstance(each, list) else [each])]


def _runner(model_rows: Any, stand_ins: list[Key]) -> Callable[[Sequence[Key]], list[Any]]:
    """Django still runs the SQL and makes the rows, through a compiler that knows its answer."""
    composed = model_rows.query.get_compiler(DEFAULT_DB_ALIAS)
    sql, slots = composed.as_sql()
    # Django drops a condition whose value cannot fit its column, such as a small integer.
    assert set(stand_ins) <= set(slots), "a prepared query may filter by ids and keys alone"
    converters = composed.get_converters([column[0] for column in composed.select])

    def run(keys: Sequence[Key]) -> list[Any]:
        real = dict(zip(stand_ins, keys, strict=True))
        values = [real.get(slot, slot) for slot in slots]
        compiler, rows = _twin(composed), _twin(model_rows)
        rows._query = _twin(model_rows.query)
        compiler.connection = connections[DEFAULT_DB_ALIAS]  # each thread has its own
        compiler.as_sql = lambda: (sql, values)
        compiler.get_converters = lambda columns: converters
        rows.query.get_compiler = lambda *args, **options: compiler
        return list(rows)

    return run


def _twin(original: Any) -> Any:
    twin = object.__new__(type(original))  # `copy` would run a QuerySet
    twin.__dict__.update(original.__dict__)
    return twin


@cache
def _by_id(model: type[Owned]) -> Callable[[int], list[Any]]:
    rows = model._default_manager.order_by()
    rows = rows.select_related("__".join(model.path)) if model.path else rows
    return prepared(lambda pk: rows.filter(pk=pk))


def with_owners(model: type[Row], pk: int) -> Row | None:
    """A row, with each that holds it up to the olympiad."""
    return next(iter(_by_id(model)(pk)), None)
