"""Verdicts, and the arbiter's list of those that need a decision."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, back, page, posted, refusals_in, view_of
from tournaments.models import Check, Game
from tournaments.results.queries.matches import match_detail
from tournaments.results.services import checks


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), max_length=300, help_text=_("It goes into the log.")
    )


@view_of(Game, Right.VIEW)
def verdict(request: Request, game: Game) -> HttpResponse:
    """The fragment that a page polls until the check has run."""
    check = Check.objects.current().filter(game=game).first()
    return page(request, "results/_verdict.html", {"check": check})


@view_of(Check, Right.RUN, "GET", "POST")
def accept(request: Request, check: Check) -> HttpResponse:
    form = ReasonForm(posted(request))
    if form.is_valid():
        with refusals_in(form):
            checks.accept_check(request.user, check, form.cleaned_data["reason"])
            messages.success(request, _("The result is accepted."))
            return redirect("desk", check.game.match.round.stage.event_id)
    detail = match_detail(check.game.match)
    played = detail.played(check.game.number)
    context = {"form": form, "check": check, "detail": detail, "played": played}
    return page(request, "results/accept.html", context, tab="desk")


@view_of(Check, Right.RUN, "POST")
def retry(request: Request, check: Check) -> HttpResponse:
    checks.retry_check(request.user, check)
    messages.success(request, _("The check is sent again."))
    return back(request, check.game.match)
