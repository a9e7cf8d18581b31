"""The format planner, and copying an event."""

from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, page, posted, refusals_in, view_of
from tournaments.events.forms.stages import TABLE_SIZES
from tournaments.events.queries import plans_for, usual_inputs
from tournaments.events.services import planning
from tournaments.models import Event
from tournaments.models.events import MAX_ENTRANTS, MAX_GAMES_PER_MATCH, format_choices
from tournaments.schedule.views import ClockField

DAY = 24 * 60


class PlannerForm(forms.Form):
    players = forms.IntegerField(label=_("Players"), min_value=2, max_value=MAX_ENTRANTS)
    table_size = forms.TypedChoiceField(
        label=_("Players per table"), choices=TABLE_SIZES, coerce=int
    )
    games_per_match = forms.IntegerField(
        label=_("Games per match"), min_value=1, max_value=MAX_GAMES_PER_MATCH
    )
    game_minutes = forms.IntegerField(label=_("Minutes per game"), min_value=1, max_value=DAY)
    break_minutes = forms.IntegerField(label=_("Minutes per break"), min_value=0, max_value=DAY)
    sets = forms.IntegerField(
        label=_("Game sets available"),
        min_value=1,
        max_value=MAX_ENTRANTS,
        required=False,
        help_text=_("Empty means enough."),
    )
    start = ClockField(label=_("Start at"))
    finish = ClockField(label=_("Finish by"), required=False, help_text=_("Empty means no limit."))

    def inputs(self) -> dict[str, Any]:
        values = dict(self.cleaned_data)
        today, start, finish = timezone.localdate(), values.pop("start"), values.pop("finish")
        starts_at, available = datetime.combine(today, start), None
        if finish is not None:  # an earlier time is after midnight
            available = (datetime.combine(today, finish) - starts_at) // timedelta(minutes=1) % DAY
        return values | {"starts_at": starts_at, "minutes_available": available}


class ChosenForm(forms.Form):
    format = forms.ChoiceField(choices=format_choices)
    rounds = forms.IntegerField()
    double = forms.BooleanField(required=False)
    table_size = forms.IntegerField()
    games_per_match = forms.IntegerField()
    sets = forms.IntegerField(required=False)
    pools = forms.IntegerField(required=False)
    qualifiers = forms.IntegerField(required=False)
    plate = forms.BooleanField(required=False)


@view_of(Event, Right.RUN, "GET", "POST")
def planner(request: Request, event: Event) -> HttpResponse:
    if request.method == "POST":
        chosen = ChosenForm(request.POST)
        if not chosen.is_valid():
            raise Refused(gettext("Choose one of the suggestions."))
        given = {key: value for key, value in chosen.cleaned_data.items() if value is not None}
        planning.apply_plan(request.user, event, **given)
        messages.success(request, _("The event now has that format."))
        return redirect("players", event.pk)
    usual = usual_inputs(event) | {"start": f"{timezone.localtime():%H:%M}"}
    form = PlannerForm(request.GET if "players" in request.GET else usual)
    context: dict[str, Any] = {"form": form, "seated": event.stages.filter(rounds__gt=0).exists()}
    if form.is_valid():
        with refusals_in(form):
            plans = plans_for(event, **form.inputs())
            names = dict(format_choices())
            context["plans"] = [
                (names[one.format], one, *divmod(one.minutes, 60), end) for one, end in plans
            ]
    return page(request, "events/planner.html", context, tab="event-settings")


class CopyForm(forms.Form):
    name = forms.CharField(label=_("Name of the new event"), max_length=120)


@view_of(Event, Right.OWN, "GET", "POST")
def copy(request: Request, event: Event) -> HttpResponse:
    form = CopyForm(posted(request), initial={"name": _("%(name)s (copy)") % {"name": event}})
    if form.is_valid():
        with refusals_in(form):
            new = planning.copy_event(request.user, event, form.cleaned_data["name"])
            messages.success(request, _("The event is copied. Now add its players."))
            return redirect("players", new.pk)
    return page(request, "events/copy.html", {"form": form}, tab="event-settings")
