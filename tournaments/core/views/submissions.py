"""Processes a form only once when a double click or a reload sends it twice.

Django masks the CSRF token differently on each page, so the token identifies the page, and forms
need no extra field.
"""

import json
from collections.abc import Callable
from hashlib import sha256

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from tournaments.core import submissions
from tournaments.core.cache import TemporaryValues
from tournaments.core.views.resending import TOKEN, content_of, offer_again

DOUBLE_CLICK_SECONDS = 10
_first_messages = TemporaryValues("submission-messages", DOUBLE_CLICK_SECONDS)


def fingerprint(request: HttpRequest) -> str | None:
    """Return a secret hash of a POST's page and values, or None if it has no CSRF token."""
    if request.method != "POST" or not request.POST.get(TOKEN):
        return None
    files = [
        (field, sha256(content_of(file)).hexdigest())
        for field, uploads in request.FILES.lists()
        for file in uploads
    ]
    sent = json.dumps([request.get_full_path(), sorted(request.POST.lists()), sorted(files)])
    return salted_hmac("submission", sent, algorithm="sha256").hexdigest()


def once(request: HttpRequest, respond: Callable[[], HttpResponse]) -> HttpResponse:
    """Call `respond`, unless this form has already succeeded: then redirect to the same page."""
    secret = fingerprint(request)
    if secret is None:
        return respond()
    key = _hashed(secret)
    earlier = submissions.begin(_hashed(request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")), key)
    if earlier:
        return _repeat(request, key, earlier.location)
    location, waiting = None, len(_messages(request))
    try:
        response = respond()
        if isinstance(response, HttpResponseRedirect):  # success is a redirect with no error
            said = _messages(request)[waiting:]
            if all(level < messages.ERROR for level, _text in said):
                location = response.url
                # On a second click the browser discards this response and its messages.
                _first_messages.set(key, said)
        return response
    finally:
        submissions.finish(key, location)


def _repeat(request: HttpRequest, key: str, location: str) -> HttpResponse:
    if not location:
        form = request.POST.copy()
        del form[TOKEN]  # so that sending it from the next page is a new submission
        request.POST = form  # type: ignore[assignment]
        why = _(
            "This form was sent before, and may have been saved. "
            "Look in another tab, and send it again only if it was not."
        )
        return offer_again(request, why, status=409)
    late = _("That form had been sent already, so it was not carried out again.")
    waiting = _messages(request)
    for level, text in _first_messages.get(key, [(messages.WARNING, late)]):
        if (level, text) not in waiting:
            messages.add_message(request, level, text)
    return HttpResponseRedirect(location)


def _messages(request: HttpRequest) -> list[tuple[int, str]]:
    """Return the pending messages. Reading consumes them, so they are added again."""
    found = list(messages.get_messages(request))
    for message in found:
        messages.add_message(request, message.level, message.message, message.extra_tags or "")
    return [(message.level, str(message.message)) for message in found]


def _hashed(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()
