from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, back, number_in, page, posted, refusals_in, view_of
from tournaments.events.forms.stages import NewStageForm, StageForm
from tournaments.events.services import stages
from tournaments.models import Event, Stage
from tournaments.rules.results import Format
from tournaments.rules.tiebreaks import TIEBREAKS
from tournaments.standings.queries.progress import progress_of


@view_of(Stage, Right.RUN, "GET", "POST")
def settings(request: Request, stage: Stage) -> HttpResponse:
    form = StageForm(posted(request), stage)
    if form.is_valid():
        with refusals_in(form):
            stages.change_stage(request.user, stage, **form.settings())
            messages.success(request, _("The stage is saved."))
            return redirect("stage-settings", stage.pk)
        stage.refresh_from_db()
    offered = stage.format_rules.offered_tiebreaks(stage.table_size)
    context = {
        "stage": stage,
        "form": form,
        "seated": stage.rounds.exists(),
        "offered": [TIEBREAKS[key] for key in offered],
    }
    return page(request, "events/stages/settings.html", context, tab="event-settings")


@view_of(Event, Right.RUN, "GET", "POST")
def add(request: Request, event: Event) -> HttpResponse:
    *earlier, last = event.stages.all()
    initial = {
        "seen": len(earlier) + 1,
        "format": Format.KNOCKOUT
        if last.table_size < 3 or last.format_rules.has_pools
        else Format.FINAL,
        "qualifiers": 2 * last.pools if last.format_rules.has_pools else 4,
        "table_size": max(2, last.table_size),
        "games_per_match": last.games_per_match,
    }
    form = NewStageForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_in(form):
            stages.add_stage(request.user, event, **form.cleaned_data)
            messages.success(request, _("The stage is added."))
            return redirect("desk" if progress_of(event).stage_over else "event-settings", event.pk)
    context = {"form": form, "last": last}
    return page(request, "events/stages/new.html", context, tab="event-settings")


@view_of(Stage, Right.RUN, "POST")
def remove(request: Request, stage: Stage) -> HttpResponse:
    stages.remove_stage(request.user, stage)
    messages.success(request, _("The stage is removed."))
    return redirect("event-settings", stage.event_id)


@view_of(Stage, Right.RUN, "POST")
def length(request: Request, stage: Stage) -> HttpResponse:
    stages.plan_rounds(request.user, stage, number_in(request.POST, "rounds") or 0)
    progress = progress_of(stage.event)
    count = progress.rounds_planned if stage == progress.stage else stage.rounds_planned or 0
    done = ngettext("The stage has %(count)d round.", "The stage has %(count)d rounds.", count)
    messages.success(request, done % {"count": count})
    return back(request, "desk", stage.event_id)
