"""Taking a round back, and what follows a correction that changes who goes through."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, number_in, page, posted, refusals_in, view_of
from tournaments.models import Event, Round, Stage
from tournaments.results.queries.matches import match_details
from tournaments.results.views.review import ReasonForm
from tournaments.rounds.queries.losses import losses_with
from tournaments.rounds.services import repairs, undoing
from tournaments.rounds.services.seating import TieAtTheCut
from tournaments.rounds.views.rounds import redirect_to_fix
from tournaments.standings.queries.affected import affected_in, affected_seen
from tournaments.standings.queries.progress import last_round

MOST_SHOWN = 30


def _warned_of(request: Request) -> tuple[int, int | None]:
    return number_in(request.POST, "results") or 0, number_in(request.POST, "others")


@view_of(Event, Right.RUN, "GET", "POST")
def take_back(request: Request, event: Event) -> HttpResponse:
    """The form names the round, so that a second click does not take back the one before."""
    round_ = last_round(event)
    changed = _("The rounds have changed in the meantime. Here they are now.")
    if request.method != "POST":
        if round_ is None:
            raise Refused(_("There is no round to take back."))
        # Going back to this page after using it must not offer the round before.
        counted = number_in(request.GET, "seen")
        if counted and counted != Round.objects.filter(stage__event=event).count():
            messages.info(request, changed)
            return redirect("desk", event.pk)
        stage = round_.stage
        context = {
            "round": round_,
            "losses": losses_with(event, round_.matches.all()),
            "penalties": stage.penalties.filter(round_number__gte=round_.number).count(),
            "ruled": round_.published and stage.starters.exclude(ruling=None).exists(),
        }
        return page(request, "rounds/take_back.html", context, tab="tables")
    seen = (number_in(request.POST, "round"), "published" in request.POST)
    if round_ is None or seen != (round_.pk, round_.published):
        messages.info(request, changed)
    else:
        undoing.take_back(request.user, round_, *_warned_of(request))
        done = _("%(round)s is taken back.") if round_.published else _("The draft is discarded.")
        messages.success(request, done % {"round": round_})
    return redirect("desk", event.pk)


@view_of(Stage, Right.RUN, "GET", "POST")
def repair(request: Request, stage: Stage) -> HttpResponse:
    try:
        if request.method == "POST":
            repairs.repair_stage(request.user, stage, *_warned_of(request))
            messages.success(request, _("The matches follow from the results again."))
            if stage.format_rules.has_bracket:
                return redirect("bracket", stage.pk)
            return redirect("desk", stage.event_id)
        plan = repairs.Repair(stage)
    except TieAtTheCut as tie:
        return redirect_to_fix(request, tie)
    except Refused as refusal:
        messages.warning(request, refusal.message)
        if isinstance(refusal, Conflict):
            return redirect("repair-knockout", stage.pk)
        return redirect("desk", stage.event_id)
    wrong = plan.wrong.select_related("round__stage").order_by("slot")[:MOST_SHOWN]
    context = {"stage": stage, "plan": plan, "details": match_details(stage, wrong)}
    return page(request, "rounds/repair.html", context, tab="tables")


@view_of(Event, Right.RUN, "GET", "POST")
def let_stand(request: Request, event: Event) -> HttpResponse:
    form = ReasonForm(posted(request))
    if form.is_valid():
        with refusals_in(form):
            reason, seen = form.cleaned_data["reason"], request.POST.get("seen", "")
            repairs.let_stand(request.user, event, reason, seen)
            messages.success(request, _("The matches stand, and the log has your reason."))
            return redirect("desk", event.pk)
    affected = affected_in(event)
    if not affected:
        messages.info(request, _("Every match follows from the results, or has been let stand."))
        return redirect("desk", event.pk)
    context = {"form": form, "affected": affected, "affected_seen": affected_seen(affected)}
    return page(request, "rounds/let_stand.html", context, tab="desk")
