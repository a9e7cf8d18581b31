"""Answering the polls of live pages."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from tournaments.core.live import Live

# Tells the web server that visitors may share a response, and what it shows. It is not sent on.
LIVE_HEADER = "X-Live"


def unless_seen(
    request: HttpRequest, live: Live, respond: Callable[[], HttpResponse]
) -> HttpResponse:
    """Answer 204 to a poll that has this version already, and otherwise call `respond`."""
    seen = request.headers.get("X-Seen") == live.version
    return shareable(request, HttpResponse(status=204) if seen else respond(), live)


def shareable(
    request: HttpRequest, response: HttpResponse, live: Live, age: float = 0
) -> HttpResponse:
    """Mark a visitor's response for the web server's cache. `age` is that of its data, in seconds.

    A mark that is there already stays, so that a view can name a narrower subject than `view_of`.
    """
    if request.method == "GET" and request.user.is_anonymous:
        response.setdefault(LIVE_HEADER, f"{live.kind} {live.pk} {live.version} {age:.3f}")
    return response
