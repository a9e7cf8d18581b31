"""The pages that import a TRF as a new event."""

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
    formats=_("TRF16, TRF(x) or TRF26."),
)


class TrfEventForm(RankedEventForm):
    name = forms.CharField(
        label=_("The event's name"),
        max_length=120,
        required=False,
        help_text=_("Leave it empty to use the name in the file."),
    )


@view_of(Olympiad, Right.OWN, "GET", "POST")
def upload(request: Request, olympiad: Olympiad) -> HttpResponse:
    form, importer = TrfEventForm(posted(request)), None
    if form.is_valid():
        importer = TrfImporter(request.user, olympiad, **form.cleaned_data)
    return ImportPages(request, TRF, importer, form).respond()
