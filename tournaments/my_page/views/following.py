"""The personal links that a phone remembers, and the decorator for the pages that they open."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from tournaments.core.views.base import View
from tournaments.models.people import PersonalLink
from tournaments.my_page.queries.links import links_for

COOKIE = "my_pages"
KEPT_FOR = timedelta(days=365)
MOST = 30  # enough for a class


def followed(request: HttpRequest) -> list[PersonalLink]:
    return links_for(request.COOKIES.get(COOKIE, "").split(".")[-MOST:])


def remember(request: HttpRequest, response: HttpResponse, links: Sequence[PersonalLink]) -> None:
    response.set_cookie(
        COOKIE,
        ".".join(link.key for link in links[-MOST:]),
        KEPT_FOR,
        path=reverse("my-pages"),
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )


def link_view(*methods: str) -> Callable[[View], View]:
    """Pass the view the link with the key in its URL. It needs no account."""

    def decorate(view: View) -> View:
        @never_cache
        @require_http_methods([*methods, "HEAD"] if "GET" in methods else list(methods))
        @wraps(view)
        def with_link(request: HttpRequest, personal: str, **kwargs: Any) -> HttpResponse:
            if links := links_for([personal]):
                with timezone.override(links[0].participant.olympiad.time_zone):
                    response = view(request, links[0], **kwargs)
            else:
                response = link_gone(request)
            response["X-Robots-Tag"] = "noindex"
            return response

        return with_link

    return decorate


def link_gone(request: HttpRequest) -> HttpResponse:
    if request.headers.get("HX-Request"):
        return HttpResponse(status=204, headers={"HX-Refresh": "true"})
    return render(request, "my_page/gone.html", status=404)
