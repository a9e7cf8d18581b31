"""Renders the site's own views as a visitor who is not signed in."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.urls import resolve
from django.utils.module_loading import import_string

from tournaments.core.permissions import Access, access_to
from tournaments.models import Event, Game, Olympiad
from tournaments.publishing.routes import Page

# Imported when it is needed, so that the other workers load no page's code.
PLAYER_PAGES = "tournaments.standings.views.standings.player_pages"


class Visitor:
    """Reads the pages of one event or, without an event, those about the whole olympiad."""

    def __init__(self, olympiad: Olympiad, event: Event | None) -> None:
        self.olympiad, self.event = olympiad, event
        self.access: Access = access_to(AnonymousUser(), event or olympiad)

    def get(self, page: Page) -> bytes | None:
        """Return None if the visitor may not see the page, or it is not worth a file."""
        if page.name == "match" and page.pk not in self._recorded_matches:
            return None
        try:
            if page.name == "player":
                self._player_request.path = page.path
                return self._player_pages(page.pk).content
            request = _request_for(page)
            view, _args, route = request.resolver_match
            # A large event's cached standings can be a moment older than their version.
            response = getattr(view, "uncached", view)(request, **route)
        except (Http404, PermissionDenied):
            return None
        access = getattr(request, "access", None)
        about = (access.olympiad, access.event) if access else (Olympiad(pk=page.pk), None)
        if response.status_code != 200 or about != (self.olympiad, self.event):
            return None
        return response.getvalue()

    @cached_property
    def _recorded_matches(self) -> set[int]:
        games = Game.objects.filter(match__round__stage__event=self.event).exclude(record="")
        return set(games.values_list("match", flat=True))

    @cached_property
    def _player_request(self) -> Any:
        request = _request()
        request.access = self.access
        return request

    @cached_property
    def _player_pages(self) -> Callable[[int], HttpResponse]:
        return import_string(PLAYER_PAGES)(self._player_request, self.event)


def _request() -> Any:
    request: Any = HttpRequest()
    request.method, request.user = "GET", AnonymousUser()
    request.META = {"SERVER_NAME": "localhost", "SERVER_PORT": "80"}
    request.for_public_copy = True
    return request


def _request_for(page: Page) -> Any:
    request = _request()
    request.path = request.path_info = page.path
    request.META["QUERY_STRING"], request.GET = page.query, QueryDict(page.query)
    request.resolver_match = resolve(page.path)
    return request
