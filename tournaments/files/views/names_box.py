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
from tournaments.files.imports.options import Option, options_for
from tournaments.files.imports.plan import Plan, RefusedRows
from tournaments.files.imports.table import Choices
from tournaments.files.views.import_pages import ImportPages, Kind, pasted_text
from tournaments.models import Event
from tournaments.rules.matching import Check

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
            form.initial.update(names=pasted_text(request, key), later="later" in request.GET)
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
    choices = Choices(separator="tab" if "\t" in text else "none")
    upload = Upload(text.encode(), "")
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
    for text in _things_to_check(pages.request, plan)[:MAX_SHOWN]:
        messages.warning(pages.request, text)
    return redirect("players", importer.row.pk)


def _things_to_check(request: Request, plan: Plan) -> list[str]:
    respelt = _("Entered %(name)s, %(note)s. If that is someone else, remove the entry.")
    texts = [respelt % {"name": s.subject, "note": s.note} for s in plan.steps if s.note]
    shared = [one for one in plan.checks if one.check == Check.LABEL][:MAX_SHOWN]
    namesakes = _("Entered %(first)s. If you meant %(others)s, remove the entry and type that.")
    for options in options_for(request.user, request.access.olympiad, shared):
        first, *others = map(_described, options[:-1])  # the last is a new person
        texts.append(namesakes % {"first": first, "others": ", ".join(others)})
    return texts + plan.warnings


def _described(person: Option) -> str:
    return f"“{person.label}” ({person.details})" if person.details else f"“{person.label}”"


def _needs_preview(plan: Plan) -> bool:
    left_out = plan.table.skipped or plan.left_out
    return bool(plan.refusal or plan.questions or plan.table.warnings or left_out)
