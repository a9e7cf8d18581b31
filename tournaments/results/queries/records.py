"""A game's record, as a visitor may see it."""

from collections.abc import Sequence

from tournaments.core.permissions import Access
from tournaments.rules.entered_results import EnteredResult


def record_for(result: EnteredResult, names: Sequence[str], access: Access) -> str:
    """Where only short names are public, they stand in, and comments and other tags are cut."""
    if not access.short_names or not result.record:
        return result.record
    if access.event is None:
        raise ValueError("A record is shown with the access to its own event.")
    return access.event.engine.anonymous(result.record, movers(result, names))


def movers(result: EnteredResult, names: Sequence[str]) -> list[str]:
    """The names of the record's Player1, Player2, ..."""
    return [names[seat] for seat in result.record_seats]
