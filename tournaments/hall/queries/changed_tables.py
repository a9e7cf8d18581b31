"""What a phone is told when it opens the slip of a table that has been changed."""

from typing import NamedTuple

from tournaments.core.cache import version_of
from tournaments.hall.queries.seatings import Place, places_in
from tournaments.models import Round

MOST_LISTED = 40


class ChangedTable(NamedTuple):
    own: Place | None  # of the player who holds the phone, if that is known
    unseated: bool  # that player is no longer in the round
    others: list[Place]  # or else, everyone whose place has changed
    version: str


def changed_table(round_: Round, entry: int | None) -> ChangedTable:
    """In a private olympiad it names nobody, as a slip gives access only to its own match."""
    event = round_.stage.event
    olympiad = event.olympiad
    places = places_in(event, round_, olympiad.short_names)
    changed = [place for place in places if place.changed]
    own = next((place for place in changed if place.entry == entry), None)
    unseated = entry is not None and all(place.entry != entry for place in places)
    if own or unseated or not olympiad.public or len(changed) > MOST_LISTED:
        changed = []
    if own and not olympiad.public:
        own = own._replace(name="", opponents=("",) * len(own.opponents))
    return ChangedTable(own, unseated, changed, version_of(olympiad, own, unseated, changed))
