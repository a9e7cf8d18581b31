"""Anonymising a person, and the list of texts that may still name them."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, page, paged, view_of
from tournaments.models import Participant
from tournaments.people.queries.leftovers import KEPT_DAYS, leftovers_of
from tournaments.people.services import anonymising
from tournaments.people.services.leftovers import replace_leftovers


@view_of(Participant, Right.OWN, "POST")
def anonymise(request: Request, participant: Participant) -> HttpResponse:
    if not request.POST.get("sure"):
        raise Refused(_("Tick the box to say that you are sure. This cannot be undone."))
    anonymising.anonymise(request.user, participant)
    messages.success(request, _("This person is now %(name)s.") % {"name": participant})
    return _to_what_is_left(request, participant)


@view_of(Participant, Right.OWN, "GET", "POST")
def leftovers(request: Request, participant: Participant) -> HttpResponse:
    if request.method == "POST":
        replace_leftovers(request.user, participant, request.POST.getlist("replace"))
        messages.success(request, _("The name is replaced in those texts."))
        return _to_what_is_left(request, participant)
    listed, elsewhere = leftovers_of(request.user, participant)
    context = {
        "participant": participant,
        "listed": paged(request, listed),
        "replaceable": any(one.replaceable for one in listed),
        "elsewhere": elsewhere,
        "days": KEPT_DAYS,
    }
    return page(request, "people/leftovers.html", context, tab="people")


def _to_what_is_left(request: Request, participant: Participant) -> HttpResponse:
    listed, elsewhere = leftovers_of(request.user, participant)
    if listed or elsewhere:
        return redirect("leftovers", participant.pk)
    return redirect("people", participant.olympiad_id)
