"""The pages that import people, entries, results and rankings."""

from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, posted, view_of
from tournaments.files.forms import RankedEventForm
from tournaments.files.imports.entries import EntriesImporter
from tournaments.files.imports.people import PeopleImporter
from tournaments.files.imports.ranking import EventImporter, RankingImporter
from tournaments.files.imports.results import ResultsImporter
from tournaments.files.views.import_pages import ImportPages, Kind
from tournaments.models import Event, Olympiad

PEOPLE = Kind(
    _("Import people"),
    _("Only the names are needed. People already in the list are updated from the file."),
    "Name,Country,Club,Date of birth\nAda Lovelace,England,Ockham,2011-12-10",
    "people",
)
ENTRIES = Kind(
    _("Import entries"),
    _("Only the names are needed. For pairs or teams, head the columns Member 1, Member 2."),
    "Name,Rating,Club,Country\nAda Lovelace,1850,Ockham,England",
    "players",
)
RESULTS = Kind(
    _("Import results"),
    _("A line for each game. The download of the results has one ready for every unplayed game."),
    "Round,Player 1,Player 2,Score 1,Score 2\n1,Ada Lovelace,Alan Turing,16,14",
    "event",
)
RANKING = Kind(
    _("Import a final ranking"),
    _("For an external event, which was not run on this site. List everyone who took part."),
    "Place,Name,Points\n1,Ada Lovelace,5\n2=,Alan Turing,3\n2=,Emmy Noether,3\nDNF,Mary Anning,",
    "event",
)


@view_of(Olympiad, Right.OWN, "GET", "POST")
def people(request: Request, olympiad: Olympiad) -> HttpResponse:
    return ImportPages(request, PEOPLE, PeopleImporter(request.user, olympiad)).respond()


@view_of(Event, Right.RUN, "GET", "POST")
def entries(request: Request, event: Event) -> HttpResponse:
    return ImportPages(request, ENTRIES, EntriesImporter(request.user, event)).respond()


@view_of(Event, Right.RUN, "GET", "POST")
def results(request: Request, event: Event) -> HttpResponse:
    return ImportPages(request, RESULTS, ResultsImporter(request.user, event)).respond()


@view_of(Event, Right.RUN, "GET", "POST")
def ranking(request: Request, event: Event) -> HttpResponse:
    return ImportPages(request, RANKING, RankingImporter(request.user, event)).respond()


@view_of(Olympiad, Right.OWN, "GET", "POST")
def ranked_event(request: Request, olympiad: Olympiad) -> HttpResponse:
    form, importer = RankedEventForm(posted(request), initial=request.GET.dict()), None
    if form.is_valid():
        importer = EventImporter(request.user, olympiad, **form.cleaned_data)
    return ImportPages(request, RANKING, importer, form).respond()
