"""Downloading and uploading an olympiad's archive."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from tournaments.core.errors import Conflict
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, refusals_in, signed_in, view_of
from tournaments.files.archive.importing import import_archive
from tournaments.files.archive.packing import archive_of
from tournaments.files.forms import ArchiveForm
from tournaments.models import Olympiad


@view_of(Olympiad, Right.OWN)
def download(request: Request, olympiad: Olympiad) -> HttpResponse:
    return archive_of(request.user, olympiad).response()


@signed_in
@require_http_methods(["GET", "POST"])
def upload(request: Request) -> HttpResponse:
    form, existing = ArchiveForm(request), None
    if form.is_valid():
        file, again = form.cleaned_data["file"], form.cleaned_data["again"]
        with refusals_in(form):
            try:
                olympiad = import_archive(request.user, file.read(), again)
            except Conflict as conflict:
                existing = conflict.current["olympiad"]
                raise
            messages.success(request, _("The olympiad is imported."))
            return redirect(olympiad)
    return render(request, "files/archive.html", {"form": form, "existing": existing})
