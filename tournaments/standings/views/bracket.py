"""The public pages that span rounds: a knockout's bracket, and the order over all stages."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, QueryDict

from tournaments.core.entrants import entrants_of
from tournaments.core.name_search import entries_named, searched_for
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, number_in, page, paged, view_of
from tournaments.models import Event, Stage
from tournaments.standings.bracket_layout import Layout
from tournaments.standings.queries.progress import progress_of
from tournaments.standings.queries.provisional import doubts_in
from tournaments.standings.queries.standings import finishes_of

SLOTS_PER_PAGE = 32


@view_of(Stage, Right.VIEW)
def bracket(request: Request, stage: Stage) -> HttpResponse:
    """A large bracket is paged by branch, starting at the round in `?from=`."""
    if not stage.format_rules.has_bracket:
        raise Http404
    layout = Layout(stage, request.access.short_names)
    context: dict[str, Any] = {
        "stage": stage,
        "overridden": layout.drawn.overridden,
        "sides": [_side(request, layout, side) for side in layout.drawn.sides],
    }
    if Right.SCORE in request.access.rights:
        context["progress"] = progress_of(stage.event)
    else:
        context["doubts"] = doubts_in(stage.event)
    return page(request, "standings/bracket.html", context, tab="tables")


def _side(request: Request, layout: Layout, side: str) -> dict[str, Any]:
    """`?from=` and `?page=` apply to the bracket in `?side=`, or else to the first."""
    chosen = side == request.GET.get("side", next(iter(layout.drawn.sides)))
    query = request.GET if chosen else QueryDict()
    first, headings = layout.first_round(side), layout.headings(side)
    start = min(max(number_in(query, "from") or 1, first), len(headings))
    listed = Paginator(layout.slots(side, start), SLOTS_PER_PAGE).get_page(query.get("page"))
    large = len(layout.slots(side, first)) > SLOTS_PER_PAGE // 4
    return {
        "key": side,
        "part": layout.part(side, start, list(listed)),
        "listed": listed,
        "start": start,
        "starts": list(enumerate(headings, 1))[first - 1 :] if large else [],
    }


@view_of(Event, Right.VIEW)
def order(request: Request, event: Event) -> HttpResponse:
    finishes = found = finishes_of(event, request.access.top)
    if search := searched_for(request):
        wanted = entries_named(event, request.access, search)
        found = [finish for finish in finishes if finish.placing.entry in wanted]
    listed = paged(request, found)
    named = [finish.placing.entry for finish in listed]
    entrants = entrants_of(event, named, request.access.short_names)
    context = {
        "listed": listed,
        "search": search,
        "total": len(finishes),
        "rows": [(placing, stage, entrants[placing.entry]) for placing, stage in listed],
        "doubts": doubts_in(event),
    }
    return page(request, "standings/order.html", context, tab="event")
