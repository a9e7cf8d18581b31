"""Lets a visitor send a form again after an expired sign-in or a stale CSRF token.

Nothing is stored on the server. The response is a page that holds the form in hidden fields and
posts them to the same address, with a name and password if those are needed.
"""

import json
import re
from base64 import b64decode, b64encode
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import SuspiciousFileOperation
from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tournaments.core.commands import command_line
from tournaments.core.field_labels import field_label

TOKEN = "csrfmiddlewaretoken"
# Fields that the page adds: the original CSRF token, referrer and files, and a sign-in flag.
FIRST_TOKEN, CAME_FROM, FILE, SIGN_IN = "resend-token", "resend-from", "resend-file", "resend-as"
LARGEST_FILES = settings.UPLOAD_LIMIT // 2  # base64 enlarges them, and they must still fit
VALUES_SHOWN = 50
VERSIONS = ("revision", "seen")  # hidden fields, left out of "What you entered"


@never_cache
def offer_again(
    request: HttpRequest,
    why: str = "",
    *,
    sign_in: bool = False,
    status: int = 403,
    account: AuthenticationForm | None = None,
) -> HttpResponse:
    """Render the page that resends this POST. Use it only for a POST that came from this site."""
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
    return render(request, "accounts/resend.html", context, status=status)


@never_cache
def show_what_was_sent(request: HttpRequest) -> HttpResponse:
    """Show the values of a form whose row was deleted, so that they can be entered again."""
    return render(request, "accounts/gone.html", {"entered": what_was_sent(request)}, status=404)


def what_was_sent(request: HttpRequest) -> list[tuple[str, Any]]:
    """Return the label and value of each field that was filled in."""
    return _entered(_kept(request))


def _kept(request: HttpRequest) -> list[tuple[str, Any]]:
    typed = ((name, value) for name, values in request.POST.lists() for value in values)
    return [(name, value) for name, value in typed if name != TOKEN and "password" not in name]


def _entered(values: list[tuple[str, Any]]) -> list[tuple[str, Any]]:
    filled = [(name, value) for name, value in values if value and not name.startswith(VERSIONS)]
    return [_readable(name, value) for name, value in filled[:VALUES_SHOWN]]


def _readable(name: str, value: Any) -> tuple[str, Any]:
    """A result's fields count seats from 0, and people count them from 1."""
    if at_seat := re.fullmatch(r"(\w+)_([0-9])", name):
        values = {"field": capfirst(field_label(at_seat[1])), "seat": int(at_seat[2]) + 1}
        return _("%(field)s, seat %(seat)d") % values, value
    if name == "winner" and isinstance(value, str) and re.fullmatch("[0-9]", value):
        value = _("Seat %(seat)d") % {"seat": int(value) + 1}
    return capfirst(field_label(name)), value


def came_from(request: HttpRequest) -> str:
    """Return the referrer if it is a page of this site, or else ""."""
    origin = request.META.get("HTTP_REFERER", "")
    return origin if url_has_allowed_host_and_scheme(origin, {request.get_host()}) else ""


def content_of(file: UploadedFile) -> bytes:
    """Read the whole file, and rewind it for the view."""
    content = b"".join(file.chunks())
    file.seek(0)
    return content


def is_resent(request: HttpRequest) -> bool:
    return getattr(request, "resent", False)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Offer to resend the form: signing in on another tab outdates every open page's token."""
    if request.method != "POST" or not _is_from_this_site(request):
        return render(request, "403_csrf.html", status=403)
    _restore(request)
    view = request.resolver_match and request.resolver_match.func
    needs_account = getattr(view, "needs_account", False)
    return offer_again(request, sign_in=needs_account and not request.user.is_authenticated)


def locked_out(request: HttpRequest, *_details: Any) -> HttpResponse:
    """The page that django-axes shows after too many wrong passwords."""
    if is_resent(request):
        why = _("Too many tries. Signing in with that name is paused for 15 minutes.")
        return offer_again(request, why, sign_in=True, status=429)
    context = {"password_command": command_line("password NAME")}
    return render(request, "accounts/locked.html", context, status=429)


class ResendMiddleware(MiddlewareMixin):
    """Restores a resent form to its original fields. It must come after the CSRF middleware."""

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
    """Checks only headers that the browser sets, and that a page cannot forge."""
    sender = urlsplit(came_from(request))
    origin = request.headers.get("Origin", f"{sender.scheme}://{sender.netloc}")
    ours = [f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS]
    return origin in ours and request.headers.get("Sec-Fetch-Site") in (None, "same-origin")


def _restore(request: Any) -> QueryDict | None:
    """Undo what `offer_again` did to a POST. Return the sign-in fields, if it asked for them."""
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
