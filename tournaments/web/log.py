"""Who changed what, and when."""

from django.http import HttpResponse
from django.urls import path

from tournaments.models import Event, Olympiad
from tournaments.queries.log import told
from tournaments.queries.rights import Right
from tournaments.web.doors import Request, door, page, paged


def log_page(request: Request, scope: Event | Olympiad) -> HttpResponse:
    listed = paged(request, scope.changes.select_related("actor", "event"), 50)
    return page(request, "log/log.html", {"listed": listed, "lines": told(listed)})


urlpatterns = [
    path("events/<int:pk>/log/", door(Event, Right.INSIDE)(log_page), name="log"),
    path("olympiads/<int:pk>/log/", door(Olympiad, Right.OWN)(log_page), name="olympiad-log"),
]
