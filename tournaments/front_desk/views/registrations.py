"""Opening registration for every event, and the registrations that need a decision."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.core.addresses import site_address
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, number_in, page, view_of
from tournaments.front_desk.queries.decisions import described, unpaired_in
from tournaments.front_desk.services import decisions
from tournaments.models import Olympiad
from tournaments.registration import reviews
from tournaments.registration.queries import places_by_event, to_review_in
from tournaments.registration.services import open_all
from tournaments.registration.views import REVIEWS_SHOWN


@view_of(Olympiad, Right.FRONT_DESK, "GET", "POST")
def registrations(request: Request, olympiad: Olympiad) -> HttpResponse:
    if request.method == "POST" and request.POST.get("open") in ("yes", "no"):
        count = open_all(request.user, olympiad, opened := request.POST["open"] == "yes")
        message = _("Events opened: %(count)d.") if opened else _("Events closed: %(count)d.")
        messages.success(request, message % {"count": count})
        return redirect("registrations", olympiad.pk)
    ahead = [one for one in places_by_event(olympiad).values() if not one.too_late]
    waiting, unpaired = to_review_in(olympiad), unpaired_in(olympiad)
    context = {
        "ahead": len(ahead),
        "open": sum(one.open for one in ahead),
        "address": site_address(request) + reverse("book", args=[olympiad.pk]),
        "reviews": [reviews.review_of(request.user, one) for one in waiting[:REVIEWS_SHOWN]],
        "to_review": waiting.count(),
        "unpaired": [described(one) for one in unpaired[:REVIEWS_SHOWN]],
        "to_pair": unpaired.count(),
        "decide_at": reverse("decide-registration", args=[olympiad.pk]),
    }
    return page(request, "front_desk/registrations.html", context, tab="front-desk")


@view_of(Olympiad, Right.FRONT_DESK, "POST")
def decide(request: Request, olympiad: Olympiad) -> HttpResponse:
    answer = request.POST.get("answer", "")
    if booked := number_in(request.POST, "booked"):
        decisions.decide_partner(request.user, olympiad, booked, answer)
    else:
        decisions.decide_person(
            request.user, olympiad, number_in(request.POST, "entry") or 0, answer
        )
    messages.success(request, _("The registration is dealt with."))
    return redirect("registrations", olympiad.pk)
