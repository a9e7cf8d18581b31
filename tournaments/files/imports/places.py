"""Reading the places and the points of a final ranking."""

import re
from bisect import bisect_left
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.files.imports.columns import POINTS, RANK
from tournaments.files.imports.entrants import Entrant
from tournaments.files.imports.plan import Fault, Plan
from tournaments.files.imports.statuses import status_named
from tournaments.files.imports.values import Numbers, in_digits, is_blank, quoted
from tournaments.models.entries import MAX_POINTS, POINTS_STEP, UNPLACED

PLACE = re.compile(
    r"(?i)[=t#第]?[- ]?([0-9]{1,6})(?:[.,]0*|st|nd|rd|th|er?|\.?[oa°]|名)? ?(?:[=t]|- ?[0-9]+\.?)?"
)
OUT_OF = re.compile(r"(?i)(/ ?([3-9]|[1-9][0-9])|pts?\.?)$")  # as in 4/5, but 1/2 may be a half
AS_ABOVE = {"=", '"', "ditto", "tie", "tied"}


class Finish(NamedTuple):
    place: int  # or `UNPLACED`
    points: Decimal | None


def finishes_of(entrants: list[Entrant], plan: Plan) -> dict[int, Finish]:
    """Returns them by line number. A line that is refused has none."""
    points = _points(entrants, plan)
    read = _stated_places if RANK.key in plan.table.keys else _places_by_order
    places = read(entrants, points, plan)
    return {line: Finish(place, points.get(line)) for line, place in places.items()}


def _points(entrants: list[Entrant], plan: Plan) -> dict[int, Decimal]:
    """A column that does not hold numbers, such as "3-1" or a time, is left out as a whole."""
    cells = {one.line.number: one.line.get(POINTS.key) for one in entrants}
    cells = {
        line: OUT_OF.sub("", text) if OUT_OF.search(text[-12:]) else text
        for line, text in cells.items()
        if text and not status_named(text, whole=True)
    }
    choices, found = plan.table.choices, dict[int, Decimal]()
    numbers = Numbers(cells.values(), choices.decimal, choices.separator)
    for line, text in cells.items():
        try:
            points = numbers.read(text)
            if points is not None and abs(points) >= MAX_POINTS:
                raise quoted(_("%(value)s is too large."), text)
        except Refused as refusal:
            message = _("The points are left out, because of line %(line)d: %(cause)s")
            plan.warnings.append(message % {"line": line, "cause": refusal.message})
            return {}
        found |= {} if points is None else {line: points.quantize(POINTS_STEP)}
    return found


def _places_by_order(
    entrants: list[Entrant], points: dict[int, Decimal], plan: Plan
) -> dict[int, int]:
    """A file without places is in ranking order, and those with the same points share a place."""
    table = plan.table
    lines = [one.line.number for one in entrants if not one.status]
    unknown = any(not key and table.examples(at) for at, key in enumerate(table.keys))
    scored = [points[line] for line in lines if line in points]
    if unknown:
        raise Refused(_("Say which column holds the places."), "columns")
    if any(above < below for above, below in pairwise(scored)):
        raise Refused(_("Add a column of places, or sort the lines with the most points first."))
    places = {one.line.number: UNPLACED for one in entrants}
    for number, (above, line) in enumerate(pairwise([0, *lines]), 1):
        level = line in points and points[line] == points.get(above)
        places[line] = places[above] if level else number
    return places


def _stated_places(
    entrants: list[Entrant], points: dict[int, Decimal], plan: Plan
) -> dict[int, int]:
    places: dict[int, int] = {}
    above = 0
    for one in entrants:
        line, text = one.line.number, in_digits(one.line.get(RANK.key))
        with plan.at(one.line):
            if one.status and (is_blank(text) or status_named(text, whole=True)):
                places[line] = UNPLACED
            elif not text and places.get(above) and points.get(line) != points.get(above):
                message = _(
                    "It has no place, and other points than the line above. "
                    "Give it a place, or write DNF."
                )
                raise Refused(message)
            else:
                places[line] = _place_in(text, places.get(above))
        above = line
    if not plan.faults:
        _check_gaps(places, plan)
    return places


def _check_gaps(places: dict[int, int], plan: Plan) -> None:
    """Someone who has lost their place may have left a gap."""
    order = sorted(places.values())
    message = _("Place %(place)d has only %(ahead)d ahead of it. List everyone who took part.")
    for line, place in places.items():
        if place > (ahead := bisect_left(order, place)) + 1:
            plan.faults.append(Fault(line, message % {"place": place, "ahead": ahead}))


def _place_in(text: str, above: int | None) -> int:
    if above and (not text or text.casefold() in AS_ABOVE):
        return above
    if not text:
        raise Refused(_("It has no place. Give it one, or write DNF."))
    found = PLACE.fullmatch(text)
    if not found or not int(found[1]):
        raise quoted(_("“%(value)s” is not a place such as 3, 2= or DNF."), text)
    return int(found[1])
