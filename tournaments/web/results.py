"""A match's page, and entering its results."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import path, reverse
from django.utils.translation import gettext as _

from tournaments.errors import Refused
from tournaments.models import Game, Match
from tournaments.queries.matches import MatchCard, Played, card_of, next_open_match, reasons_for
from tournaments.queries.rights import Right
from tournaments.services import results
from tournaments.web.doors import Request, back, door, number_in, page, posted, refusals_in
from tournaments.web.slip_form import SlipForm


@door(Match, Right.VIEW)
def one_match(request: Request, match: Match) -> HttpResponse:
    card = card_of(match, request.access.short_names)
    games = [
        (number, card.played(number)) for number in sorted({*range(1, card.due + 1), *card.saved})
    ]
    context = {"card": card, "games": games, "reasons": reasons_for(match, request.access)}
    return page(request, "results/match.html", context, tab="tables")


@door(Match, Right.SCORE, "GET", "POST")
def enter(request: Request, match: Match, number: int) -> HttpResponse:
    card = card_of(match)
    if number not in card.saved and not 1 <= number <= card.due:
        raise Http404
    if not card.sitting(number).playable:
        raise Refused(_("This match was forfeited. Undo the forfeit to enter a result."))
    form = SlipForm(posted(request), request.FILES or None, card, number)
    if form.is_valid():
        with refusals_in(form):
            revision = form.cleaned_data["revision"]
            first = results.save_game(request.user, match, number, form.slip(), revision)
            if first or not revision:
                return _on_to_the_next(match, number)
            messages.success(request, _("The correction is saved."))
            return redirect(match)
    context = {
        "card": card,
        "number": number,
        "played": card.played(number),
        "form": form.focused(),
        "saved": just_saved(request),
    }
    return page(request, "results/enter.html", context, tab="desk")


def _on_to_the_next(match: Match, number: int | None = None) -> HttpResponse:
    card = next_open_match(match)
    url = reverse("desk", args=[match.round.stage.event_id])
    if card:
        url = reverse("enter", args=[card.match.pk, card.next_game])
    saved = match.games.filter(number=number).first() if number else None
    return redirect(f"{url}?saved={saved.pk}" if saved else url)


def just_saved(request: Request) -> tuple[MatchCard, Played] | None:
    """The game that was saved on the page before, so that its verdict can appear on this one."""
    pk = number_in(request.GET, "saved")
    games = Game.objects.filter(pk=pk or 0, match__round__stage__event=request.access.event)
    game = games.select_related("match__round__stage__event").first() if pk else None
    if game is None:
        return None
    card = card_of(game.match)
    played = card.played(game.number)
    return (card, played) if played else None


@door(Match, Right.SCORE, "POST")
def clear(request: Request, match: Match, number: int) -> HttpResponse:
    results.clear_game(request.user, match, number, number_in(request.POST, "revision"))
    messages.success(request, _("The result is cleared. The log keeps what it was."))
    return redirect(match)


class AbsentForm(forms.Form):
    def __init__(self, data: QueryDict, match: Match) -> None:
        super().__init__(data)
        seated = [(entry, entry) for entry in match.seats.values_list("entry_id", flat=True)]
        for name in ("absent", "seen"):
            self.fields[name] = forms.TypedMultipleChoiceField(
                choices=seated, coerce=int, required=False
            )


@door(Match, Right.SCORE, "POST")
def forfeit(request: Request, match: Match) -> HttpResponse:
    form = AbsentForm(request.POST, match)
    if not form.is_valid():
        raise Refused(_("Name only players who sit at this table."))
    absent, seen = form.cleaned_data["absent"], form.cleaned_data["seen"]
    if not absent and not seen:
        raise Refused(_("Tick whoever is absent."))
    results.set_absent(request.user, match, absent, seen)
    messages.success(request, _("The forfeit is saved.") if absent else _("The forfeit is undone."))
    return _on_to_the_next(match) if absent else redirect(match)


@door(Match, Right.RUN, "POST")
def end(request: Request, match: Match) -> HttpResponse:
    ended = "reopen" not in request.POST
    results.end_match(request.user, match, ended)
    messages.success(request, _("The match is ended.") if ended else _("The match goes on."))
    return back(request, match)


urlpatterns = [
    path("matches/<int:pk>/", one_match, name="match"),
    path("matches/<int:pk>/games/<int:number>/enter/", enter, name="enter"),
    path("matches/<int:pk>/games/<int:number>/clear/", clear, name="clear-game"),
    path("matches/<int:pk>/forfeit/", forfeit, name="forfeit"),
    path("matches/<int:pk>/end/", end, name="end-match"),
]
