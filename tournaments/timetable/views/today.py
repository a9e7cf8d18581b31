"""The chief arbiter's live board."""

from django.http import HttpResponse
from django.utils import timezone

from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, page, view_of
from tournaments.models import Olympiad
from tournaments.timetable.queries.today import board_of


@view_of(Olympiad, Right.VIEW_ALL)
def today(request: Request, olympiad: Olympiad) -> HttpResponse:
    board = board_of(request.access, request.user, timezone.now())
    # The date is in the version because the page names the day of every other day's session.
    version = f"{board.version}-{timezone.localdate()}"
    if request.headers.get("X-Seen") == version:
        return HttpResponse(status=204)
    context = {"sections": board.sections(), "page_version": version, "day": timezone.localdate()}
    return page(request, "timetable/today.html", context)
