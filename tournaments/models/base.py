import secrets
from typing import TYPE_CHECKING, Any, ClassVar

from django.db import models

if TYPE_CHECKING:
    from tournaments.models.events import Event
    from tournaments.models.olympiads import Olympiad


def new_token() -> str:
    return secrets.token_urlsafe(16)


def new_seed() -> int:
    return secrets.randbelow(2**31)


class Owned(models.Model):
    """A row that belongs to one olympiad, which decides who may see and change it."""

    # The relations that lead from this row to its olympiad.
    path: ClassVar[tuple[str, ...]]

    class Meta:
        abstract = True

    def chain(self) -> list[Any]:
        """Return this row and its parents, ending with the olympiad."""
        rows = [self]
        for step in self.path:
            rows.append(getattr(rows[-1], step))
        return rows

    def owners(self) -> "tuple[Olympiad, Event | None]":
        rows = self.chain()
        return rows[-1], next((row for row in rows if row._meta.model_name == "event"), None)
