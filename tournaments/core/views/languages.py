"""Choosing each response's language, and the switch at the foot of every page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.utils.cache import patch_vary_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.core.languages import asked_for, in_language, language_named, readers_language
from tournaments.rules.languages import ENGLISH

Handler = Callable[[HttpRequest], HttpResponseBase]
View = Callable[..., HttpResponse]
API = "/api/"


def choose_language(get_response: Handler) -> Handler:
    """The API stays English, whatever headers a program sends."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        is_page = not request.path.startswith(API)
        with in_language(asked_for(request) or (readers_language(request) if is_page else ENGLISH)):
            response = get_response(request)
            response.setdefault("Content-Language", str(get_language()))
        if is_page:
            patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response

    return middleware


def for_the_hall(view: View) -> View:
    """For the projector and paper, which follow the olympiad's language. Put it below `view_of`."""
    return _answering_in(view, lambda request: request.access.olympiad.language)


def for_programs(view: View) -> View:
    """For a download, which stays English unless another language is asked for."""
    return _answering_in(view, lambda request: ENGLISH)


def _answering_in(view: View, usual: Callable[[Any], str]) -> View:
    @wraps(view)
    def wrapper(request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        request.has_own_language = True  # so the switch changes this page alone
        with in_language(asked_for(request) or usual(request)):
            response = view(request, *args, **kwargs)
            response["Content-Language"] = str(get_language())
        return response

    return wrapper


@never_cache
@require_safe
def switch(request: HttpRequest, language: str) -> HttpResponse:
    """A link and not a form, since a page with a CSRF token cannot be shared between visitors."""
    target = request.GET.get("next", "")
    is_own = target.startswith("/") and url_has_allowed_host_and_scheme(target, None)
    response = HttpResponseRedirect(target if is_own else "/")
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language_named(language) or ENGLISH,
        settings.LANGUAGE_COOKIE_AGE,
        secure=request.is_secure(),
        samesite="Lax",
    )
    return response
