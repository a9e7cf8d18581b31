"""Error responses: a page for people, or JSON under /api/."""

import errno
import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults

# The codes of the operating system, of PostgreSQL and of SQLite.
DISK_FULL = {
    *(errno.ENOSPC, errno.EDQUOT),
    "53100",
    *("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE"),
}
BUSY = {"40001", "40P01", "55P03", "SQLITE_BUSY"}  # serialization failure, deadlock, lock timeouts


def _wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def answer(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    if _wants_json(request):
        return JsonResponse({"detail": message}, status=status)
    # Rendered without the request, because loading its user needs the database.
    page = render_to_string("core/error.html", {"title": title, "message": message})
    return HttpResponse(page, status=status)


def _codes(error: BaseException | None) -> set[object]:
    if error is None:
        return set()
    own = {getattr(error, name, None) for name in ("errno", "sqlstate", "sqlite_errorname")}
    return own | _codes(error.__cause__)


def disk_is_full(error: BaseException | None) -> bool:
    return bool(_codes(error) & DISK_FULL)


def _temporary_failure(error: BaseException | None) -> tuple[int, str, str] | None:
    """Return the status, title and message if the same request may succeed later."""
    if disk_is_full(error):
        message = _(
            "The computer that runs Flockmaster has no disk space left, so nothing was saved. "
            "Free some space on it, then try again."
        )
        return 507, _("The disk is full"), message
    if _codes(error) & BUSY:
        message = _("Another change was in progress, so nothing was saved. Try again.")
        return 503, _("The database is busy"), message
    if isinstance(error, OperationalError | InterfaceError):
        message = _(
            "The database is not answering, so your last change may not have been saved. "
            "Wait a moment, then try again."
        )
        return 503, _("The database is not answering"), message
    return None


def server_error(request: HttpRequest) -> HttpResponse:
    if failure := _temporary_failure(sys.exception()):
        status, title, message = failure
        if request.method == "POST" and not _wants_json(request):
            message += " " + _("Reloading this page sends what you typed once more.")
        response = answer(request, status, title, message)
        response["Retry-After"] = "2"
        return response
    if _wants_json(request):
        return JsonResponse({"detail": _("Something went wrong on the server.")}, status=500)
    return defaults.server_error(request)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if _wants_json(request):
        return JsonResponse({"detail": _("There is nothing at this address.")}, status=404)
    return defaults.page_not_found(request, exception)
