"""A recorded game: its replay, its analyses and its download."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, number_in, page, view_of
from tournaments.core.views.languages import for_programs
from tournaments.models import Match
from tournaments.models.analyses import Analysis
from tournaments.playing.queries import analyses as queries
from tournaments.playing.queries.replays import recorded
from tournaments.playing.services import analyses

SECONDS = (3, 10, 30, 120, 300)


@view_of(Match, Right.VIEW)
def replay(request: Request, match: Match, number: int) -> HttpResponse:
    game = recorded(match, number, request.access)
    row = game.played.game
    found = queries.visible_analyses(queries.game_analyses(row), request.access)
    context = {
        "game": game,
        "names": game.names,
        "frame": game.frame(number_in(request.GET, "move")),
        "offers": queries.offers(queries.game_analysers(row), found),
        "analyse_url": reverse("analyse-game", args=[match.pk, number]),
        "time_limits": SECONDS,
    }
    return page(request, "games/replay.html", context, tab="tables")


@view_of(Match, Right.VIEW)
@for_programs
def download(request: Request, match: Match, number: int) -> HttpResponse:
    text = recorded(match, number, request.access).text
    name = slugify(f"{request.access.event} {match} {number}", allow_unicode=True)[-100:]
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.txt")}
    return HttpResponse(text, "text/plain; charset=utf-8", headers=headers)


@view_of(Match, Right.SCORE, "POST")
def analyse(request: Request, match: Match, number: int) -> HttpResponse:
    game = recorded(match, number, request.access).played.game
    kind, seconds = request.POST.get("kind", ""), number_in(request.POST, "seconds")
    analyses.analyse_game(request.user, game, kind, seconds)
    return redirect(f"{reverse('replay', args=[match.pk, number])}#study-{kind}")


@view_of(Analysis, Right.RUN, "POST")
def apply(request: Request, analysis: Analysis) -> HttpResponse:
    analyses.apply_ruling(request.user, analysis)
    messages.success(request, _("The adjudication is now the game's result."))
    return redirect(analysis.game.match if analysis.game else analysis.event)
