"""The pages of a spreadsheet import: choose a file, preview the changes, confirm."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.core.spreadsheets.text import ENCODINGS
from tournaments.core.uploads import Upload
from tournaments.core.views.base import PAGE_SIZE, Request, page, posted, refusals_in, view_of
from tournaments.files.forms import RankedEventForm, ReadingForm, SourceForm, columns_shown
from tournaments.files.imports.base import Importer, Plan
from tournaments.files.imports.entries import EntriesImporter
from tournaments.files.imports.people import PeopleImporter
from tournaments.files.imports.ranking import EventImporter, RankingImporter
from tournaments.files.imports.results import ResultsImporter
from tournaments.files.imports.table import Choices
from tournaments.models import Event, Olympiad


class Kind(NamedTuple):
    title: Any
    help: Any
    example: str
    next_page: str  # the URL name of the page that shows what was imported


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
    "Place,Name,Country\n1,Ada Lovelace,England\n2=,Alan Turing,England\n2=,Emmy Noether,Germany",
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
    form, importer = RankedEventForm(posted(request)), None
    if form.is_valid():
        importer = EventImporter(request.user, olympiad, **form.cleaned_data)
    return ImportPages(request, RANKING, importer, form).respond()


@dataclass
class ImportPages:
    """Responds to one request with the next step of the import."""

    request: Request
    kind: Kind
    importer: Importer | None  # None until `event_form` is valid
    event_form: RankedEventForm | None = None  # only when the import creates an event

    def respond(self) -> HttpResponse:
        request, importer = self.request, self.importer
        source = SourceForm(request)
        if not source.is_bound and (key := request.GET.get("pasted")):
            source.initial["cells"] = Upload.kept(request.user, key).data.decode(errors="replace")
        if importer and source.is_valid():
            with refusals_in(source):
                if "upload" not in request.POST:
                    return self._preview(importer, source.upload(), Choices())
                reading = ReadingForm(request.POST)
                upload = Upload.kept(request.user, request.POST["upload"])
                if not reading.is_valid():
                    name, errors = next(iter(reading.errors.items()))
                    problem = f"{reading[name].label}: {errors[0]}"
                    return self._preview(importer, upload, Choices(), problem)
                if "confirm" in request.POST:
                    return self._confirm(importer, upload, reading)
                return self._preview(importer, upload, reading.choices())
        return self._page("files/import.html", {"form": source})

    def _confirm(self, importer: Importer, upload: Upload, reading: ReadingForm) -> HttpResponse:
        fingerprint = reading.cleaned_data["seen"] or "?"  # an empty one would skip the comparison
        try:
            plan = importer.apply(*upload, reading.choices(), fingerprint)
        except Refused as refusal:
            return self._preview(importer, upload, reading.choices(), refusal.message)
        done = _("Imported: %(created)d added, %(updated)d changed, %(unchanged)d there already.")
        messages.success(self.request, done % plan.counts)
        return redirect(self.kind.next_page, importer.target.pk)

    def _preview(
        self, importer: Importer, upload: Upload, choices: Choices, problem: str = ""
    ) -> HttpResponse:
        plan, context = None, {"problem": problem, "filename": upload.name}
        try:
            plan = importer.preview(*upload, choices)
        except Refused as refusal:
            if refusal.field == "file" and choices == Choices():
                raise
            context["problem"] = refusal.message
        form = ReadingForm.for_preview(upload.keep(self.request.user), choices, plan)
        shown = self._plan_shown(importer, plan) if plan else {"options_open": True}
        return self._page("files/preview.html", {**context, **shown, "form": form})

    def _plan_shown(self, importer: Importer, plan: Plan) -> dict[str, Any]:
        # Corrections come first, so that none is overlooked on a later page.
        changes = sorted(plan.changes, key=lambda step: step.action != "updated")
        rows: list = [*(plan.faults or changes)]
        return {
            "plan": plan,
            "columns": columns_shown(plan.table),
            "column_options": importer.shape.columns,
            "encoding": ENCODINGS.get(plan.table.choices.encoding),
            "listed": Paginator(rows, PAGE_SIZE).get_page(self.request.POST.get("page")),
            "options_open": any(fault.field in ("dates", "decimal") for fault in plan.faults),
        }

    def _page(self, template: str, context: dict[str, Any]) -> HttpResponse:
        tab = "event-files" if self.request.access.event else "olympiad-files"
        context |= {"kind": self.kind, "event_form": self.event_form}
        return page(self.request, template, context, tab)
