"""The public registration form, and the arbiter's list of registrations."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.core.dates import local_date
from tournaments.core.entrants import entrants_of
from tournaments.core.forms.fields import RevisionField
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, page, paged, posted, refusals_in, view_of
from tournaments.models import Entry, Event
from tournaments.models.events import MAX_ENTRANTS
from tournaments.people.forms import DetailsForm, suggest_people, ticked
from tournaments.people.queries.custom_fields import asked_fields
from tournaments.registration import reviews, services
from tournaments.registration.queries import place_in_queue, places_in, registered, waiting_list
from tournaments.rules.names import tidy
from tournaments.schedule.queries import Clash

REVIEWS_SHOWN = 10


class RegistrationForm(forms.Form):
    open = forms.BooleanField(
        label=_("Players can register themselves"),
        required=False,
        help_text=_("They need no account. It closes when the first round is seated."),
    )
    cap = forms.IntegerField(
        label=_("Places"),
        required=False,
        min_value=1,
        max_value=MAX_ENTRANTS,
        help_text=_("Those who come later join a waiting list. Leave it empty for no limit."),
    )
    revision = RevisionField()


@view_of(Event, Right.VIEW, "GET", "POST")
def register(request: Request, event: Event) -> HttpResponse:
    form = DetailsForm(posted(request), asked_fields(event.olympiad))
    form.fields["name"].widget.attrs["autocomplete"] = "name"
    if not request.access.short_names:
        suggest_people(form.fields["name"], event)
    if form.is_valid():
        with refusals_in(form), form.asking_about_namesakes():
            applicant = services.Applicant(**form.values())
            _confirm(request, applicant, *services.register(request.user, event, applicant))
            return redirect("schedule", event.olympiad_id)
    context = {"form": form, "places": places_in(event)}
    return page(request, "registration/register.html", context, tab="about")


def _confirm(
    request: Request, applicant: services.Applicant, entry: Entry, clashes: list[Clash]
) -> None:
    values = {"name": tidy(applicant.name), "event": entry.event, "place": place_in_queue(entry)}
    message = _("%(name)s has a place in %(event)s. Check in at the desk before it starts.")
    if values["place"]:
        message = _("%(name)s is number %(place)d on the waiting list for %(event)s.")
    messages.success(request, message % values)
    for first, second, at in clashes:
        warning = _("%(first)s and %(second)s clash on %(when)s. Tell the desk which to keep.")
        when = local_date(timezone.localtime(at), "l j F, H:i")
        messages.warning(request, warning % {"first": first, "second": second, "when": when})


@view_of(Event, Right.RUN, "GET", "POST")
def manage(request: Request, event: Event) -> HttpResponse:
    places = places_in(event)
    form = RegistrationForm(posted(request), initial=forms.model_to_dict(places.registration))
    if form.is_valid():
        with refusals_in(form):
            services.set_registration(request.user, event, **form.cleaned_data)
            messages.success(request, _("The settings are saved."))
            return redirect("registration", event.pk)
    listed = paged(request, registered(event))
    first = waiting_list(event).first()
    entrants = entrants_of(event, [entry.pk for entry in [*listed, first] if entry])
    numbered = enumerate(listed, listed.start_index())
    waiting = reviews.waiting_for_review(event)
    context = {
        "reviews": [reviews.review_of(request.user, one) for one in waiting[:REVIEWS_SHOWN]],
        "to_review": waiting.count(),
        "form": form,
        "places": places,
        "listed": listed,
        "rows": [(number, entry, entrants[entry.pk]) for number, entry in numbered],
        "first": first and entrants[first.pk],
    }
    return page(request, "registration/registration.html", context, tab="players")


@view_of(Entry, Right.RUN, "POST")
def promote(request: Request, entry: Entry) -> HttpResponse:
    services.promote(request.user, entry)
    name = entrants_of(entry.event, [entry.pk])[entry.pk].name
    messages.success(request, _("%(name)s has a place. Please let them know.") % {"name": name})
    return redirect("registration", entry.event_id)


@view_of(Entry, Right.RUN, "POST")
def review(request: Request, entry: Entry) -> HttpResponse:
    reviews.decide(request.user, entry, request.POST.get("answer", ""))
    messages.success(request, _("The registration is dealt with."))
    return redirect("registration", entry.event_id)


@view_of(Event, Right.RUN, "POST")
def remove_registrations(request: Request, event: Event) -> HttpResponse:
    count = services.remove_registrations(request.user, event, ticked(request.POST, "entries"))
    messages.success(request, _("Registrations removed: %(count)d.") % {"count": count})
    return redirect("registration", event.pk)
