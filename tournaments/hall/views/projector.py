"""The projector's page, for one event or a whole olympiad, and the news that it asks for."""

from django.http import HttpResponse, JsonResponse
from django.utils.cache import add_never_cache_headers

from tournaments.core.cache import version_of
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, number_in, page, view_of
from tournaments.hall.queries.projector import projection
from tournaments.models import Event, Olympiad

SCREENS = ("seatings", "standings", "clock")
USUAL_SECONDS = 10


@view_of(Event, Right.VIEW)
def event_projector(request: Request, event: Event) -> HttpResponse:
    return _project(request, [event])


@view_of(Olympiad, Right.VIEW)
def olympiad_projector(request: Request, olympiad: Olympiad) -> HttpResponse:
    return _project(request, list(olympiad.events.all()))


def _project(request: Request, events: list[Event]) -> HttpResponse:
    """The page asks at its own address, saying what it has seen."""
    if "X-Seen" not in request.headers:
        context = {
            "screens": [s for s in SCREENS if s in request.GET.getlist("show")] or SCREENS,
            "seconds": min(number_in(request.GET, "seconds") or USUAL_SECONDS, 600),
        }
        return page(request, "hall/projector.html", context)
    olympiad = request.access.olympiad
    seen = version_of(olympiad, events)
    response = HttpResponse(status=204)
    if request.headers["X-Seen"] != seen:
        response = JsonResponse({"seen": seen, **projection(olympiad, events)})
    add_never_cache_headers(response)
    return response
