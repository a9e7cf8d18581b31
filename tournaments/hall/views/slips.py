"""Opening a match through the QR code on its slip, and what a phone sees when that fails."""

import re
import secrets
from collections.abc import Callable
from datetime import timedelta
from functools import partial, wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from tournaments.core.errors import Refused
from tournaments.core.views.base import View
from tournaments.core.views.live import unless_seen
from tournaments.core.views.resending import what_was_sent
from tournaments.hall.queries.changed_tables import changed_table
from tournaments.hall.queries.slip_codes import (
    RoundClosed,
    TableChanged,
    live_match,
    match_for_secret,
)
from tournaments.hall.views.reports import SeatRequest
from tournaments.models import Match, Olympiad, Round

PHONE_COOKIE = "phone"
PHONE_KNOWN_FOR = timedelta(days=14)


def phone_view(*methods: str) -> Callable[[View], View]:
    """For a page with a secret in its address. Gives the browser a phone id."""

    def decorate(view: View) -> View:
        @never_cache
        @require_http_methods([*methods, "HEAD"] if "GET" in methods else list(methods))
        @wraps(view)
        def guarded(request: SeatRequest, **kwargs: Any) -> HttpResponse:
            known = request.COOKIES.get(PHONE_COOKIE, "")
            request.phone = known if re.fullmatch("[0-9a-f]{32}", known) else secrets.token_hex(16)
            try:
                response = view(request, **kwargs)
            except RoundClosed as closed:
                advice = _("If a result is missing or wrong, go to the desk.")
                response = unavailable(request, 403, str(closed), advice, closed.olympiad)
            response["Referrer-Policy"] = "same-origin"
            response["X-Robots-Tag"] = "noindex"
            # The page depends on this cookie, and setting it keeps the page out of the page cache.
            response.set_cookie(
                PHONE_COOKIE,
                request.phone,
                PHONE_KNOWN_FOR,
                secure=request.is_secure(),
                httponly=True,
                samesite="Lax",
            )
            return response

        return guarded

    return decorate


def through_slip(view: View) -> View:
    """Pass the view the match for the URL's secret."""

    @wraps(view)
    def with_match(request: SeatRequest, secret: str, **kwargs: Any) -> HttpResponse:
        entry = kwargs.get("entry")
        request.my_page = ""
        request.seat_url = "" if entry is None else reverse("slip-seat", args=[secret, entry])
        try:
            return respond(view, request, match_for_secret(secret), kwargs)
        except TableChanged as changed:
            return _table_changed(request, changed.round, entry)
        except Http404:
            message = _("The round has not begun, or this slip was replaced. Ask at the desk.")
            return unavailable(request, 404, _("This code opens no table"), message)

    return with_match


def respond(view: View, request: SeatRequest, match: Match, kwargs: dict[str, Any]) -> HttpResponse:
    try:
        return unless_seen(request, live_match(match), partial(view, request, match, **kwargs))
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect(request.seat_url)


def unavailable(
    request: HttpRequest, status: int, title: str, message: str, olympiad: Olympiad | None = None
) -> HttpResponse:
    if request.headers.get("HX-Request"):
        return HttpResponse(status=204, headers={"HX-Refresh": "true"})
    context = {"title": title, "why": message, **_unsent(request, olympiad)}
    return render(request, "hall/reports/unavailable.html", context, status=status)


def _table_changed(request: HttpRequest, round_: Round, entry: int | None) -> HttpResponse:
    """The page polls too, so that a second change does not leave it naming the wrong table."""
    now = changed_table(round_, entry)
    if request.headers.get("HX-Request"):
        seen = request.headers.get("X-Seen") == now.version
        return HttpResponse(status=204, headers={} if seen else {"HX-Refresh": "true"})
    context = {"round": round_, "now": now, **_unsent(request, round_.stage.event.olympiad)}
    if request.method != "POST":  # a refresh would send the report again
        context["page_version"] = now.version
    return render(request, "hall/reports/changed.html", context, status=410)


def _unsent(request: HttpRequest, olympiad: Olympiad | None) -> dict[str, Any]:
    """What the phone tried to send, and where it can go next."""
    sent = request.POST
    return {
        "link": "/".join(request.path.split("/")[:3]) + "/",
        "kept": sent.get("kept", ""),
        "play": (play := sent.get("play") or sent.get("record", "")),
        "entered": [] if play or "report" in sent else what_was_sent(request),
        "find_seat": olympiad and olympiad.public and reverse("find-seat", args=[olympiad.pk]),
    }
