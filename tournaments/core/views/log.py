from django.http import HttpResponse

from tournaments.core.log import log_lines
from tournaments.core.views.base import Request, page, paged
from tournaments.models import Event, Olympiad


def log_page(request: Request, scope: Event | Olympiad) -> HttpResponse:
    listed = paged(request, scope.changes.select_related("actor", "event"), 50)
    return page(request, "core/log.html", {"listed": listed, "lines": log_lines(listed)})
