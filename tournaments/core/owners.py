"""Loading a row together with the rows that own it."""

from typing import TypeVar

from tournaments.models.base import Owned

Row = TypeVar("Row", bound=Owned)


def with_owners(model: type[Row], pk: int) -> Row | None:
    """The row and every row above it, up to its olympiad, in one query."""
    rows = model._default_manager.filter(pk=pk).order_by()
    return next(iter(rows.select_related("__".join(model.path)) if model.path else rows), None)
