"""The front desk: one box for a scan or a name, and the pages that it leads to."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.core.lists import abbreviated_list
from tournaments.core.name_search import searched_for
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, number_in, page, posted, refusals_in, view_of
from tournaments.front_desk.forms import MoreEventsForm, NameForm, WalkInForm
from tournaments.front_desk.queries.badges import codes_in, holder_of
from tournaments.front_desk.queries.decisions import count_decisions
from tournaments.front_desk.queries.programme import Programme
from tournaments.front_desk.queries.visits import bookings_of, people_found
from tournaments.front_desk.services import bookings, entering
from tournaments.front_desk.services.check_in import CheckedIn, check_in
from tournaments.front_desk.views.visits import carry_out, outcome_query, visit_context
from tournaments.models import Olympiad, Participant
from tournaments.people.forms import suggest_people
from tournaments.people.queries.people import born_given, contacts_given
from tournaments.people.services.people import correct_name
from tournaments.rules.names import MAX_NAME, tidy

MOST_FOUND = 12


@view_of(Olympiad, Right.FRONT_DESK, "GET", "POST")
def front_desk(request: Request, olympiad: Olympiad) -> HttpResponse:
    if request.method == "POST":
        return redirect(request.path + _scan(request, olympiad))
    context: dict[str, Any] = {"to_decide": count_decisions(olympiad)}
    if text := searched_for(request):
        found = list(people_found(olympiad, text)[: MOST_FOUND + 1])
        context |= {"text": text, "found": found[:MOST_FOUND], "more": found[MOST_FOUND:]}
    elif person := olympiad.participants.filter(pk=number_in(request.GET, "person") or 0).first():
        context |= visit_context(request, person)
    return page(request, "front_desk/desk.html", context)


def _scan(request: Request, olympiad: Olympiad) -> str:
    """`keys` is what the same key presses would have typed on a US keyboard."""
    text = request.POST.get("q", "")
    codes = codes_in(text) + codes_in(request.POST.get("keys", ""))
    if "person" in request.POST:
        person = olympiad.participants.filter(pk=number_in(request.POST, "person") or 0).first()
        unknown = _("That person has just been removed or merged. Look for them again.")
    elif codes:
        person = holder_of(olympiad, codes)
        unknown = _("That badge has been replaced, or was not issued here. Type their name.")
    else:
        return "?" + urlencode({"q": tidy(text)[:MAX_NAME]})
    if person is None:
        messages.error(request, unknown)
        return ""
    return carry_out(request, person)


@view_of(Olympiad, Right.FRONT_DESK, "GET", "POST")
def walk_in(request: Request, olympiad: Olympiad) -> HttpResponse:
    form = WalkInForm(posted(request), Programme(olympiad), initial={"name": searched_for(request)})
    suggest_people(form.fields["name"], olympiad)
    form.fields["name"].widget.attrs["autofocus"] = True
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        with form.showing_refusals(), form.asking_about_namesakes():
            try:
                return _entered(request, entering.add_walk_in(request.user, olympiad, form.typed()))
            except entering.AlreadyListed as refusal:
                context["listed"] = refusal.listed
                raise
    return page(request, "front_desk/walk_in.html", context, tab="front-desk")


@view_of(Participant, Right.FRONT_DESK, "GET", "POST")
def person(request: Request, participant: Participant) -> HttpResponse:
    context = visit_context(request, participant)
    settled = {one.event.pk for one in context["visit"].entries if one.in_play or one.partners}
    form = MoreEventsForm(posted(request), Programme(participant.olympiad), settled)
    if form.is_valid():
        with form.showing_refusals():
            if not form.wishes():
                raise Refused(_("Tick at least one event."))
            entering.enter_events(request.user, participant, form.wishes())
            return _entered(request, participant)
    context |= {
        "form": form,
        "contacts": contacts_given(participant),
        "born": born_given(participant),
        "bookings": [
            (booking, ", ".join(str(one.event) for one in booking.booked.all()))
            for booking in bookings_of(participant)
        ],
        "has_badge": participant.badges.exists(),
    }
    return page(request, "front_desk/person.html", context, tab="front-desk")


@view_of(Participant, Right.FRONT_DESK, "GET", "POST")
def name(request: Request, participant: Participant) -> HttpResponse:
    initial = {"name": participant.person.name, "revision": participant.revision}
    form = NameForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_in(form):
            correct_name(request.user, participant, **form.cleaned_data)
            messages.success(request, _("The name is saved. Their badge's code still works."))
            return redirect("desk-person", participant.pk)
    context = {"form": form, "participant": participant}
    return page(request, "front_desk/name.html", context, tab="front-desk")


def _entered(request: Request, participant: Participant) -> HttpResponse:
    messages.success(request, _("%(name)s is entered.") % {"name": participant})
    done = check_in(request.user, participant) if "here" in request.POST else CheckedIn([], False)
    desk = reverse("front-desk", args=[participant.olympiad_id])
    return redirect(desk + outcome_query(participant, done))


@view_of(Participant, Right.FRONT_DESK, "POST")
def attend(request: Request, participant: Participant) -> HttpResponse:
    carry_out(request, participant)
    return redirect("desk-person", participant.pk)


@view_of(Participant, Right.FRONT_DESK, "POST")
def take_out(request: Request, participant: Participant) -> HttpResponse:
    entering.take_out(request.user, participant, number_in(request.POST, "event") or 0)
    messages.success(request, _("%(name)s is no longer in that event.") % {"name": participant})
    return redirect("desk-person", participant.pk)


@view_of(Participant, Right.FRONT_DESK, "POST")
def cancel_booking(request: Request, participant: Participant) -> HttpResponse:
    booking, not_theirs = number_in(request.POST, "booking") or 0, "not_theirs" in request.POST
    left = bookings.cancel_at_the_desk(request.user, participant, booking, not_theirs)
    if left is None:
        messages.warning(request, _("That registration had been cancelled already."))
    elif left:
        message = _("The registration is cancelled, with its extras. They are out of %s.")
        messages.success(request, message % abbreviated_list(left))
    else:
        message = _("The registration is cancelled, with its extras. Their events are unchanged.")
        messages.success(request, message)
    return redirect("desk-person", participant.pk)
