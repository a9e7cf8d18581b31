"""The page "Where do I sit?"."""

from django.http import HttpResponse

from tournaments.core.cache import version_of
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, number_in, page, paged, view_of
from tournaments.hall.queries.seat_finder import people_named, person_at, whereabouts
from tournaments.models import Olympiad
from tournaments.rules.names import MAX_NAME, tidy


@view_of(Olympiad, Right.VIEW)
def find_seat(request: Request, olympiad: Olympiad) -> HttpResponse:
    version = version_of(olympiad, list(olympiad.events.all()))
    if request.headers.get("X-Seen") == version:
        return HttpResponse(status=204)
    access, words = request.access, tidy(request.GET.get("name", ""))[:MAX_NAME]
    chosen = number_in(request.GET, "person")
    found = person_at(access, chosen) if chosen else people_named(access, words)
    context = {"page_version": version, "words": words, "listed": paged(request, found, 30)}
    if len(found) == 1:
        person = found[0]
        events = whereabouts([person.id], access.short_names)[person.id]
        context |= {"person": person, "events": events}
    return page(request, "hall/find_seat.html", context)
