"""A whole olympiad, out to an archive and in from one."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from tournaments.core.errors import Conflict
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, refusals_in, signed_in, view_of
from tournaments.core.views.file_form import FileForm
from tournaments.files.archive.importing import import_archive
from tournaments.files.archive.packing import archive_of
from tournaments.models import Olympiad


class ArchiveForm(FileForm):
    file = forms.FileField(
        label=_("The archive"), help_text=_("The zip file from an olympiad's Files page.")
    )
    again = forms.BooleanField(
        label=_("Import it as a second copy"),
        required=False,
        help_text=_("The first copy stays as it is."),
    )


@view_of(Olympiad, Right.OWN)
def download(request: Request, olympiad: Olympiad) -> HttpResponse:
    return archive_of(request.user, olympiad).response()


@signed_in
@require_http_methods(["GET", "POST"])
def upload(request: Request) -> HttpResponse:
    form, twin = ArchiveForm(request), None
    if form.is_valid():
        file, again = form.cleaned_data["file"], form.cleaned_data["again"]
        with refusals_in(form):
            try:
                olympiad = import_archive(request.user, file.read(), again)
            except Conflict as conflict:
                twin = conflict.current["olympiad"]
                raise
            messages.success(request, _("The olympiad is imported."))
            return redirect(olympiad)
    return render(request, "files/archive.html", {"form": form, "twin": twin})
