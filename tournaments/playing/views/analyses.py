"""Asking for a game's analysis, trying a move, and deciding a stopped game."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, number_in, page, view_of
from tournaments.models import Match
from tournaments.models.analyses import Analysis
from tournaments.playing.queries import variations
from tournaments.playing.queries.analyses import offers
from tournaments.playing.queries.replays import recorded
from tournaments.playing.services import analyses, rulings
from tournaments.results.queries.matches import match_detail


@view_of(Match, Right.SCORE, "POST")
def analyse(request: Request, match: Match, number: int) -> HttpResponse:
    game = recorded(match, number, request.access).played.game
    kind, seconds = request.POST.get("kind", ""), number_in(request.POST, "seconds")
    analyses.analyse_game(request.user, game, kind, seconds)
    return redirect(f"{reverse('replay', args=[match.pk, number])}#study-{kind}")


@view_of(Match, Right.VIEW, "POST")
def ask(request: Request, match: Match, number: int) -> HttpResponse:
    game = recorded(match, number, request.access)
    kind = analyses.analyse_for_visitor(game, request.POST.get("kind", "")).kind
    return redirect(f"{reverse('replay', args=[match.pk, number])}#study-{kind}")


@view_of(Match, Right.VIEW, "GET", "POST")
def try_move(request: Request, match: Match, number: int) -> HttpResponse:
    """The address holds the line up to the reader's last move, so Back and Reload both work."""
    game = recorded(match, number, request.access)
    given = request.POST if request.method == "POST" else request.GET
    move, line = number_in(given, "move") or 0, given.get("line", "").split()
    if request.method == "POST" and not game.withheld:
        if not (action := given.get("action", "").strip()):
            raise Refused(_("Choose a move to try."))
        reply = analyses.try_line(game, move, [*line, action], number_in(given, "revision"))
        return redirect(f"{request.path}?{urlencode({'move': move, 'line': reply.line})}")
    try:
        tried = variations.tried_line(game, move, line)
    except Refused as refusal:
        messages.error(request, refusal.message)
        return redirect("replay", match.pk, number)
    engine = match.round.stage.event.engine
    context = {
        "game": game,
        "names": game.names,
        "study": engine.replies,
        "picture": tried.picture,
        "move": move,
        "review": engine.reviewer and offers([engine.reviewer], game.analyses())[0].finished,
        "tried": tried,
        "before": line and urlencode({"move": move, "line": " ".join(line[:-1])}),
        "position": game.frame(None, tried.variation.record).position,
    }
    return page(request, "games/try_move.html", context, tab="tables")


@view_of(Analysis, Right.RUN, "POST")
def apply(request: Request, analysis: Analysis) -> HttpResponse:
    at_desk = "at_desk" in request.GET
    rulings.apply_ruling(request.user, analysis, if_undecided=at_desk)
    game = analysis.game
    assert game
    message = _("%(match)s, game %(number)d: the result is now %(result)s.")
    result = match_detail(game.match).saved[game.number].summary
    messages.success(
        request, message % {"match": game.match, "number": game.number, "result": result}
    )
    return redirect("desk", analysis.event_id) if at_desk else redirect(game.match)


@view_of(Match, Right.RUN, "POST")
def keep_score(request: Request, match: Match, number: int) -> HttpResponse:
    rulings.keep_score(request.user, match, number, number_in(request.POST, "revision"))
    message = _("%(match)s, game %(number)d: the score stands.")
    messages.success(request, message % {"match": match, "number": number})
    return redirect("desk", match.round.stage.event_id)
