"""Printing badges, and the page that a badge's QR code opens."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from tournaments.core.addresses import site_address
from tournaments.core.entrants import person_label
from tournaments.core.permissions import Right, access_to
from tournaments.core.qr_codes import qr_code
from tournaments.core.views.base import Request, number_in, page, paged, view_of
from tournaments.core.views.languages import for_the_hall
from tournaments.front_desk.queries.badges import (
    badges_for_official,
    badges_to_print,
    without_badge,
)
from tournaments.front_desk.services import badges as services
from tournaments.front_desk.views.visits import carry_out, visit_context
from tournaments.hall.views.addresses import address_warnings
from tournaments.models import Olympiad, Participant

ON_A_SHEET = 8
AT_ONCE = 25 * ON_A_SHEET


@view_of(Olympiad, Right.FRONT_DESK, "GET", "POST")
def badges(request: Request, olympiad: Olympiad) -> HttpResponse:
    if request.method == "POST":
        new, sheets = services.issue_badges(request.user, olympiad), _sheets(olympiad)
        if "new" not in request.POST:
            return redirect(sheets)
        if new:
            return redirect(f"{sheets}?first={new[0].pk}&last={new[-1].pk}")
        messages.warning(request, _("Everyone has a badge already."))
        return redirect("badges", olympiad.pk)
    context = {
        "lacking": without_badge(olympiad).count(),
        "made": badges_to_print(olympiad).count(),
        **address_warnings(site_address(request)),
    }
    return page(request, "front_desk/badges.html", context, tab="front-desk")


@view_of(Participant, Right.FRONT_DESK, "POST")
def one_badge(request: Request, participant: Participant) -> HttpResponse:
    services.issue_badge(request.user, participant, replace := "replace" in request.POST)
    if replace:
        messages.success(request, _("The old badge has stopped working. Print this in its place."))
    return redirect(f"{_sheets(participant.olympiad)}?person={participant.pk}")


@view_of(Olympiad, Right.FRONT_DESK)
@for_the_hall
def sheets(request: Request, olympiad: Olympiad) -> HttpResponse:
    chosen, address = badges_to_print(olympiad), site_address(request)
    for key, lookup in (("person", "participant"), ("first", "pk__gte"), ("last", "pk__lte")):
        if (number := number_in(request.GET, key)) is not None:
            chosen = chosen.filter(**{lookup: number})
    listed = paged(request, chosen, AT_ONCE)
    cards = [
        (
            person_label(one.participant.named, olympiad.short_names),
            one.participant,
            qr_code(address + reverse("badge", args=[one.code])),
        )
        for one in listed
    ]
    context = {
        "listed": listed,
        "sheets": [cards[at : at + ON_A_SHEET] for at in range(0, len(cards), ON_A_SHEET)],
        **address_warnings(address),
    }
    return page(request, "front_desk/badge_sheets.html", context, tab="front-desk")


def _sheets(olympiad: Olympiad) -> str:
    return reverse("print-badges", args=[olympiad.pk])


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def scanned(request: Request, code: str) -> HttpResponse:
    """Whoever may not check this person in gets one page, whether or not the code exists."""
    people = [one.participant for one in badges_for_official(request.user, code)]
    if not people:
        return render(request, "front_desk/badge_unknown.html")
    wanted = number_in(request.POST if request.method == "POST" else request.GET, "person")
    person = next((one for one in people if one.pk == wanted), None)
    if person is None:
        return render(request, "front_desk/badge_scanned.html", {"people": people})
    request.access = access_to(request.user, person)
    with timezone.override(person.olympiad.time_zone):
        if request.method == "POST":
            return redirect(request.path + carry_out(request, person))
        context = visit_context(request, person)
        return page(request, "front_desk/badge_outcome.html", context, tab="front-desk")
