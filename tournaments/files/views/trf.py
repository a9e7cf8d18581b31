"""The pages that import a TRF as a new event."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, posted, view_of
from tournaments.files.forms import RankedEventForm
from tournaments.files.imports.trf import TrfImporter
from tournaments.files.views.import_pages import ImportPages, Kind
from tournaments.models import Olympiad

TRF = Kind(
    title=_("Import a TRF"),
    help=_(
        "A chess program's FIDE report becomes a new event, with its players, rounds and results. "
        "It can go on here, or count for medals."
    ),
    example="",
    next_page="event",
)


class TrfEventForm(RankedEventForm):
    name = forms.CharField(
        label=_("The event's name"),
        max_length=120,
        required=False,
        help_text=_("Leave it empty to use the name in the file."),
    )


class TrfPages(ImportPages):
    def _page(self, template: str, context: dict[str, Any]) -> HttpResponse:
        if template == "files/import.html":  # which asks for a spreadsheet or pasted cells
            template = "files/import_trf.html"
            context["form"].fields["file"].help_text = _("TRF16, TRF(x) or TRF26.")
        return super()._page(template, context)


@view_of(Olympiad, Right.OWN, "GET", "POST")
def upload(request: Request, olympiad: Olympiad) -> HttpResponse:
    form, importer = TrfEventForm(posted(request)), None
    if form.is_valid():
        importer = TrfImporter(request.user, olympiad, **form.cleaned_data)
    return TrfPages(request, TRF, importer, form).respond()
