"""A league's table, and its settings."""

import re
from decimal import Decimal
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments.awards.queries.leagues import league_rule, without_points
from tournaments.awards.queries.titles import Place, Ranking
from tournaments.awards.services import titles
from tournaments.core.choices import own_events
from tournaments.core.event_lists import in_programme_order
from tournaments.core.forms.event_choice import EventChoice
from tournaments.core.forms.fields import NumberField, SettingsForm
from tournaments.core.lists import abbreviated_list
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, page, posted, refusals_in, view_of
from tournaments.models import Olympiad
from tournaments.models.awards import Title


class PlacePointsField(forms.CharField):
    """Numbers between spaces or commas. "7,5 5" has a decimal comma, and "10,6,4" has none."""

    def to_python(self, value: Any) -> Any:
        text = (super().to_python(value) or "").strip(" ,;")
        words = re.split(r"[,，、]?[\s;]+|[，、]", text) if text else []
        if len(words) == 1:
            words = text.split(",")
        elif ", " in text and (unclear := next((word for word in words if "," in word), None)):
            message = _("“%(word)s” could be one number or two. Add a space, or use a point.")
            raise forms.ValidationError(message, params={"word": unclear})
        return [NumberField().clean(word) for word in words]

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value


class LeagueForm(EventChoice, SettingsForm):
    place_points = PlacePointsField(
        label=_("Points by place"),
        required=False,
        help_text=_("Such as 10, 6, 4, 2. Leave it empty to add up each event's own points."),
    )
    attendance = NumberField(label=_("Points for coming"), required=False)
    group = forms.TypedChoiceField(label=_("Open to"), coerce=int, empty_value=None, required=False)

    class Meta:
        model = Title
        fields = ("name", "best")
        labels = {"best": _("Events that count for each person")}
        help_texts = {"best": _("Their best ones count. Leave it empty to count them all.")}

    def __init__(self, data: Any, olympiad: Olympiad, league: Title | None = None) -> None:
        super().__init__(
            data, league, initial={} if league else {"best": None, "name": _("League")}
        )
        self.offer(olympiad, own_events(league) if league else None)
        self.has_groups = bool(groups := olympiad.groups.values_list("id", "name"))
        self.fields["group"].choices = [("", _("Everyone")), *groups]  # type: ignore[attr-defined]

    def clean_attendance(self) -> Decimal:
        return self.cleaned_data["attendance"] or Decimal(0)


@view_of(Olympiad, Right.OWN, "GET", "POST")
def new_league(request: Request, olympiad: Olympiad) -> HttpResponse:
    form = LeagueForm(posted(request), olympiad)
    if form.is_valid():
        with refusals_in(form):
            settings = {"kind": Title.Kind.LEAGUE.value, **form.cleaned_data}
            return redirect(titles.create_title(request.user, olympiad, **settings))
    return page(request, "awards/league_form.html", {"form": form}, "league")


def league_context(found: Ranking, places: list[Place]) -> dict[str, Any]:
    """`weeks` has, for each of the places, a (score, left out) or None for each column."""
    league, events = found.title, list(found.events.values())
    columns = [row.event for row in in_programme_order(league.olympiad, events)]
    scores = [{event: (score, why) for event, score, why in place.scores} for place in places]
    return {
        "rule": league_rule(league),
        "columns": columns,
        "weeks": [[theirs.get(event.pk) for event in columns] for theirs in scores],
        "without_points": abbreviated_list(without_points(league, events)),
    }
