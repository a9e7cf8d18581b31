"""A player's pages for one match. They need no account: a slip or a personal link opens them."""

from functools import partial
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.core.views.base import View, number_in, posted, refusals_in
from tournaments.hall.queries.slip_codes import (
    live_match,
)
from tournaments.hall.services import reports
from tournaments.models import Match
from tournaments.playing.views.score_sheets import has_sheet, run_sheet
from tournaments.results.forms.game import GameResultForm, check_seating
from tournaments.results.queries.matches import MatchDetail, match_detail
from tournaments.results.queries.reports import Claim, ReportedGame, reported_games_at
from tournaments.rules.entered_results import EnteredResult


class SeatRequest(HttpRequest):
    phone: str  # a random id that its browser keeps
    seat_url: str  # the player's page for this match, with the others below it
    my_page: str  # the address of their own page, if they came through it


class SeatView(NamedTuple):
    """A game as one player sees it."""

    case: ReportedGame
    own: Claim | None
    disputes: bool
    to_confirm: Claim | None
    needs_another_phone: bool


def _detail(match: Match) -> MatchDetail:
    return match_detail(match, match.round.stage.event.olympiad.short_names)


def _page(request: SeatRequest, name: str, detail: MatchDetail, **context: Any) -> HttpResponse:
    event = detail.match.round.stage.event
    context |= {"detail": detail, "event": event}
    context |= {"page_version": live_match(detail.match).version}
    return render(request, f"hall/reports/{name}.html", context)


def table(request: SeatRequest, match: Match, entry: int | None = None) -> HttpResponse:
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


def report(request: SeatRequest, match: Match, entry: int, number: int) -> HttpResponse:
    detail = _detail(match)
    case = reports.case_for(detail, entry, number)
    form = GameResultForm(posted(request), request.FILES or None, detail, number)
    form.initial = {}  # a saved record may contain full names
    if form.is_valid():
        with refusals_in(form):
            return _send(request, match, entry, number, form.entered())
    me = detail.players[detail.result.seats.index(entry)].entrant
    return _page(request, "report", detail, me=me, case=case, form=form.focused())


def sheet(request: SeatRequest, match: Match, entry: int, number: int) -> HttpResponse:
    refusal = None
    try:
        reports.case_for(match_detail(match), entry, number)
    except Refused as error:
        refusal = error
    short = match.round.stage.event.olympiad.short_names
    send = partial(_send, request, match, entry, number)
    return run_sheet(request, match, number, short=short, submit=send, refusal=refusal)


def _send(
    request: SeatRequest, match: Match, entry: int, number: int, entered: EnteredResult
) -> HttpResponse:
    reports.report_game(match.secret, entry, number, entered, request.phone)
    return _done(request, _("Your report is sent."))


def confirm(request: SeatRequest, match: Match, entry: int) -> HttpResponse:
    check_seating(request.POST.get("seating"), _detail(match))
    seen = number_in(request.POST, "report") or 0
    reports.confirm_report(match.secret, entry, seen, request.phone)
    return _done(request, _("Thank you for confirming."))


def dispute(request: SeatRequest, match: Match, entry: int, number: int) -> HttpResponse:
    check_seating(request.POST.get("seating"), _detail(match))
    revision = number_in(request.POST, "revision") or 0
    reports.dispute_game(match.secret, entry, number, revision, request.phone)
    return _done(request, _("The desk has been told."))


def withdraw(request: SeatRequest, match: Match, entry: int, number: int) -> HttpResponse:
    reports.withdraw_dispute(match.secret, entry, number)
    return _done(request, _("You have withdrawn your dispute."))


def _done(request: SeatRequest, message: str) -> HttpResponse:
    """The message says only what was done, since the game's state can change while it shows."""
    messages.success(request, message)
    return redirect(request.seat_url)


# Each page's address below the seat's, the end of its URL name, its view and its methods.
SEAT_PAGES: tuple[tuple[str, str, View, tuple[str, ...]], ...] = (
    ("", "seat", table, ("GET",)),
    ("confirm/", "confirm", confirm, ("POST",)),
    ("games/<int:number>/", "report", report, ("GET", "POST")),
    ("games/<int:number>/sheet/", "sheet", sheet, ("GET", "POST")),
    ("games/<int:number>/dispute/", "dispute", dispute, ("POST",)),
    ("games/<int:number>/withdraw/", "withdraw", withdraw, ("POST",)),
)
