"""Certificates to print, one to a sheet."""

from django.http import HttpResponse
from django.urls import path, reverse
from django.utils import timezone

from tournaments.models import Event
from tournaments.models.awards import Title
from tournaments.queries import certificates
from tournaments.queries.rights import Right
from tournaments.web.awards.shared import title_routes
from tournaments.web.doors import Request, door, number_in, page, paged


@door(Event, Right.INSIDE)
def of_event(request: Request, event: Event) -> HttpResponse:
    batch = certificates.for_event(event, _everyone(request))
    return _sheets(request, batch, reverse("event-medals", args=[event.pk]), "event-medals")


def of_title(request: Request, title: Title) -> HttpResponse:
    batch = certificates.for_title(title, _everyone(request))
    return _sheets(request, batch, title.get_absolute_url(), "pentamind")


def _everyone(request: Request) -> bool:
    return bool(number_in(request.GET, "everyone"))


def _sheets(request: Request, batch: certificates.Batch, origin: str, tab: str) -> HttpResponse:
    context = {
        "batch": batch,
        "listed": paged(request, batch.certificates),
        "everyone": _everyone(request),
        "origin": origin,
        "day": timezone.localdate(batch.awarded_at),
    }
    return page(request, "awards/certificates.html", context, tab)


urlpatterns = [
    path("events/<int:pk>/certificates/", of_event, name="certificates"),
    *title_routes("certificates", of_title, Right.INSIDE),
]
