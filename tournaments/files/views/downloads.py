"""The Files tabs, and what can be downloaded from them."""

from django.http import HttpResponse

from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, number_in, page, view_of
from tournaments.core.views.languages import for_programs
from tournaments.files import exports, trf
from tournaments.files.people_file import people_file
from tournaments.jobs.queries import recent_jobs
from tournaments.models import Event, Olympiad, Round
from tournaments.results.queries.stage_results import started_stages


@view_of(Olympiad, Right.OWN)
def olympiad_files(request: Request, olympiad: Olympiad) -> HttpResponse:
    return page(request, "files/olympiad.html", {"jobs": recent_jobs(request.user, olympiad)})


@view_of(Event, Right.RUN)
def event_files(request: Request, event: Event) -> HttpResponse:
    context = {
        "seated": Round.objects.filter(stage__event=event).exists(),
        "stages": [(stage, trf.why_unsupported(stage)) for stage in started_stages(event)],
    }
    return page(request, "files/event.html", context)


@view_of(Event, Right.VIEW)
@for_programs
def standings(request: Request, event: Event, extension: str) -> HttpResponse:
    stage = number_in(request.GET, "stage")
    return exports.standings_file(event, request.access, extension, stage).response()


@view_of(Event, Right.VIEW)
@for_programs
def results(request: Request, event: Event, extension: str) -> HttpResponse:
    return exports.results_file(event, request.access, extension).response()


@view_of(Event, Right.VIEW)
@for_programs
def report(request: Request, event: Event) -> HttpResponse:
    return trf.trf_file(event, request.access, number_in(request.GET, "stage") or 1).response()


@view_of(Olympiad, Right.VIEW)
@for_programs
def medals(request: Request, olympiad: Olympiad, extension: str) -> HttpResponse:
    return exports.medals_file(request.access, extension).response()


@view_of(Olympiad, Right.OWN)
@for_programs
def people(request: Request, olympiad: Olympiad, extension: str) -> HttpResponse:
    return people_file(request.user, olympiad, extension).response()
