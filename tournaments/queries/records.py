"""A game's record, as a visitor may see it."""

from collections.abc import Sequence

from games.record import rename_players
from tournaments.queries.rights import Access
from tournaments.rules.slips import Slip


def record_for(result: Slip, names: Sequence[str], access: Access) -> str:
    """Where only short names are public, they stand in for those that the record gives."""
    if not access.short_names:
        return result.record
    return rename_players(result.record, dict(enumerate(names[s] for s in result.record_seats)))
