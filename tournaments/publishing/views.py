"""The owner's page about the public copy. It cannot set a destination, and never shows one."""

from django.http import HttpResponse
from django.shortcuts import redirect

from tournaments.core.commands import command_line
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, page, view_of
from tournaments.models import Olympiad
from tournaments.publishing.queries import status_of
from tournaments.publishing.zips import latest_zip, start_zip


@view_of(Olympiad, Right.OWN, "GET", "POST")
def public_copy(request: Request, olympiad: Olympiad) -> HttpResponse:
    if request.method == "POST":
        return redirect(start_zip(request.user, olympiad))
    context = {
        "status": status_of(olympiad),
        "job": latest_zip(request.user, olympiad),
        "destination_command": command_line(f"destination {olympiad.pk} ADDRESS"),
    }
    return page(request, "publishing/public_copy.html", context, tab="olympiad-files")
