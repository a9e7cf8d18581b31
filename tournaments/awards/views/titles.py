"""An owner's pages for titles: making, changing, awarding and reopening them."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments.awards.queries.titles import category_names, main_title
from tournaments.awards.services import awards, titles
from tournaments.awards.views.leagues import LeagueForm
from tournaments.awards.views.shared import tab_of
from tournaments.core.choices import own_events
from tournaments.core.forms.event_choice import EventChoice
from tournaments.core.forms.fields import SettingsForm
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, page, posted, refusals_in, view_of
from tournaments.models import Olympiad
from tournaments.models.awards import MAX_SCORES, Title


class TitleForm(EventChoice, SettingsForm):
    repeats = forms.ChoiceField(
        label=_("Kind of title"),
        choices=[
            (False, _("All-round, like the Pentamind: one event of each discipline counts")),
            (True, _("Category title, such as poker: several events of one discipline count")),
        ],
        initial=False,
        required=False,
        widget=forms.RadioSelect,
    )
    group = forms.TypedChoiceField(label=_("Open to"), coerce=int, empty_value=None, required=False)

    class Meta:
        model = Title
        fields = titles.SETTINGS
        widgets = {"category": forms.TextInput({"list": "categories"})}
        help_texts = {
            "category": _("Optional. An event that has no category goes by its discipline."),
            "long": _("For each long event that a person lacks, one score fewer counts."),
        }

    def __init__(self, data: Any, olympiad: Olympiad, title: Title | None = None) -> None:
        scoring = ["formula", "best", "per_category", "long"]
        defaults = forms.model_to_dict(main_title(olympiad), scoring)
        super().__init__(data, title, initial={} if title else defaults)
        self.offer(olympiad, own_events(title) if title else None)
        groups = olympiad.groups.values_list("id", "name")
        self.fields["group"].choices = [("", _("Everyone")), *groups]  # type: ignore[attr-defined]
        self.fields["best"].required = True
        self.fields["best"].widget.attrs["max"] = MAX_SCORES
        self.categories = category_names(olympiad)
        # Only the API gives a category title limits. They are then shown, and kept.
        has_limits = (
            title and title.repeats and (title.long or title.per_category < (title.best or 0))
        )
        self.limits_when = "" if has_limits else "repeats=False"

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        cleaned["repeats"] = cleaned.get("repeats") == "True"
        if cleaned["repeats"] and self.limits_when:
            for name in titles.NO_LIMITS:
                self.errors.pop(name, None)
            cleaned |= titles.NO_LIMITS
        return cleaned


@view_of(Olympiad, Right.OWN, "GET", "POST")
def new_title(request: Request, olympiad: Olympiad) -> HttpResponse:
    form = TitleForm(posted(request), olympiad)
    if form.is_valid():
        with refusals_in(form):
            return redirect(titles.create_title(request.user, olympiad, **form.cleaned_data))
    return page(request, "awards/title_form.html", {"form": form}, "pentamind")


def settings(request: Request, title: Title) -> HttpResponse:
    form_class = LeagueForm if title.is_league else TitleForm
    form, name = form_class(posted(request), title.olympiad, title), title.name
    if form.is_valid():
        with refusals_in(form):
            titles.change_title(request.user, title, **form.cleaned_data)
            messages.success(request, _("The settings are saved."))
            return redirect(title)
    context = {"form": form, "title": title, "name": name}
    template = "awards/league_form.html" if title.is_league else "awards/title_form.html"
    return page(request, template, context, tab_of(title))


def award(request: Request, title: Title) -> HttpResponse:
    awards.award_title(request.user, title)
    messages.success(request, _("The title is awarded, and its ranking is locked."))
    return redirect(title)


def reopen(request: Request, title: Title) -> HttpResponse:
    awards.reopen_title(request.user, title, request.POST.get("reason", ""))
    messages.success(request, _("The title is open again, and follows the results."))
    return redirect(title)


@view_of(Title, Right.OWN, "POST")
def delete(request: Request, title: Title) -> HttpResponse:
    titles.delete_title(request.user, title)
    messages.success(request, _("The title is deleted."))
    return redirect("olympiad" if title.is_league else "pentamind", title.olympiad_id)
