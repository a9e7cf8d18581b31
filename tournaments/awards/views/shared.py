"""Helpers for the pages of medals and titles."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from tournaments.awards.queries.titles import main_title
from tournaments.core.live import live_olympiad
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, View, live_page, view_of
from tournaments.models import Olympiad
from tournaments.models.awards import Title


class ReopenForm(forms.Form):
    reason = forms.CharField(label=_("Reason, for the log"), max_length=300)


def olympiad_page(
    request: Request, template: str, context: Callable[[], dict[str, Any]], tab: str
) -> HttpResponse:
    """Renders a live page whose version covers the olympiad and all its events, not just one."""
    return live_page(request, live_olympiad(request.access.olympiad), template, context, tab)


def tab_of(title: Title) -> str:
    return "league" if title.is_league else "pentamind"


def title_routes(step: str, view: View, right: Right, *methods: str) -> list[URLPattern]:
    """Returns a title's route, and the same route for the Pentamind under its olympiad's id."""

    def of_pentamind(request: Request, olympiad: Olympiad) -> HttpResponse:
        return view(request, main_title(olympiad))

    tail, name = (f"{step}/", f"-{step}") if step else ("", "")
    return [
        path(f"titles/<int:pk>/{tail}", view_of(Title, right, *methods)(view), name=f"title{name}"),
        path(
            f"olympiads/<int:pk>/pentamind/{tail}",
            view_of(Olympiad, right, *methods)(of_pentamind),
            name=f"pentamind{name}",
        ),
    ]
