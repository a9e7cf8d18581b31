"""A game's record, as a visitor may see it."""

from collections.abc import Sequence

from tournaments.core.permissions import Access
from tournaments.rules.entered_results import EnteredResult


def record_for(result: EnteredResult, names: Sequence[str], access: Access) -> str:
    """If only short names are public, use them, and remove comments and other tags."""
    if not access.short_names or not result.record:
        return result.record
    if access.event is None:
        raise ValueError("A record is shown with the access to its own event.")
    return access.event.engine.anonymous(result.record, movers(result, names))


def movers(result: EnteredResult, names: Sequence[str]) -> list[str]:
    """The names of the record's Player1, Player2, ..."""
    return [names[seat] for seat in result.record_seats]
