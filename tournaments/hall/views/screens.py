"""The projector, for one event or a whole olympiad, and the page "Where do I sit?"."""

from collections.abc import Callable

from django.http import HttpResponse, JsonResponse
from django.utils.cache import add_never_cache_headers

from tournaments.core.live import Live, live_event, live_olympiad
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, live_page, number_in, page, paged, view_of
from tournaments.core.views.languages import for_the_hall
from tournaments.core.views.live import unless_seen
from tournaments.hall.queries.projector import projection
from tournaments.hall.queries.seat_finder import live_seats, people_named, person_at, whereabouts
from tournaments.models import Event, Olympiad
from tournaments.rules.names import MAX_NAME, tidy

SCREENS = ("seatings", "standings", "clock")
USUAL_SECONDS = 10


@view_of(Event, Right.VIEW)
@for_the_hall
def event_projector(request: Request, event: Event) -> HttpResponse:
    return _project(request, live_event(event), lambda: [event])


@view_of(Olympiad, Right.VIEW)
@for_the_hall
def olympiad_projector(request: Request, olympiad: Olympiad) -> HttpResponse:
    return _project(request, live_olympiad(olympiad), lambda: list(olympiad.events.all()))


def _project(request: Request, live: Live, events: Callable[[], list[Event]]) -> HttpResponse:
    """Return the page, or JSON when its script polls with the last version in `X-Seen`."""
    if "X-Seen" not in request.headers:
        context = {
            "screens": [s for s in SCREENS if s in request.GET.getlist("show")] or SCREENS,
            "seconds": min(number_in(request.GET, "seconds") or USUAL_SECONDS, 600),
        }
        return page(request, "hall/projector.html", context)

    def data() -> HttpResponse:
        return JsonResponse({"seen": live.version, **projection(request.access.olympiad, events())})

    response = unless_seen(request, live, data)
    add_never_cache_headers(response)
    return response


@view_of(Olympiad, Right.VIEW)
def find_seat(request: Request, olympiad: Olympiad) -> HttpResponse:
    access, query = request.access, tidy(request.GET.get("name", ""))[:MAX_NAME]
    chosen = number_in(request.GET, "person")
    found = person_at(access, chosen) if chosen else people_named(access, query)
    context = {"query": query, "listed": paged(request, found, 30)}
    if len(found) != 1:
        return page(request, "hall/find_seat.html", context)
    person = found[0]
    events = whereabouts([person.id], access.short_names)[person.id]
    context |= {
        "person": person,
        "events": events,
        "live_url": f"{request.path}?person={person.id}",
    }
    live = live_seats(olympiad, person.id, events)
    return live_page(request, live, "hall/find_seat.html", lambda: context)
