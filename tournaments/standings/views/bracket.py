"""The public pages that span rounds: a knockout's bracket, and the order over all stages."""

from typing import Any

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from tournaments.core.entrants import Entrants, entrants_of
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, number_in, page, paged, view_of
from tournaments.models import Event, Stage
from tournaments.rules.bracket import Slot
from tournaments.standings.queries.brackets import Bracket, bracket_of, branch
from tournaments.standings.queries.progress import progress_of
from tournaments.standings.queries.provisional import doubts_in
from tournaments.standings.queries.standings import finishes_of

SLOTS_PER_PAGE = 32


@view_of(Stage, Right.VIEW)
def bracket(request: Request, stage: Stage) -> HttpResponse:
    """A large bracket is paged by branch, starting at the round in `?from=`."""
    if not stage.format_rules.has_bracket:
        raise Http404
    drawn = bracket_of(stage)
    context: dict[str, Any] = {"stage": stage}
    if drawn.rounds:
        start = min(max(number_in(request.GET, "from") or 1, 1), len(drawn.rounds))
        rounds = drawn.rounds[start - 1 :]
        listed = paged(request, [slot for slot in rounds[0] if not slot.bronze], SLOTS_PER_PAGE)
        columns = branch(rounds, list(listed))
        bronze = [slot for slot in rounds[-1] if slot.bronze]
        named = (entry for slots in [*columns, bronze] for slot in slots for entry in slot.entries)
        entrants = entrants_of(stage.event, named, request.access.short_names)
        headings = [_heading(stage, number, drawn) for number in range(1, len(drawn.rounds) + 1)]
        context |= {
            "listed": listed,
            "start": start,
            "overridden": drawn.overridden,
            "starts": headings if len(drawn.rounds[0]) > SLOTS_PER_PAGE // 4 else [],
            "columns": [
                (heading, [_box(slot, drawn, entrants) for slot in slots])
                for heading, slots in zip(headings[start - 1 :], columns, strict=True)
            ],
            "bronze": [_box(slot, drawn, entrants) for slot in bronze],
        }
    if Right.SCORE in request.access.rights:
        context["progress"] = progress_of(stage.event)
    else:
        context["doubts"] = doubts_in(stage.event)
    return page(request, "standings/bracket.html", context, tab="tables")


def _heading(stage: Stage, number: int, drawn: Bracket) -> str:
    names = [_("Final"), _("Semi-finals"), _("Quarter-finals")][: 3 if stage.table_size == 2 else 1]
    to_go = len(drawn.rounds) - number
    return names[to_go] if to_go < len(names) else _("Round %(number)d") % {"number": number}


def _box(slot: Slot, drawn: Bracket, entrants: Entrants) -> dict[str, Any]:
    lines = [
        {
            "entrant": line.entry and entrants[line.entry],
            "points": drawn.points.get((slot.match or 0, line.entry or 0)),
            "through": line.entry in slot.through and not slot.bye,
        }
        for line in slot.lines
        if not line.vacant
    ]
    return {"slot": slot, "lines": lines, "affected": slot.match in drawn.affected}


@view_of(Event, Right.VIEW)
def order(request: Request, event: Event) -> HttpResponse:
    listed = paged(request, finishes_of(event, request.access.top))
    named = [finish.placing.entry for finish in listed]
    entrants = entrants_of(event, named, request.access.short_names)
    context = {
        "listed": listed,
        "rows": [(placing, stage, entrants[placing.entry]) for placing, stage in listed],
        "doubts": doubts_in(event),
    }
    return page(request, "standings/order.html", context, tab="event")
