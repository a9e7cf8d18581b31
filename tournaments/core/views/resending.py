"""A form that met an expired sign-in or a stale CSRF token, and sending it again.

The site stores nothing. It answers with a page that holds the form in hidden fields, and that
posts them to the same address, with a name and password if those are needed.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import SuspiciousFileOperation
from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile
from django.forms.utils import pretty_name
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

TOKEN = "csrfmiddlewaretoken"
# The page's own fields: the token and the page that the form first came with, and its files.
FIRST_TOKEN, CAME_FROM, FILE, SIGN_IN = "resend-token", "resend-from", "resend-file", "resend-as"
LARGEST_FILES = settings.UPLOAD_LIMIT // 2  # as text they grow, and must still fit an upload
VALUES_SHOWN = 50
VERSIONS = ("revision", "seen")  # hidden fields that nobody entered


def offer_again(
    request: HttpRequest,
    why: str = "",
    *,
    sign_in: bool = False,
    status: int = 403,
    account: AuthenticationForm | None = None,
) -> HttpResponse:
    """The page that sends this post again. Only for a post known to come from this site."""
    kept = _kept(request)
    files = [(name, file) for name, uploads in request.FILES.lists() for file in uploads]
    fit = sum(file.size or 0 for _name, file in files) <= LARGEST_FILES
    origin = came_from(request)
    hidden = [*kept, (FIRST_TOKEN, request.POST.get(TOKEN, "")), (CAME_FROM, origin)]
    if fit:
        hidden += [(FILE, _packed(name, file)) for name, file in files]
    if sign_in:
        hidden.append((SIGN_IN, "1"))
    context = {
        "why": why,
        "form": (account or AuthenticationForm(request)) if sign_in else None,
        "hidden": hidden,
        "entered": _entered([*files, *kept]),
        "too_large": [] if fit else files,
        "had_password": any("password" in name for name in request.POST),
        "came_from": origin,
    }
    response = render(request, "accounts/resend.html", context, status=status)
    add_never_cache_headers(response)
    return response


def show_what_was_sent(request: HttpRequest) -> HttpResponse:
    """For a form whose subject has gone, so that it can be entered where it now belongs."""
    response = render(
        request, "accounts/gone.html", {"entered": _entered(_kept(request))}, status=404
    )
    add_never_cache_headers(response)
    return response


def _kept(request: HttpRequest) -> list[tuple[str, Any]]:
    typed = ((name, value) for name, values in request.POST.lists() for value in values)
    return [(name, value) for name, value in typed if name != TOKEN and "password" not in name]


def _entered(values: list[tuple[str, Any]]) -> list[tuple[str, Any]]:
    filled = [(name, value) for name, value in values if value and not name.startswith(VERSIONS)]
    return [(pretty_name(name), value) for name, value in filled[:VALUES_SHOWN]]


def came_from(request: HttpRequest) -> str:
    """The page of this site that held the form or the link, if the browser says."""
    origin = request.META.get("HTTP_REFERER", "")
    return origin if url_has_allowed_host_and_scheme(origin, {request.get_host()}) else ""


def content_of(file: UploadedFile) -> bytes:
    """It leaves the file ready for the view to read."""
    content = b"".join(file.chunks())
    file.seek(0)
    return content


def is_resent(request: HttpRequest) -> bool:
    return getattr(request, "resent", False)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in on another tab replaces the token of every page that is open."""
    if request.method != "POST" or not _is_from_this_site(request):
        return render(request, "403_csrf.html", status=403)
    _restore(request)
    view = request.resolver_match and request.resolver_match.func
    needs_account = getattr(view, "needs_account", False)
    return offer_again(request, sign_in=needs_account and not request.user.is_authenticated)


def locked_out(request: HttpRequest, *_details: Any) -> HttpResponse:
    """After too many wrong passwords."""
    if is_resent(request):
        why = _("Too many tries. Signing in with that name is paused for 15 minutes.")
        return offer_again(request, why, sign_in=True, status=429)
    return render(request, "accounts/locked.html", status=429)


class ResendMiddleware:
    """Hands a view the form as it was first sent. It must come after the CSRF check."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: Any, *_args: Any) -> HttpResponse | None:
        if request.method != "POST" or getattr(view, "csrf_exempt", False):
            return None
        credentials = _restore(request)
        if credentials is not None:
            account = AuthenticationForm(request, credentials)
            if not account.is_valid():
                return offer_again(request, sign_in=True, account=account)
            auth.login(request, account.get_user())
        return None


def _is_from_this_site(request: HttpRequest) -> bool:
    """By the headers that a browser sets itself, and that no page can forge."""
    sender = urlsplit(came_from(request))
    origin = request.headers.get("Origin", f"{sender.scheme}://{sender.netloc}")
    ours = [f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS]
    return origin in ours and request.headers.get("Sec-Fetch-Site") in (None, "same-origin")


def _restore(request: Any) -> QueryDict | None:
    """Undo what `offer_again` did to a post. Answers with the name and password, if it asked."""
    if FIRST_TOKEN not in request.POST:
        return None
    sent, form = request.POST, request.POST.copy()
    form[TOKEN] = sent[FIRST_TOKEN] or sent.get(TOKEN, "")
    request.META["HTTP_REFERER"] = sent.get(CAME_FROM, "")
    for packed in sent.getlist(FILE):
        with suppress(ValueError, TypeError, RecursionError, SuspiciousFileOperation):
            field, name, content = map(str, json.loads(packed))
            request.FILES.appendlist(field, SimpleUploadedFile(name, b64decode(content)))
    credentials = ("username", "password") if SIGN_IN in sent else ()
    for name in (FIRST_TOKEN, CAME_FROM, FILE, SIGN_IN, *credentials):
        form.pop(name, None)
    request.POST, request.resent = form, True
    return sent if credentials else None


def _packed(field: str, file: UploadedFile) -> str:
    return json.dumps([field, file.name, b64encode(content_of(file)).decode()])
