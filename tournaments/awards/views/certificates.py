"""Certificates to print, one to a sheet."""

from django.http import HttpResponse
from django.urls import reverse
from django.utils import timezone

from tournaments.awards.queries import certificates
from tournaments.awards.views.shared import tab_of
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, number_in, page, paged, view_of
from tournaments.core.views.languages import for_the_hall
from tournaments.models import Event
from tournaments.models.awards import Title


@view_of(Event, Right.VIEW_ALL)
@for_the_hall
def of_event(request: Request, event: Event) -> HttpResponse:
    batch = certificates.for_event(event, _everyone(request))
    return _sheets(request, batch, reverse("event-medals", args=[event.pk]), "event-medals")


@for_the_hall
def of_title(request: Request, title: Title) -> HttpResponse:
    batch = certificates.for_title(title, _everyone(request))
    return _sheets(request, batch, title.get_absolute_url(), tab_of(title))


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
