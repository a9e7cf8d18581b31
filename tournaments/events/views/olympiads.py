"""The list of olympiads, and an olympiad's front page and settings."""

from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_safe

from games import registry
from tournaments.accounts.host import is_host
from tournaments.accounts.services import accounts
from tournaments.core.event_lists import in_programme_order
from tournaments.core.forms.fields import SettingsForm
from tournaments.core.in_use import in_use
from tournaments.core.languages import current_language
from tournaments.core.permissions import Right, visible_olympiads
from tournaments.core.views.base import (
    Request,
    page,
    paged,
    posted,
    refusals_in,
    signed_in,
    view_of,
)
from tournaments.events.services import olympiads
from tournaments.jobs.queries import recent_jobs
from tournaments.models import Entry, Olympiad, Round
from tournaments.rules.languages import ENGLISH, LANGUAGES


class OlympiadForm(SettingsForm):
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(zone, zone) for zone in sorted(available_timezones())],
    )

    language = forms.ChoiceField(
        label=_("Language"),
        choices=LANGUAGES,
        required=False,
        help_text=_("Of the projector and of paper. Other pages follow each reader's own."),
    )

    class Meta:
        model = Olympiad
        fields = olympiads.SETTINGS
        help_texts = {
            "name": _("Of your club, school or festival. Its events come next."),
            "children": _("Switches on short names, and keeps search engines away."),
            "noindex": _(
                "Asks them not to list its pages. Anyone with the address can still look."
            ),
            "public": _("Anyone can see its standings and tables. Otherwise only officials can."),
            "short_names": _("For children: the public sees “Ada L.”. Check them under People."),
            "public_top": _("For children: the public sees only the top of each ranking."),
            "joins_uk": _(
                "England, Scotland, Wales and Northern Ireland then share one medal count."
            ),
            "game_reviews": _(
                "For Battle Sheep. Players see none while a game on that pasture is unfinished."
            ),
        }

    def __init__(self, data: Any, row: Olympiad | None = None) -> None:
        super().__init__(data, row)
        self.fields["game_reviews"].required = False
        reviewed = [game.key for game in registry.all_games() if game.reviewer]
        if row is None or not row.events.filter(game__in=reviewed).exists():
            del self.fields["game_reviews"]
        if row is None:
            del self.fields["joins_uk"]
            self.fields["name"].widget.attrs["autofocus"] = True
            self.fields["time_zone"].initial = "UTC"
            self.fields["time_zone"].widget.attrs["data-local-zone"] = not self.is_bound
            self.fields["language"].initial = current_language()

    def clean_language(self) -> str:
        return self.cleaned_data["language"] or self.initial.get("language", ENGLISH)

    def clean_game_reviews(self) -> str:
        return self.cleaned_data["game_reviews"] or self.initial["game_reviews"]


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    listed = visible_olympiads(request.user).annotate(event_count=Count("events")).order_by("-id")
    context = {"listed": paged(request, listed), "no_accounts": bool(accounts.first_account_path())}
    context["jobs"] = recent_jobs(request.user)
    context["is_host"] = request.user.is_authenticated and is_host(request.user)
    return render(request, "events/olympiads/home.html", context)


@signed_in
@require_http_methods(["GET", "POST"])
def new_olympiad(request: Request) -> HttpResponse:
    form = OlympiadForm(posted(request))
    if form.is_valid():
        with refusals_in(form):
            olympiad = olympiads.create_olympiad(request.user, **form.cleaned_data)
            return redirect("new-event", olympiad.pk)
    return render(request, "events/olympiads/new.html", {"form": form})


@view_of(Olympiad, Right.VIEW)
def front(request: Request, olympiad: Olympiad) -> HttpResponse:
    entered = Count("entries", filter=~Q(entries__status=Entry.Status.WAITING))
    events = olympiad.events.annotate(entered=entered).prefetch_related("stages").order_by("id")
    rounds = Round.objects.filter(stage__event__olympiad=olympiad, published=True)
    latest = {round_.stage.event_id: round_ for round_ in rounds.select_related("stage")}
    listed = [(row, latest.get(row.event.pk)) for row in in_programme_order(olympiad, events)]
    used = in_use(olympiad)
    if used.is_club and used.has_begun:
        listed.reverse()  # so that this week's comes first
    return page(request, "events/olympiads/front.html", {"events": listed, "used": used})


@view_of(Olympiad, Right.OWN, "GET", "POST")
def settings(request: Request, olympiad: Olympiad) -> HttpResponse:
    form, had_children = OlympiadForm(posted(request), olympiad), olympiad.children
    if form.is_valid():
        with refusals_in(form):
            olympiads.change_olympiad(request.user, olympiad, **form.cleaned_data)
            messages.success(request, _("The settings are saved."))
            if olympiad.children and not had_children:
                return redirect("privacy", olympiad.pk)
            return redirect(olympiad)
    context = {"form": form, "obstacle": olympiads.why_not_deletable(olympiad)}
    return page(request, "events/olympiads/settings.html", context)


@view_of(Olympiad, Right.OWN, "POST")
def delete(request: Request, olympiad: Olympiad) -> HttpResponse:
    olympiads.delete_olympiad(request.user, olympiad)
    messages.success(request, _("%(name)s is deleted.") % {"name": olympiad})
    return redirect("home")
