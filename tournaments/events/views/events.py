"""The pages for a new event, an event's settings and its About page."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, page, posted, refusals_in, view_of
from tournaments.events.forms.events import EventForm, NewEventForm
from tournaments.events.services import events, planning, presets
from tournaments.models import Event, Olympiad
from tournaments.rules.tiebreaks import TIEBREAKS


@view_of(Olympiad, Right.OWN, "GET", "POST")
def new_event(request: Request, olympiad: Olympiad) -> HttpResponse:
    form = NewEventForm(posted(request), presets.presets_for(request.user))
    if form.is_valid():
        with refusals_in(form):
            event = planning.set_up_event(request.user, olympiad, **form.event_settings())
            return redirect("players", event.pk)
    return page(request, "events/new.html", {"form": form}, tab="olympiad")


@view_of(Event, Right.RUN, "GET", "POST")
def settings(request: Request, event: Event) -> HttpResponse:
    form = EventForm(posted(request), event)
    if form.is_valid():
        with refusals_in(form):
            events.change_event(request.user, event, **form.settings(event.engine))
            messages.success(request, _("The settings are saved."))
            return redirect("event-settings", event.pk)
    return page(request, "events/settings.html", {"form": form})


@view_of(Event, Right.OWN, "POST")
def delete(request: Request, event: Event) -> HttpResponse:
    events.delete_event(request.user, event)
    messages.success(request, _("The event is deleted."))
    return redirect(event.olympiad)


@view_of(Event, Right.VIEW)
def about(request: Request, event: Event) -> HttpResponse:
    chosen = event.engine.settings(event.options)
    options = []
    for option in event.engine.options:
        value = chosen[option.key]
        if isinstance(value, bool):
            value = _("Yes") if value else _("No")
        elif option.choices:
            value = _(dict(option.choices)[str(value)])
        elif not value and not event.engine.takes_records:
            continue  # such as no target, which is not worth a line
        options.append((option, value))
    stages = [(stage, [TIEBREAKS[key] for key in stage.tiebreaks]) for stage in event.stages.all()]
    return page(request, "events/about.html", {"options": options, "stages": stages})
