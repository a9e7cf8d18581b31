"""The form that starts this week's night."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments.awards.queries.outcomes import State, state_of
from tournaments.club_nights import queries
from tournaments.club_nights.services import start_night
from tournaments.core.errors import Refused
from tournaments.core.forms.fields import LinesField
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, number_in, page, posted, refusals_in, view_of
from tournaments.entries.services.teams import look_alikes
from tournaments.models import Change, Event, Olympiad
from tournaments.people.forms import suggest_people, ticked
from tournaments.rounds.services.rounds import seat_next
from tournaments.rules.names import fold
from tournaments.schedule.queries import today_in


class NightForm(forms.Form):
    name = forms.CharField(label=_("Name of the new event"), max_length=120)
    names = LinesField(
        3, label=_("Newcomers"), required=False, help_text=_("One name on each line.")
    )

    def clean_names(self) -> list[str]:
        return list(filter(fold, self.cleaned_data["names"]))


@view_of(Olympiad, Right.OWN, "GET", "POST")
def this_week(request: Request, olympiad: Olympiad) -> HttpResponse:
    latest = queries.latest_nights(olympiad)
    if not latest:
        return redirect("new-event", olympiad.pk)
    like = number_in(posted(request) or request.GET, "like")
    last = olympiad.events.filter(pk=like or 0, elsewhere=False).first() or latest[0]
    form = NightForm(posted(request), initial={"name": queries.name_after(last)})
    suggest_people(form.fields["names"], olympiad)
    chosen = set(ticked(request.POST, "participants"))
    if form.is_valid():
        with refusals_in(form):
            similar = look_alikes(request.user, last, form.cleaned_data["names"])
            night = start_night(request.user, last, participants=chosen, **form.cleaned_data)
            warning = _(
                "%(name)s is new to the list. If you meant %(known)s, merge the two under People."
            )
            for name, known in similar:
                messages.warning(request, warning % {"name": name, "known": known})
            return _first_round(request, night)
    has_teams = queries.has_teams(last)
    people = [] if has_teams else queries.people_known(last)
    context = {
        "form": form,
        "last": last,
        "latest": latest,
        "made_today": _made_today(last),
        "unfinished": state_of(last) in (State.RUNNING, State.PROVISIONAL),
        "has_teams": has_teams,
        "regulars": [one for one in people if one.nights],
        "others": [one for one in people if not one.nights],
        "chosen": chosen,
    }
    return page(request, "club_nights/start.html", context, "olympiad")


def _made_today(event: Event) -> bool:
    first = Change.objects.filter(event=event).order_by("id")[:1]
    return Change.objects.filter(pk__in=first, at__date=today_in(event.olympiad)).exists()


def _first_round(request: Request, night: Event) -> HttpResponse:
    """A draft, to which someone who walks in can still be added. A drop-in has no drafts."""
    if night.entries.count() < 2:
        messages.success(request, _("The event is copied. Now add its players."))
        return redirect("players", night.pk)
    at_once = night.stages.get(number=1).format_rules.seats_the_free
    try:
        round_ = seat_next(request.user, night, seen=0, publish=at_once)
    except Refused as refusal:
        messages.warning(request, refusal.message)
        return redirect("desk", night.pk)
    return redirect("desk", night.pk) if round_.published else redirect(round_)
