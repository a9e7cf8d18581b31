"""Settling a stage's ties by a play-off or a ruling."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments.core.entrants import Entrants, entrants_of
from tournaments.core.forms.fields import RevisionField
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, page, paged, refusals_in, view_of
from tournaments.models import Stage
from tournaments.rules.pools import pool_name
from tournaments.standings.queries.ties import Tie, is_over, ties_in
from tournaments.standings.services import ties

TIES_PER_PAGE = 5
MOST_IN_A_FORM = 200


class TieForm(forms.Form):
    revision = RevisionField()
    play_off = forms.BooleanField(label=_("They played a play-off"), required=False)
    reason = forms.CharField(
        label=_("Reason"),
        max_length=300,
        help_text=_("For the log, such as “Won the play-off 16–12” or “By lot”."),
    )

    def __init__(self, data: Any, stage: Stage, tie: Tie, entrants: Entrants) -> None:
        prefix = f"tie{min(row.entry for row in tie.rows)}"
        sent = data if data.get("tie") == prefix else None
        super().__init__(sent, prefix=prefix, initial={"revision": stage.revision})
        self.tie, self.rows = tie, tie.rows[:MOST_IN_A_FORM]
        self.names = [entrants[row.entry].name for row in self.rows]
        for row in self.rows:
            self.fields[f"place{row.entry}"] = forms.IntegerField(
                label=entrants[row.entry].name,
                min_value=1,
                max_value=99_999,
                initial=row.pool_rank or row.rank,
            )

    def heading(self) -> str:
        first, text = self.rows[0], _("Level for place %(rank)d")
        if first.pool:
            text = _("Level for place %(rank)d in pool %(pool)s")
        if any(row.pool != first.pool for row in self.rows):
            text = _("Level in place %(rank)d of their pools")
        return str(text) % {
            "rank": first.pool_rank or first.rank,
            "pool": pool_name(first.pool or 1),
        }

    def place_fields(self) -> list[forms.BoundField]:
        return [self[f"place{row.entry}"] for row in self.rows]

    def ruling(self) -> dict[str, Any]:
        values = dict(self.cleaned_data)
        places = {row.entry: values.pop(f"place{row.entry}") for row in self.rows}
        return {"places": places, **values}


@view_of(Stage, Right.RUN, "GET", "POST")
def settle(request: Request, stage: Stage) -> HttpResponse:
    over, on_points = is_over(stage), "points" in request.GET
    listed = paged(request, ties_in(stage, on_points) if over else [], TIES_PER_PAGE)
    named = [row.entry for tie in listed for row in tie.rows[:MOST_IN_A_FORM]]
    entrants = entrants_of(stage.event, named)
    forms_ = [TieForm(request.POST, stage, tie, entrants) for tie in listed]
    form = next((one for one in forms_ if one.is_bound), None)
    if request.method == "POST" and form is None:
        messages.info(
            request, _("That tie has changed in the meantime. Here are the current ties.")
        )
    elif form and form.is_valid():
        with refusals_in(form):
            ties.settle_tie(request.user, stage, **form.ruling())
            messages.success(request, _("The order is saved, and the log has your reason."))
            return redirect("desk", stage.event_id)
    # One form at a time, since saving one would drop what was typed in the others.
    chosen = next((one for one in forms_ if one.prefix == request.GET.get("tie")), None)
    context = {
        "open_form": form or chosen or next(iter(forms_), None),
        "stage": stage,
        "over": over,
        "on_points": on_points,
        "listed": listed,
        "forms": forms_,
        "ruled": stage.starters.exclude(ruling=None, ruling_group=0).exists(),
    }
    return page(request, "standings/ties.html", context, tab="desk")


@view_of(Stage, Right.RUN, "POST")
def withdraw(request: Request, stage: Stage) -> HttpResponse:
    ties.withdraw_rulings(request.user, stage, request.POST.get("reason", ""))
    messages.success(request, _("The rulings are withdrawn."))
    return redirect("ties", stage.pk)
