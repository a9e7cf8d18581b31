"""The score sheet: players record their game on a phone, and send the record at the end."""

import re
from collections.abc import Callable
from datetime import timedelta

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, number_in, view_of
from tournaments.models import Match
from tournaments.playing.queries.score_sheets import (
    SheetStart,
    has_sheet,
    record_head,
    sheet_result,
)
from tournaments.results.queries.matches import match_detail
from tournaments.results.services import results
from tournaments.rules.entered_results import EnteredResult

KEPT_FOR = timedelta(days=14)  # as in kept.js


def run_sheet(
    request: HttpRequest,
    match: Match,
    number: int,
    *,
    short: bool,
    submit: Callable[[EnteredResult], HttpResponse],
    refusal: Refused | None = None,
) -> HttpResponse:
    """Shows the sheet, or passes its result to `submit`. The caller checks permissions.

    The browser keeps the game, so there are no requests between opening the sheet and sending it.
    A `refusal` is shown on this page, so that the stored game appears beside it.
    """
    event, detail = match.round.stage.event, match_detail(match)
    sheet = event.engine.sheet
    if sheet is None or (number not in detail.saved and not 1 <= number <= detail.due):
        raise refusal or Http404()
    sent, game_context = request.POST, detail.game_context(number)
    if not game_context.playable:
        refusal = Refused(_("This match was forfeited, so there is no game to record."))
    elif not (has_sheet(event) or sent.get("began")):
        refusal = Refused(_("The score sheet does not support this event's set-up."))
    elif request.method == "POST" and not refusal:
        try:
            entered = sheet_result(
                sheet, detail, number, sent.get("play", ""), sent.get("began", "")
            )
            return _accepted(request, submit(entered))
        except Refused as error:
            refusal, detail = error, match_detail(match)
    began, shown = SheetStart.of(detail, number), match_detail(match, short) if short else detail
    saved = detail.saved.get(number)
    revision = saved.game.revision if saved else 0
    context = {
        "sheet_event": event,
        "detail": shown,
        "number": number,
        "played": shown.played(number),
        "refusal": refusal and refusal.message,
        "conflict": isinstance(refusal, Conflict),
        "play": sent.get("play", ""),
        "kept": sent.get("kept", ""),
        "at_the_desk": hasattr(request, "access"),
    }
    if game_context.playable and has_sheet(event):
        retrying = request.method == "POST" and not isinstance(refusal, Conflict)
        context |= {
            "start": sheet.start(game_context.setup),
            "match_key": began.match,
            "beginning": {
                "began": began.signed,
                "basis": began.basis,
                "playing": began.playing,
                "revision": revision,
                "names": [shown.names[seat] for seat in game_context.rotation],
                "head": record_head(sheet, shown, game_context),
            },
            # A second attempt keeps its players and revision, unless a conflict has been shown.
            "began": sent.get("began") or began.signed,
            "revision": (number_in(sent, "revision") or 0) if retrying else revision,
        }
    return render(request, f"games/{event.game}/sheet.html", context)


def _accepted(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Sets a cookie that tells the browser, on any later page, that this game has been saved."""
    game = request.POST.get("game", "")
    if re.fullmatch(r"[0-9a-z]{1,32}", game):
        secure = request.is_secure()
        response.set_cookie(f"sent-{game}", "1", KEPT_FOR, secure=secure, samesite="Lax")
    return response


@view_of(Match, Right.SCORE, "GET", "POST")
def at_desk(request: Request, match: Match, number: int) -> HttpResponse:
    def save(entered: EnteredResult) -> HttpResponse:
        results.save_game(request.user, match, number, entered, number_in(request.POST, "revision"))
        messages.success(request, _("The record and the score are saved."))
        return redirect(match)

    return run_sheet(request, match, number, short=False, submit=save)
