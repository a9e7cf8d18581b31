"""The pages that import and download a programme, and that copy an olympiad."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, page, posted, refusals_in, view_of
from tournaments.core.views.languages import for_programs
from tournaments.files.views.import_pages import ImportPages, Kind
from tournaments.models import Olympiad
from tournaments.programme.export import programme_file
from tournaments.programme.forms import CopyForm
from tournaments.programme.services.copying import copy_olympiad
from tournaments.programme.services.importing import ProgrammeImporter
from tournaments.schedule.queries import first_and_last_day

PROGRAMME = Kind(
    _("Import a programme"),
    _(
        "A line for each session, with the event's name, the day and the times. "
        "Events that are here already are updated from the file."
    ),
    "Event,Date,Start,End,Room,Format,Players per table,Fee\n"
    "Catan,21 Aug 2027,10:15,13:30,Hall,Swiss,4,£15\n"
    "Catan,21 Aug 2027,14:15,18:00,Hall\n"
    "Quiz,22 Aug 2027,7pm,9pm,Library,Score list,,Free",
    "olympiad",
)


@view_of(Olympiad, Right.OWN, "GET", "POST")
def upload(request: Request, olympiad: Olympiad) -> HttpResponse:
    return ImportPages(request, PROGRAMME, ProgrammeImporter(request.user, olympiad)).respond()


@view_of(Olympiad, Right.OWN)
@for_programs
def download(request: Request, olympiad: Olympiad, extension: str) -> HttpResponse:
    return programme_file(request.user, olympiad, extension).response()


@view_of(Olympiad, Right.OWN, "GET", "POST")
def copy(request: Request, olympiad: Olympiad) -> HttpResponse:
    days = first_and_last_day(olympiad)
    form = CopyForm(posted(request), olympiad, days[0] if days else None)
    if form.is_valid():
        with refusals_in(form):
            new, notes = copy_olympiad(request.user, olympiad, **form.cleaned_data)
            messages.success(request, _("This is the copy. Its registration is closed."))
            for note in notes:
                messages.warning(request, note)
            return redirect(new)
    context = {"form": form, "is_organiser": olympiad.organiser_id == request.user.pk}
    return page(request, "programme/copy.html", context, tab="olympiad-files")
