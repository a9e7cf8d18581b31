"""Finding the match that a line of results is about."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.files.imports.table import Line
from tournaments.files.imports.values import whole_number
from tournaments.models import Event, Seat


class Place(NamedTuple):
    """A match, or a bye if `match` is None."""

    stage: int
    round: int
    table: int | None
    match: int | None
    entries: list[int]  # in seat order


class Seated:
    """Everyone's seats in the event's published rounds."""

    def __init__(self, event: Event) -> None:
        self.by_entry: defaultdict[int, list[Place]] = defaultdict(list)
        self.by_table: defaultdict[int | None, list[Place]] = defaultdict(list)
        matches: dict[int, Place] = {}
        seats = Seat.objects.filter(round__stage__event=event, round__published=True)
        for entry, match, stage, round_, table in seats.order_by("position").values_list(
            "entry", "match", "round__stage__number", "round__number", "match__table"
        ):
            place = matches.get(match) or Place(stage, round_, table, match, [])
            if match and match not in matches:
                matches[match] = place
                self.by_table[table].append(place)
            place.entries.append(entry)
            self.by_entry[entry].append(place)

    def find(self, line: Line, entries: Mapping[int, int], bye: bool) -> Place:
        """Returns the only match or bye that fits the line's players, round and table."""
        named = set(entries.values())
        stage, round_, table = (whole_number(line.get(key)) for key in ("stage", "round", "table"))
        if not named and table is None:
            raise Refused(_("It names neither the players nor the table."))
        if len(named) < len(entries):
            raise Refused(_("It names a player twice."))
        fits = [
            place
            for place in (self.by_entry[min(named)] if named else self.by_table[table])
            if stage in (None, place.stage)
            and round_ in (None, place.round)
            and named <= set(place.entries)
            and bye == (place.match is None)
        ]
        if not fits:
            raise Refused(_missing(round_, table, bool(named), bye))
        if bye:
            return fits[0]
        at_table = [place for place in fits if table is None or place.table in (None, table)]
        if not at_table:
            message = _("These players sit at table %(seated)d, not at table %(table)d.")
            raise Refused(message % {"seated": fits[0].table, "table": table})
        if len(at_table) > 1:
            raise Refused(_("It fits more than one match. Give its round, stage or players too."))
        return at_table[0]


def _missing(round_: int | None, table: int | None, named: bool, bye: bool) -> str:
    when = _("any published round")
    if round_ is not None:
        when = _("a published round %(round)d") % {"round": round_}
    if bye:
        return _("This player has no bye in %(when)s.") % {"when": when}
    if named:
        return _("These players do not sit together in %(when)s.") % {"when": when}
    return _("There is no table %(table)d in %(when)s.") % {"table": table, "when": when}
