"""Opening a match through a personal link. The player is only ever themselves there."""

from functools import wraps
from typing import Any

from django.http import Http404, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.core.permissions import LARGEST_ID
from tournaments.core.views.base import View
from tournaments.hall.queries.slip_codes import match_for_secret
from tournaments.hall.views.reports import SeatRequest
from tournaments.hall.views.slips import respond, unavailable
from tournaments.models import Seat
from tournaments.models.people import PersonalLink
from tournaments.my_page.queries.links import links_for, own_entries


def through_link(view: View) -> View:
    """Pass one of the views of a slip the player's match and entry."""

    @wraps(view)
    def with_match(request: SeatRequest, personal: str, match: int, **kwargs: Any) -> HttpResponse:
        request.my_page = reverse("my-page", args=[personal])
        request.seat_url = reverse("my-seat", args=[personal, match])
        if not (links := links_for([personal])):
            why = _("It has been replaced, or was mistyped. Ask the organiser for a new one.")
            return unavailable(request, 404, _("This link opens no page"), why)
        if not links[0].participant.olympiad.players_report:
            why = _("Use the slip on your table, or go to the desk.")
            return unavailable(request, 403, _("Results are not taken from this page"), why)
        try:
            entry, secret = _seat(links[0], match)
            return respond(view, request, match_for_secret(secret), {"entry": entry, **kwargs})
        except Http404:
            why = _(
                "The arbiter has changed the round or taken it back. Your page says where you sit."
            )
            return unavailable(request, 404, _("This table has changed"), why)

    return with_match


def _seat(link: PersonalLink, match: int) -> tuple[int, str]:
    seats = Seat.objects.filter(entry__in=own_entries(link), match=min(match, LARGEST_ID))
    if seat := seats.values_list("entry", "match__secret").first():
        return seat
    raise Http404
