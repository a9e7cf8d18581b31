"""Refuses a request that is too large, before any of it is read."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from flockmaster import error_pages

View = Callable[[HttpRequest], HttpResponseBase]


def limit_uploads(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and int(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return _too_large(request)
        if not length and "Transfer-Encoding" in request.headers:
            # Django would take such a body for an empty one, and act on that.
            message = _("Send the request with a Content-Length header, not in chunks.")
            return error_pages.answer(request, 411, _("The upload has no size"), message)
        return get_response(request)

    return middleware


def _too_large(request: HttpRequest) -> HttpResponseBase:
    message = _(
        "An upload can be %(limit)d MB at most, and this one is larger. Nothing was changed. "
        "Go back and choose a smaller file."
    ) % {"limit": settings.UPLOAD_LIMIT // 2**20}
    return error_pages.answer(request, 413, _("That file is too large"), message)
