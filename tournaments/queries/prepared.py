"""Queries whose SQL is composed once. Django takes ten times as long over that as SQLite takes
to run a small one, which tells where a request is made hundreds of times a second."""

from collections.abc import Callable, Sequence
from functools import cache, wraps
from itertools import count
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet

from tournaments.models.base import Owned

Row = TypeVar("Row", bound=Owned)
Shape = tuple[int | None, ...]  # the length of each argument that is a list
MOST_IDS = 4
STAND_INS = 2_000_000_000  # from here on


def prepared(query: Callable[..., QuerySet]) -> Callable[..., list[Any]]:
    """Run a query that takes only ids and lists of ids, and only to filter by them."""

    @cache
    def compose(shape: Shape) -> Callable[[Sequence[int]], list[Any]]:
        ids = count(STAND_INS)
        return _runner(
            query(*[next(ids) if n is None else [next(ids) for _ in range(n)] for n in shape])
        )

    @wraps(query)
    def run(*arguments: int | list[int]) -> list[Any]:
        shape = tuple(len(each) if isinstance(each, list) else None for each in arguments)
        ids = [pk for each in arguments for pk in (each if isinstance(each, list) else [each])]
        usual = all(type(pk) is int and 0 <= pk < STAND_INS for pk in ids)
        if usual and all(n is None or 0 < n <= MOST_IDS for n in shape):
            return compose(shape)(ids)
        return list(query(*arguments))

    return run


def _runner(model_rows: Any) -> Callable[[Sequence[int]], list[Any]]:
    """Django still runs the SQL and makes the rows, through a compiler that knows its answer."""
    composed = model_rows.query.get_compiler(DEFAULT_DB_ALIAS)
    sql, slots = composed.as_sql()

    def run(ids: Sequence[int]) -> list[Any]:
        values = [ids[v - STAND_INS] if type(v) is int and v >= STAND_INS else v for v in slots]
        compiler, rows = _twin(composed), _twin(model_rows)
        rows._query = _twin(model_rows.query)
        compiler.connection = connections[DEFAULT_DB_ALIAS]  # each thread has its own
        compiler.as_sql = lambda: (sql, values)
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
