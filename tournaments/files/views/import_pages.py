"""The steps that every import's pages share: choose a file, preview the changes, confirm."""

from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.core.lists import abbreviated_list
from tournaments.core.spreadsheets.text import ENCODINGS
from tournaments.core.uploads import Upload
from tournaments.core.views.base import PAGE_SIZE, Request, page, refusals_in
from tournaments.files.forms import ReadingForm, SourceForm, columns_shown, first_rows
from tournaments.files.imports.base import Importer
from tournaments.files.imports.options import options_for
from tournaments.files.imports.plan import Action, Answers, Plan, Who
from tournaments.files.imports.table import Choices
from tournaments.rules.matching import Check

MAX_QUESTIONS = 100  # on one page
# Corrections come first, so that none is overlooked on a later page.
ORDER = [Action.UPDATED, Action.CREATED, Action.UNCHANGED]


class Kind(NamedTuple):
    title: Any
    help: Any
    example: str  # of pasted cells; empty if only a file will do
    next_page: str  # the URL name of the page that shows what was imported
    formats: Any = None  # of the file, if it is not a spreadsheet


@dataclass
class ImportPages:
    """Responds to one request with the next step of the import."""

    request: Request
    kind: Kind
    importer: Importer | None  # None until `settings` is valid
    settings: forms.Form | None = None  # what the importer was made from, such as an event's name
    tab: str = ""

    def respond(self) -> HttpResponse:
        request, importer = self.request, self.importer
        source = SourceForm(request)
        if self.kind.formats:
            source.fields["file"].help_text = self.kind.formats
        if not source.is_bound and (key := request.GET.get("pasted")):
            source.initial["cells"] = pasted_text(request, key)
        if importer and source.is_valid():
            with refusals_in(source):
                if "upload" not in request.POST:
                    return self.preview(importer, source.upload(), Choices())
                return self.from_preview(importer)
        return self._page("files/import.html", {"form": source})

    def from_preview(self, importer: Importer) -> HttpResponse:
        reading = ReadingForm(self.request.POST)
        upload = Upload.kept(self.request.user, self.request.POST["upload"])
        if not reading.is_valid():
            name, errors = next(iter(reading.errors.items()))
            problem = f"{reading[name].label}: {errors[0]}"
            return self.preview(importer, upload, Choices(), problem=problem)
        if "confirm" in self.request.POST and reading.is_read_differently():
            messages.info(self.request, _("This is how it reads now. Check it, and confirm."))
        elif "confirm" in self.request.POST:
            return self._confirm(importer, upload, reading)
        return self.preview(importer, upload, reading.choices(), reading.answers())

    def _confirm(self, importer: Importer, upload: Upload, reading: ReadingForm) -> HttpResponse:
        choices, answers = reading.choices(), reading.answers()
        preview, earlier = partial(importer.preview, *upload, choices), reading.earlier_answers()
        fingerprint = reading.cleaned_data["seen"] or "?"  # an empty one would skip the comparison
        try:
            # Answers change the plan. It is taken as seen if nothing else has changed it.
            if answers != earlier and preview(earlier).fingerprint == fingerprint:
                fingerprint = preview(answers).fingerprint
            plan = importer.apply(*upload, choices, fingerprint, answers)
        except Refused as refusal:
            return self.preview(importer, upload, choices, answers, refusal.message)
        done = _("Imported: %(created)d added, %(updated)d changed, %(unchanged)d there already.")
        messages.success(self.request, done % plan.counts)
        if doubtful := [step.subject for step in plan.steps if step.who == Who.WHICH]:
            added = _("Added as new, without an answer: %(names)s. An owner can merge duplicates.")
            messages.warning(self.request, added % {"names": abbreviated_list(doubtful)})
        return redirect(self.kind.next_page, importer.target.pk)

    def preview(
        self,
        importer: Importer,
        upload: Upload,
        choices: Choices,
        answers: Answers | None = None,
        problem: str = "",
    ) -> HttpResponse:
        plan, context = None, {"problem": problem, "filename": upload.name}
        try:
            plan = importer.preview(*upload, choices, answers)
        except Refused as refusal:
            if refusal.field == "file" and choices == Choices():
                raise
            context["problem"] = refusal.message
        form = ReadingForm.for_preview(upload.keep(self.request.user), choices, plan)
        shown = self._plan_shown(importer, plan) if plan else {"options_open": True}
        return self._page("files/preview.html", {**context, **shown, "form": form})

    def _plan_shown(self, importer: Importer, plan: Plan) -> dict[str, Any]:
        steps = [step for step in plan.steps if step.who or step.action != Action.UNCHANGED]
        steps.sort(key=lambda s: (s.line is not None, s.who != Who.WHICH, ORDER.index(s.action)))
        rows: list = [*(plan.refused_lines or steps)]
        questions = plan.questions
        if len(questions) > MAX_QUESTIONS:
            questions = sorted(questions, key=lambda one: (bool(one.answer), not one.needed))
        questions = questions[:MAX_QUESTIONS]
        checks = sorted(plan.checks, key=lambda one: one.check == Check.REMEMBERED)[:MAX_QUESTIONS]
        options = partial(options_for, self.request.user, self.request.access.olympiad)
        unknown_columns = plan.refusal is not None and plan.refusal.field == "columns"
        reading_faults = any(fault.field in ("dates", "decimal") for fault in plan.faults)
        return {
            "plan": plan,
            "questions": list(zip(questions, options(questions), strict=True)),
            "checks": list(zip(checks, options(checks), strict=True)),
            "checks_open": any(one.check != Check.REMEMBERED or one.answer for one in checks),
            "unanswered": sum(not one.answer for one in plan.questions),
            "first_rows": unknown_columns and first_rows(plan.table, importer.shape),
            "columns": columns_shown(plan.table),
            "column_options": importer.shape.columns,
            "encoding": ENCODINGS.get(plan.table.choices.encoding),
            "listed": Paginator(rows, PAGE_SIZE).get_page(self.request.POST.get("page")),
            "options_open": reading_faults or bool(plan.table.warnings),
        }

    def _page(self, template: str, context: dict[str, Any]) -> HttpResponse:
        tab = self.tab or ("event-files" if self.request.access.event else "olympiad-files")
        chosen = {field.name: field.value() for field in self.settings or () if field.value()}
        context |= {"kind": self.kind, "settings": self.settings, "chosen": urlencode(chosen)}
        return page(self.request, template, context, tab)


def pasted_text(request: Request, key: str) -> str:
    return Upload.kept(request.user, key).data.decode(errors="replace")
