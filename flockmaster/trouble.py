"""Clear answers when a request cannot be served: a page for people, JSON under /api/."""

import errno
import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults

POSTGRES_DISK_FULL = "53100"
SQLITE_DISK_FULL = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")


def _wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def answer(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    if _wants_json(request):
        return JsonResponse({"detail": message}, status=status)
    # Drawn without the request, whose user would have to come from the database.
    page = render_to_string("trouble.html", {"title": title, "message": message})
    return HttpResponse(page, status=status)


def _disk_is_full(error: BaseException | None) -> bool:
    return error is not None and (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error, "sqlstate", None) == POSTGRES_DISK_FULL
        or getattr(error, "sqlite_errorname", None) in SQLITE_DISK_FULL
        or _disk_is_full(error.__cause__)
    )


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if _disk_is_full(error):
        message = _(
            "The computer that runs Flockmaster has no disk space left, so nothing was saved. "
            "Free some space on it, then try again."
        )
        return answer(request, 507, _("The disk is full"), message)
    if isinstance(error, OperationalError | InterfaceError):
        message = _(
            "The database is not answering, so your last change may not have been saved. "
            "Wait a moment, then try again."
        )
        response = answer(request, 503, _("The database is not answering"), message)
        response["Retry-After"] = "2"
        return response
    if _wants_json(request):
        return JsonResponse({"detail": _("Something went wrong on the server.")}, status=500)
    return defaults.server_error(request)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if _wants_json(request):
        return JsonResponse({"detail": _("There is nothing at this address.")}, status=404)
    return defaults.page_not_found(request, exception)
