"""The public grid of rooms by hours."""

from datetime import date

from django.http import Http404, HttpResponse
from django.utils import timezone

from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, page, view_of
from tournaments.models import Olympiad
from tournaments.timetable.queries.grid import day_of, opening_day, sessions_by_day


@view_of(Olympiad, Right.VIEW)
def one_day(request: Request, olympiad: Olympiad, day: str = "") -> HttpResponse:
    days = sessions_by_day(olympiad)
    chosen = _read_day(day) if day else opening_day(days, timezone.now(), timezone.localdate())
    shown = [day_of(olympiad, chosen, days[chosen])] if chosen in days else []
    context = {"dates": list(days), "chosen": chosen, "days": shown}
    return page(request, "timetable/grid.html", context, tab="schedule")


@view_of(Olympiad, Right.VIEW)
def every_day(request: Request, olympiad: Olympiad) -> HttpResponse:
    days = sessions_by_day(olympiad)
    shown = [day_of(olympiad, day, sessions) for day, sessions in days.items()]
    return page(
        request, "timetable/grid.html", {"dates": list(days), "days": shown}, tab="schedule"
    )


def _read_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise Http404 from None
