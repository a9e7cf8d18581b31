"""An event's Players page, whose box of names is read like a file of entries."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.core.uploads import Upload
from tournaments.core.views.base import Request, posted, refusals_in, view_of
from tournaments.entries.views.players import NamesForm, players_page
from tournaments.files.imports.entries import NamesImporter
from tournaments.files.imports.plan import Plan, RefusedRows
from tournaments.files.imports.table import Choices
from tournaments.files.views.import_pages import ImportPages, Kind, pasted_text
from tournaments.models import Event

NAMES = Kind(_("Add players"), "", "", "players")
MAX_SHOWN = 20


class EnteringForm(forms.Form):
    namesakes = forms.BooleanField(required=False)
    later = forms.BooleanField(required=False)


@view_of(Event, Right.RUN, "GET", "POST")
def players(request: Request, event: Event) -> HttpResponse:
    form, settings = NamesForm(posted(request)), EnteringForm(posted(request))
    if not settings.is_valid():
        if key := request.GET.get("pasted"):
            form.initial["names"] = pasted_text(request, key)
        return players_page(request, event, form)
    importer = NamesImporter(request.user, event, **settings.cleaned_data)
    pages = ImportPages(request, NAMES, importer, settings, tab="players")
    if "upload" in request.POST:
        return pages.from_preview(importer)
    if form.is_valid():
        with refusals_in(form):
            if response := _enter(pages, importer, form):
                return response
    return players_page(request, event, form)


def _enter(pages: ImportPages, importer: NamesImporter, form: NamesForm) -> HttpResponse | None:
    """Enters them at once, unless there is something to ask or to check."""
    text = form.cleaned_data["names"]
    # Only a spreadsheet's tab divides cells: a comma is part of "Lovelace, Ada".
    upload, choices = (
        Upload(text.encode(), ""),
        Choices(separator="tab" if "\t" in text else "none"),
    )
    try:
        plan = importer.preview(*upload, choices)
        if plan.refused_lines:
            raise RefusedRows(plan.refused_lines)
        if plan.refusal and plan.refusal.field != "columns":
            raise plan.refusal
        if _needs_preview(plan):
            return pages.preview(importer, upload, choices)
        plan = importer.apply(*upload, choices, plan.fingerprint)
    except RefusedRows as refusal:
        form.name_taken = any(fault.field == "namesakes" for fault in refusal.faults)
        for fault in refusal.faults[:MAX_SHOWN]:
            where = {"line": fault.line, "fault": fault.message}
            form.add_error("names", _("Line %(line)d: %(fault)s") % where)
        return None
    except Refused as refusal:
        raise Refused(refusal.message, "names" if refusal.field else None) from None
    count = plan.counts["created"]
    done = ngettext("%(count)d player is entered.", "%(count)d players are entered.", count)
    messages.success(pages.request, done % {"count": count})
    if respelt := [f"{step.subject} ({step.note})" for step in plan.steps if step.note]:
        known = _("Found in the list of people: %(names)s.")
        messages.info(pages.request, known % {"names": "; ".join(respelt[:MAX_SHOWN])})
    return redirect("players", importer.row.pk)


def _needs_preview(plan: Plan) -> bool:
    left_out = plan.table.skipped or plan.left_out
    return bool(plan.refusal or plan.questions or plan.all_warnings or left_out)
