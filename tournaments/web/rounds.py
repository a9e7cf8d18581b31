"""A round's tables, and seating and publishing the next one."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.translation import gettext as _

from tournaments.errors import Conflict
from tournaments.models import Event, Round
from tournaments.queries.entrants import entrants_of, tell
from tournaments.queries.matches import cards_of, in_table_order
from tournaments.queries.rights import Right
from tournaments.services import rounds
from tournaments.web.doors import Request, door, number_in, page, paged

TABLES_PER_PAGE = 60


@door(Event, Right.VIEW)
def tables(request: Request, event: Event) -> HttpResponse:
    """The latest round, so that a phone left on this page follows the event."""
    latest = Round.objects.filter(stage__event=event, published=True).select_related("stage").last()
    if latest is None:
        return page(request, "rounds/none.html")
    return _show(request, latest)


@door(Round, Right.VIEW)
def one_round(request: Request, round_: Round) -> HttpResponse:
    return _show(request, round_)


def _show(request: Request, round_: Round) -> HttpResponse:
    access, stage = request.access, round_.stage
    listed = paged(request, in_table_order(round_), TABLES_PER_PAGE)
    byes = [] if listed.has_next() else list(round_.seats.filter(match=None))
    entrants = entrants_of(stage.event, [seat.entry_id for seat in byes], access.short_names)
    others = Round.objects.filter(stage__event=stage.event_id).select_related("stage")
    context = {
        "round": round_,
        "rounds": others if Right.RUN in access.rights else others.filter(published=True),
        "listed": listed,
        "cards": cards_of(stage, listed, access.short_names),
        "byes": [(seat, entrants[seat.entry_id]) for seat in byes],
        "warnings": tell(stage.event, round_.warnings) if Right.RUN in access.rights else [],
    }
    return page(request, "rounds/round.html", context, tab="tables")


@door(Event, Right.RUN, "POST")
def seat(request: Request, event: Event) -> HttpResponse:
    try:
        round_ = rounds.seat_next(request.user, event, seen=number_in(request.POST, "seen"))
    except Conflict as conflict:
        messages.info(request, conflict.message)
        return redirect("desk", event.pk)
    return redirect(round_)


@door(Round, Right.RUN, "POST")
def publish(request: Request, round_: Round) -> HttpResponse:
    rounds.publish_round(request.user, round_)
    messages.success(request, _("%(round)s is published.") % {"round": round_})
    return redirect("desk", round_.stage.event_id)


urlpatterns = [
    path("events/<int:pk>/tables/", tables, name="tables"),
    path("events/<int:pk>/seat/", seat, name="seat"),
    path("rounds/<int:pk>/", one_round, name="round"),
    path("rounds/<int:pk>/publish/", publish, name="publish"),
]
