"""The public schedule and its calendar feeds, and the arbiter's forms for sessions."""

from itertools import groupby
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.core.forms.fields import DayField, RevisionField
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, page, paged, posted, refusals_in, view_of
from tournaments.core.views.languages import for_programs
from tournaments.models import Event, Olympiad, Participant
from tournaments.models.schedule import Session
from tournaments.schedule import services
from tournaments.schedule.calendar import calendar_file
from tournaments.schedule.queries import clashes_in, sessions_of

CLASHES_PER_PAGE = 25


class ClockField(forms.TimeField):
    widget = forms.TimeInput({"type": "time"}, format="%H:%M")


class SessionForm(forms.Form):
    day = DayField(label=_("Day"))
    start = ClockField(label=_("From"))
    end = ClockField(label=_("Until"))
    room = forms.CharField(label=_("Room"), required=False)
    title = forms.CharField(
        label=_("What is played"), required=False, help_text=_("Such as “Rounds 1 to 3”.")
    )


class ChangedSessionForm(SessionForm):
    revision = RevisionField()


@view_of(Olympiad, Right.VIEW)
def timetable(request: Request, olympiad: Olympiad) -> HttpResponse:
    by_day = groupby(sessions_of(olympiad), lambda session: timezone.localdate(session.starts_at))
    context: dict[str, Any] = {"days": [(day, list(sessions)) for day, sessions in by_day]}
    if Right.VIEW_ALL in request.access.rights:
        listed = paged(request, list(clashes_in(olympiad).items()), CLASHES_PER_PAGE)
        people = Participant.objects.select_related("person").in_bulk([pk for pk, _all in listed])
        context |= {
            "listed": listed,
            "clashing": [(people[pk], clashes) for pk, clashes in listed],
            "unscheduled": olympiad.events.filter(sessions=None, elsewhere=False),
        }
    return page(request, "schedule/schedule.html", context)


@view_of(Olympiad, Right.VIEW)
@for_programs
def feed(request: Request, olympiad: Olympiad) -> HttpResponse:
    return calendar_file(request.access, request.build_absolute_uri)


@view_of(Participant, Right.VIEW)
@for_programs
def own_feed(request: Request, participant: Participant) -> HttpResponse:
    return calendar_file(request.access, request.build_absolute_uri, participant)


@view_of(Event, Right.RUN, "GET", "POST")
def sessions(request: Request, event: Event) -> HttpResponse:
    last = sessions_of(event.olympiad).order_by("id").last()
    defaults = services.local_values(last) if last else {"day": timezone.localdate(), "room": ""}
    form = SessionForm(posted(request), initial={"day": defaults["day"], "room": defaults["room"]})
    if form.is_valid():
        with refusals_in(form):
            services.add_session(request.user, event, **form.cleaned_data)
            return _saved(request, event)
    return page(request, "schedule/sessions.html", {"form": form}, tab="event-settings")


@view_of(Session, Right.RUN, "GET", "POST")
def edit(request: Request, session: Session) -> HttpResponse:
    initial = services.local_values(session) | {"revision": session.revision}
    form = ChangedSessionForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_in(form):
            services.change_session(request.user, session, **form.cleaned_data)
            return _saved(request, session.event)
    context = {"form": form, "editing": session}
    return page(request, "schedule/sessions.html", context, tab="event-settings")


@view_of(Session, Right.RUN, "POST")
def remove(request: Request, session: Session) -> HttpResponse:
    services.remove_session(request.user, session)
    messages.success(request, _("The session is removed."))
    return redirect("sessions", session.event_id)


def _saved(request: Request, event: Event) -> HttpResponse:
    messages.success(request, _("The session is saved."))
    clashes = clashes_in(event.olympiad).values()
    if count := sum(any(clash.involves(event) for clash in theirs) for theirs in clashes):
        warning = _("People with another event at the same time: %(count)d. See the schedule.")
        messages.warning(request, warning % {"count": count})
    return redirect("sessions", event.pk)
