"""Downloading and uploading an olympiad's archive."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from tournaments.core.errors import Conflict
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, number_in, refusals_in, signed_in, view_of
from tournaments.files.archive import packing, unpacking
from tournaments.files.archive.importing import import_archive
from tournaments.files.archive.jobs import export_job, import_job
from tournaments.files.forms import ArchiveForm
from tournaments.jobs.services.jobs import start_job
from tournaments.models import Olympiad


@view_of(Olympiad, Right.OWN)
def download(request: Request, olympiad: Olympiad) -> Any:  # a large archive is streamed
    return packing.archive_response(request.user, olympiad)


@view_of(Olympiad, Right.OWN, "POST")
def export(request: Request, olympiad: Olympiad) -> HttpResponse:
    if packing.is_small(olympiad):
        return packing.archive_of(request.user, olympiad).response()
    return redirect(start_job(request.user, export_job, olympiad))


@signed_in
@require_http_methods(["GET", "POST"])
def upload(request: Request) -> HttpResponse:
    form, existing = ArchiveForm(request), number_in(request.GET, "existing")
    form.initial["again"] = bool(existing)  # they have asked for a second copy
    if form.is_valid():
        data, again = form.cleaned_data["file"].read(), form.cleaned_data["again"]
        with refusals_in(form):
            if not unpacking.is_small(data):
                return redirect(start_job(request.user, import_job, upload=data, again=again))
            try:
                olympiad = import_archive(request.user, data, again)
            except Conflict as conflict:
                existing = conflict.current["olympiad"]
                raise
            messages.success(request, _("The archive is imported."))
            return redirect(olympiad)
    return render(request, "files/archive.html", {"form": form, "existing": existing})
