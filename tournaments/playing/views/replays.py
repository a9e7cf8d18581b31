"""A recorded game: its replay and its download."""

from django.http import HttpResponse
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, number_in, page, view_of
from tournaments.core.views.languages import for_programs
from tournaments.models import Match
from tournaments.playing.queries import analyses as queries
from tournaments.playing.queries.replays import Withheld, recorded

SECONDS = (3, 10, 30, 120, 300)


@view_of(Match, Right.VIEW)
def replay(request: Request, match: Match, number: int) -> HttpResponse:
    game = recorded(match, number, request.access)
    row = game.played.game
    # A copy could not take an analysis back when another game on that pasture begins.
    is_copy = getattr(request, "for_public_copy", False)
    may_ask = not is_copy and not game.withheld
    found = queries.visible_analyses(queries.game_analyses(row), request.access, may_ask)
    context = {
        "may_ask": may_ask,
        "in_play": not is_copy and game.withheld == Withheld.IN_PLAY,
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
