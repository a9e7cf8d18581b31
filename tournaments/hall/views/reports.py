"""The pages behind a slip's QR code. They need no account, and show one match and nothing else."""

import re
import secrets
from collections.abc import Callable
from datetime import timedelta
from functools import partial, wraps
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from tournaments.core.errors import Refused
from tournaments.core.views.base import View, number_in, posted, refusals_in
from tournaments.core.views.live import unless_seen
from tournaments.core.views.resending import what_was_sent
from tournaments.hall.queries.changed_tables import changed_table
from tournaments.hall.queries.slip_codes import (
    RoundClosed,
    TableChanged,
    live_match,
    match_for_secret,
)
from tournaments.hall.services import reports
from tournaments.models import Match, Olympiad, Round
from tournaments.playing.views.score_sheets import has_sheet, run_sheet
from tournaments.results.forms.game import GameResultForm, check_seating
from tournaments.results.queries.matches import MatchDetail, match_detail
from tournaments.results.queries.reports import Claim, ReportedGame, reported_games_at
from tournaments.rules.entered_results import EnteredResult

PHONE_COOKIE = "phone"
PHONE_KNOWN_FOR = timedelta(days=14)


class SlipRequest(HttpRequest):
    phone: str  # a random id that its browser keeps


class SeatView(NamedTuple):
    """A game as one player sees it."""

    case: ReportedGame
    own: Claim | None
    disputes: bool
    to_confirm: Claim | None
    needs_another_phone: bool


def slip_view(*methods: str) -> Callable[[View], View]:
    """Pass the view the match for the URL's secret, and give the browser a phone id."""

    def decorate(view: View) -> View:
        @never_cache
        @require_http_methods([*methods, "HEAD"] if "GET" in methods else list(methods))
        @wraps(view)
        def guarded(request: SlipRequest, secret: str, **kwargs: Any) -> HttpResponse:
            known = request.COOKIES.get(PHONE_COOKIE, "")
            request.phone = known if re.fullmatch("[0-9a-f]{32}", known) else secrets.token_hex(16)
            try:
                response = _respond(view, request, secret, kwargs)
            except RoundClosed as closed:
                advice = _("If a result is missing or wrong, go to the desk.")
                response = _unavailable(request, 403, str(closed), advice, closed.olympiad)
            except TableChanged as changed:
                response = _table_changed(request, changed.round, kwargs.get("entry"))
            except Http404:
                message = _("The round has not begun, or this slip was replaced. Ask at the desk.")
                response = _unavailable(request, 404, _("This code opens no table"), message)
            response["Referrer-Policy"] = "same-origin"
            response["X-Robots-Tag"] = "noindex"
            # The page depends on this cookie, and setting it keeps the page out of the page cache.
            response.set_cookie(
                PHONE_COOKIE,
                request.phone,
                PHONE_KNOWN_FOR,
                path="/slip/",
                secure=request.is_secure(),
                httponly=True,
                samesite="Lax",
            )
            return response

        return guarded

    return decorate


def _respond(view: View, request: HttpRequest, secret: str, kwargs: dict[str, Any]) -> HttpResponse:
    match = match_for_secret(secret)
    try:
        return unless_seen(request, live_match(match), partial(view, request, match, **kwargs))
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect("slip-seat", secret, kwargs["entry"])


def _unavailable(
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


def _detail(match: Match) -> MatchDetail:
    return match_detail(match, match.round.stage.event.olympiad.short_names)


def _page(request: HttpRequest, name: str, detail: MatchDetail, **context: Any) -> HttpResponse:
    event = detail.match.round.stage.event
    context |= {"detail": detail, "event": event, "secret": detail.match.secret}
    context |= {"page_version": live_match(detail.match).version}
    return render(request, f"hall/reports/{name}.html", context)


@slip_view("GET")
def table(request: SlipRequest, match: Match, entry: int | None = None) -> HttpResponse:
    """Ask who is holding the phone, then show them the games."""
    detail = _detail(match)
    me = next((player.entrant for player in detail.players if player.entrant.id == entry), None)
    if me is None:
        return _page(request, "who", detail)
    games = [_seat_view(case, me.id, request.phone) for case in reported_games_at(detail)]
    theirs = [game for game in games if entry in game.case.lineup]
    to_confirm = (game for game in theirs if game.to_confirm and not game.needs_another_phone)
    to_report = (game for game in theirs if game.case.state == "out")
    return _page(
        request,
        "table",
        detail,
        me=me,
        games=games,
        has_sheet=has_sheet(match.round.stage.event),
        next_game=next(to_confirm, None) or next(to_report, None),
        # This page shows the messages itself, so that it can remove them when it is redrawn.
        notes=messages.get_messages(request),
        messages=(),
    )


def _seat_view(case: ReportedGame, entry: int, phone: str) -> SeatView:
    own, others = case.claim_by(entry), case.claims_beside(entry)
    open_to_players = not case.disputed and not case.played
    return SeatView(
        case,
        own,
        disputes=any(claim.entry == entry for claim in case.objections),
        to_confirm=others[0] if others and open_to_players else None,
        needs_another_phone=case.needs_another_phone(entry, phone),
    )


@slip_view("GET", "POST")
def report(request: SlipRequest, match: Match, entry: int, number: int) -> HttpResponse:
    detail = _detail(match)
    case = reports.case_for(detail, entry, number)
    form = GameResultForm(posted(request), request.FILES or None, detail, number)
    form.initial = {}  # a saved record may contain full names
    if form.is_valid():
        with refusals_in(form):
            return _send(request, match, entry, number, form.entered())
    me = detail.players[detail.result.seats.index(entry)].entrant
    return _page(request, "report", detail, me=me, case=case, form=form.focused())


@slip_view("GET", "POST")
def sheet(request: SlipRequest, match: Match, entry: int, number: int) -> HttpResponse:
    refusal = None
    try:
        reports.case_for(match_detail(match), entry, number)
    except Refused as error:
        refusal = error
    short = match.round.stage.event.olympiad.short_names
    send = partial(_send, request, match, entry, number)
    return run_sheet(request, match, number, short=short, submit=send, refusal=refusal)


def _send(
    request: SlipRequest, match: Match, entry: int, number: int, entered: EnteredResult
) -> HttpResponse:
    reports.report_game(match.secret, entry, number, entered, request.phone)
    return _done(request, match, entry, _("Your report is sent."))


@slip_view("POST")
def confirm(request: SlipRequest, match: Match, entry: int) -> HttpResponse:
    check_seating(request.POST.get("seating"), _detail(match))
    seen = number_in(request.POST, "report") or 0
    reports.confirm_report(match.secret, entry, seen, request.phone)
    return _done(request, match, entry, _("Thank you for confirming."))


@slip_view("POST")
def dispute(request: SlipRequest, match: Match, entry: int, number: int) -> HttpResponse:
    check_seating(request.POST.get("seating"), _detail(match))
    revision = number_in(request.POST, "revision") or 0
    reports.dispute_game(match.secret, entry, number, revision, request.phone)
    return _done(request, match, entry, _("The desk has been told."))


@slip_view("POST")
def withdraw(request: SlipRequest, match: Match, entry: int, number: int) -> HttpResponse:
    reports.withdraw_dispute(match.secret, entry, number)
    return _done(request, match, entry, _("You have withdrawn your dispute."))


def _done(request: HttpRequest, match: Match, entry: int, message: str) -> HttpResponse:
    """The message says only what was done, since the game's state can change while it shows."""
    messages.success(request, message)
    return redirect("slip-seat", match.secret, entry)
