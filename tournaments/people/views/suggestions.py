"""The known people that a field offers as a name is typed."""

from django.http import HttpResponse, JsonResponse

from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, view_of
from tournaments.models import Event, Olympiad
from tournaments.people.queries.descriptions import suggestions


@view_of(Olympiad, Right.FRONT_DESK)
def for_olympiad(request: Request, olympiad: Olympiad) -> HttpResponse:
    return _suggested(request)


@view_of(Event, Right.VIEW)
def for_event(request: Request, event: Event) -> HttpResponse:
    return _suggested(request)


def _suggested(request: Request) -> HttpResponse:
    found = suggestions(request.user, request.access, request.GET.get("q", ""))
    response = JsonResponse({"people": [one._asdict() for one in found]})
    response["Cache-Control"] = "no-store"
    return response
