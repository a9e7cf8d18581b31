from typing import TypeVar

from tournaments.models.base import Owned

Row = TypeVar("Row", bound=Owned)


def with_owners(model: type[Row], pk: int) -> Row | None:
    """Load a row and its parents, up to the olympiad, in one query. None if it does not exist."""
    rows = model._default_manager.filter(pk=pk).order_by()
    return next(iter(rows.select_related("__".join(model.path)) if model.path else rows), None)
