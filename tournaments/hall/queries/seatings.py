"""A round's seating by name, for the projector, the wall and "Where do I sit?"."""

from collections import defaultdict
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.core.cache import Audience, cached
from tournaments.core.entrants import entrants_of
from tournaments.models import Event, Round, Seat
from tournaments.rules.names import fold


class Place(NamedTuple):
    """Where one entrant is in a round."""

    entry: int
    name: str
    match: int | None
    table: int | None
    seat: int  # from 1
    opponents: tuple[str, ...]
    bye: str
    absent: bool
    walkover: bool  # all their opponents are absent
    changed: bool  # their table, opponents or bye, since the round was published
    resting: str  # what the format says of someone who sits out

    @property
    def note(self) -> str:
        """Why they have no table, or an empty string."""
        if self.bye:
            return _(self.resting) if self.bye == "rest" else _("Bye")
        if self.absent or self.walkover:
            return _("Absent") if self.absent else _("No opponent")
        if self.table:
            return ""
        return _("No table yet") if self.opponents else _("Any seat")


def places_in(event: Event, round_: Round, short: bool) -> list[Place]:
    return _places(Audience(short, top=None), event, round_.pk, round_.stage.format_rules.resting)


@cached("argument", worded=False)
def _places(audience: Audience, event: Event, round_id: int, resting: str) -> list[Place]:
    seats = Seat.objects.filter(round=round_id).values_list(
        "entry_id", "match_id", "match__table", "position", "bye", "changed", "absent"
    )
    entrants = entrants_of(event, short=audience.short_names)
    with_absentees = {match for _entry, match, *_rest, absent in seats if absent}
    present = defaultdict(list)
    for entry, match, _table, _position, _bye, _changed, absent in seats:
        if match and not absent:
            present[match].append(entry)
    places = []
    for entry, match, table, position, bye, changed, absent in seats:
        opponents = tuple(entrants[other].name for other in present[match] if other != entry)
        name, won = entrants[entry].name, match in with_absentees and not opponents
        place = Place(
            entry, name, match, table, position + 1, opponents, bye, absent, won, changed, resting
        )
        places.append(place)
    return sorted(places, key=lambda place: (fold(place.name), place.entry))
