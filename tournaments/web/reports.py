"""The pages behind a slip's QR code. They need no account, and show one match and nothing else."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from tournaments.errors import Refused
from tournaments.models import Match
from tournaments.queries.matches import MatchCard, card_of
from tournaments.queries.reports import cases_at
from tournaments.queries.slip_codes import RoundClosed, match_behind
from tournaments.rules.slips import Slip
from tournaments.services import reports
from tournaments.web.doors import View, number_in, posted, refusals_in
from tournaments.web.sheets import has_sheet, run_sheet
from tournaments.web.slip_form import SlipForm


def slip_door(*methods: str) -> Callable[[View], View]:
    """Hand the view the match that the URL's secret opens."""

    def decorate(view: View) -> View:
        @never_cache
        @require_http_methods([*methods, "HEAD"] if "GET" in methods else list(methods))
        @wraps(view)
        def guarded(request: HttpRequest, secret: str, **kwargs: Any) -> HttpResponse:
            try:
                response = _enter(view, request, secret, kwargs)
            except RoundClosed as closed:
                response = _shut(request, 403, _("The round is closed"), str(closed))
            except Http404:
                message = _("The round has not begun, or this slip was replaced. Ask at the desk.")
                response = _shut(request, 404, _("This code opens no table"), message)
            response["Referrer-Policy"] = "same-origin"
            response["X-Robots-Tag"] = "noindex"
            return response

        return guarded

    return decorate


def _enter(view: View, request: HttpRequest, secret: str, kwargs: dict[str, Any]) -> HttpResponse:
    match = match_behind(secret)
    if request.headers.get("X-Seen") == match.round.stage.event.token:
        return HttpResponse(status=204)
    try:
        return view(request, match, **kwargs)
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect("slip-seat", secret, kwargs["entry"])


def _shut(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    if request.headers.get("HX-Request"):
        return HttpResponse(status=204, headers={"HX-Refresh": "true"})
    return render(request, "reports/shut.html", {"title": title, "why": message}, status=status)


def _card(match: Match) -> MatchCard:
    return card_of(match, match.round.stage.event.olympiad.short_names)


def _page(request: HttpRequest, name: str, card: MatchCard, **context: Any) -> HttpResponse:
    event = card.match.round.stage.event
    frame = {"card": card, "event": event, "secret": card.match.secret, "seen": event.token}
    return render(request, f"reports/{name}.html", frame | context)


@slip_door("GET")
def table(request: HttpRequest, match: Match, entry: int | None = None) -> HttpResponse:
    """First it asks who is holding the phone, then it shows them the games."""
    card = _card(match)
    me = next((player.entrant for player in card.players if player.entrant.id == entry), None)
    if me is None:
        return _page(request, "who", card)
    cases = cases_at(card)
    theirs = [case for case in cases if entry in case.lineup]
    to_confirm = (c for c in theirs if c.state == "reported" and c.claims[0].entry != entry)
    to_report = (case for case in theirs if case.state == "out")
    return _page(
        request,
        "table",
        card,
        me=me,
        cases=cases,
        has_sheet=has_sheet(match.round.stage.event),
        next_case=next(to_confirm, None) or next(to_report, None),
    )


@slip_door("GET", "POST")
def report(request: HttpRequest, match: Match, entry: int, number: int) -> HttpResponse:
    card = _card(match)
    case = reports.case_for(card, entry, number)
    form = SlipForm(posted(request), request.FILES or None, card, number)
    form.initial = {}  # a saved record may hold whole names
    if form.is_valid():
        with refusals_in(form):
            return _send(request, match, entry, number, form.slip())
    me = card.players[card.result.seats.index(entry)].entrant
    return _page(request, "report", card, me=me, case=case, form=form.focused())


@slip_door("GET", "POST")
def sheet(request: HttpRequest, match: Match, entry: int, number: int) -> HttpResponse:
    if request.method != "POST":  # a refusal then comes on the sheet, beside the game it keeps
        reports.case_for(card_of(match), entry, number)
    short = match.round.stage.event.olympiad.short_names
    send = partial(_send, request, match, entry, number)
    return run_sheet(request, match, number, short=short, submit=send)


def _send(request: HttpRequest, match: Match, entry: int, number: int, slip: Slip) -> HttpResponse:
    told = {
        "reported": _("Your report is sent. It counts once somebody else confirms it."),
        "saved": _("That result is saved."),
        "disputed": _("Not everybody says the same, so the arbiter will decide."),
    }
    messages.info(request, told[reports.report_game(match.secret, entry, number, slip)])
    return redirect("slip-seat", match.secret, entry)


@slip_door("POST")
def confirm(request: HttpRequest, match: Match, entry: int) -> HttpResponse:
    reports.confirm_report(match.secret, entry, number_in(request.POST, "report") or 0)
    messages.success(request, _("Thank you. The result is saved."))
    return redirect("slip-seat", match.secret, entry)


@slip_door("POST")
def dispute(request: HttpRequest, match: Match, entry: int, number: int) -> HttpResponse:
    reports.dispute_game(match.secret, entry, number, number_in(request.POST, "revision") or 0)
    messages.info(request, _("The desk has been told. Stay at your table for the arbiter."))
    return redirect("slip-seat", match.secret, entry)


SEAT = "slip/<str:secret>/<int:entry>/"
urlpatterns = [
    path("slip/<str:secret>/", table, name="slip"),
    path(SEAT, table, name="slip-seat"),
    path(SEAT + "confirm/", confirm, name="slip-confirm"),
    path(SEAT + "games/<int:number>/", report, name="slip-report"),
    path(SEAT + "games/<int:number>/sheet/", sheet, name="slip-sheet"),
    path(SEAT + "games/<int:number>/dispute/", dispute, name="slip-dispute"),
]
