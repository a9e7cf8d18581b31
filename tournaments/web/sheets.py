"""The score sheet: a table follows its game on a phone, and hands in the record at the end."""

from collections.abc import Callable
from hashlib import sha256

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _

from tournaments.errors import Conflict, Refused
from tournaments.models import Event, Match
from tournaments.queries.matches import card_of
from tournaments.queries.rights import Right
from tournaments.queries.sheets import sheet_of, sheet_slip
from tournaments.rules.slips import Slip
from tournaments.services import results
from tournaments.web.doors import Request, door, number_in


def has_sheet(event: Event) -> bool:
    return sheet_of(event) is not None


def run_sheet(
    request: HttpRequest,
    match: Match,
    number: int,
    *,
    short: bool,
    submit: Callable[[Slip], HttpResponse],
) -> HttpResponse:
    """Show the sheet, or hand its record to `submit`. The caller has checked who is asking.

    The game is kept in the browser, so nothing is asked of the site between the first page and
    the last. The slip holds the record alone: settling it gives the score.
    """
    event = match.round.stage.event
    sheet, card = sheet_of(event), card_of(match, short)
    if sheet is None or (number not in card.saved and not 1 <= number <= card.due):
        raise Http404
    sitting, refusal = card.sitting(number), None
    play = request.POST.get("play", "")
    if not sitting.playable:
        refusal = Refused(_("This match was forfeited, so there is no game to follow."))
    elif request.method == "POST":
        try:
            return submit(sheet_slip(sheet, card_of(match), number, play))
        except Refused as error:
            refusal, card = error, card_of(match, short)
    saved = card.saved.get(number)
    revision = saved.game.revision if saved else 0
    if request.method == "POST" and not isinstance(refusal, Conflict):
        revision = number_in(request.POST, "revision") or 0
    entries = [card.result.seats[seat] for seat in sitting.playing]
    context = {
        "sheet_event": event,
        "card": card,
        "number": number,
        "played": card.played(number),
        "revision": revision,
        "names": [card.names[seat] for seat in sitting.rotation] if sitting.playable else [],
        "start": sheet.start(sitting.setup) if sitting.playable else None,
        # With the seed, so that another database with the same ids finds no game of this one's.
        "match_key": _digest(match.round.stage.seed, match.pk, entries),
        "basis": _digest(sitting.setup.kit, sorted(sitting.setup.options.items())),
        "refusal": refusal and refusal.message,
        "play": play,
        "kept": request.POST.get("kept", ""),
        "at_the_desk": hasattr(request, "access"),
    }
    return render(request, f"games/{event.game}/sheet.html", context)


def _digest(*values: object) -> str:
    return sha256(repr(values).encode()).hexdigest()[:24]


@door(Match, Right.SCORE, "GET", "POST")
def scorers_sheet(request: Request, match: Match, number: int) -> HttpResponse:
    def save(slip: Slip) -> HttpResponse:
        results.save_game(request.user, match, number, slip, number_in(request.POST, "revision"))
        messages.success(request, _("The record and the score are saved."))
        return redirect(match)

    return run_sheet(request, match, number, short=False, submit=save)


urlpatterns = [
    path("matches/<int:pk>/games/<int:number>/sheet/", scorers_sheet, name="score-sheet"),
]
