"""Taking a round back, and putting a knockout right after a correction."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.translation import gettext as _

from tournaments.errors import Refused
from tournaments.models import Event, Stage
from tournaments.queries.matches import cards_of
from tournaments.queries.progress import last_round
from tournaments.queries.rights import Right
from tournaments.services import undoing
from tournaments.web.doors import Request, door, number_in, page

MOST_SHOWN = 30


@door(Event, Right.RUN, "GET", "POST")
def take_back(request: Request, event: Event) -> HttpResponse:
    """The form names the round, so that a second click does not take back the one before."""
    round_ = last_round(event)
    if request.method != "POST":
        if round_ is None:
            raise Refused(_("No round has been seated, so there is none to take back."))
        context = {"round": round_, "results": undoing.results_in(round_.matches.all())}
        return page(request, "rounds/take_back.html", context, tab="tables")
    seen = (number_in(request.POST, "round"), "published" in request.POST)
    if round_ is None or seen != (round_.pk, round_.published):
        messages.info(request, _("The rounds have changed in the meantime. Here they are now."))
    else:
        undoing.take_back(request.user, round_, number_in(request.POST, "results") or 0)
        done = _("%(round)s is taken back.") if round_.published else _("The draft is discarded.")
        messages.success(request, done % {"round": round_})
    return redirect("desk", event.pk)


@door(Stage, Right.RUN, "GET", "POST")
def repair(request: Request, stage: Stage) -> HttpResponse:
    try:
        if request.method == "POST":
            undoing.repair_knockout(request.user, stage, number_in(request.POST, "results") or 0)
            messages.success(request, _("The bracket follows from the results again."))
            return redirect("bracket", stage.pk)
        plan = undoing.Repair(stage)
    except Refused as refusal:
        messages.warning(request, refusal.message)
        return redirect("desk", stage.event_id)
    wrong = plan.wrong.select_related("round__stage").order_by("slot")[:MOST_SHOWN]
    context = {"stage": stage, "plan": plan, "cards": cards_of(stage, wrong)}
    return page(request, "rounds/repair.html", context, tab="tables")


urlpatterns = [
    path("events/<int:pk>/take-back/", take_back, name="take-back"),
    path("stages/<int:pk>/repair/", repair, name="repair-knockout"),
]
