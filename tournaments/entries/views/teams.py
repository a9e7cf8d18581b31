"""Creating a pair or a team, and changing its members."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments.core.entrants import entrants_of
from tournaments.core.forms.fields import RevisionField
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, page, posted, refusals_in, view_of
from tournaments.entries.services import entries, teams
from tournaments.models import Entry, Event
from tournaments.rules.names import fold


class TeamForm(forms.Form):
    members = forms.CharField(
        label=_("Members"),
        help_text=_("One name per line. A name already in the list of people means that person."),
        widget=forms.Textarea({"rows": 5, "spellcheck": "false", "autofocus": True}),
    )
    name = forms.CharField(
        label=_("Team name"),
        required=False,
        help_text=_("Leave it empty to use the members' names, such as “Ada & Ben”."),
    )
    revision = RevisionField()

    def clean_members(self) -> list[str]:
        if names := list(filter(fold, self.cleaned_data["members"].splitlines())):
            return names
        raise forms.ValidationError(_("Give at least one member."))


@view_of(Event, Right.RUN, "GET", "POST")
def new_team(request: Request, event: Event) -> HttpResponse:
    form = TeamForm(posted(request))
    if form.is_valid():
        with refusals_in(form):
            team = entries.NewEntry(form.cleaned_data["name"], members=form.cleaned_data["members"])
            entries.add_entries(request.user, event, [team])
            messages.success(request, _("The team is entered."))
            return redirect("new-team" if "another" in request.POST else "players", event.pk)
    return page(request, "entries/team.html", {"form": form}, tab="players")


@view_of(Entry, Right.RUN, "GET", "POST")
def edit_team(request: Request, entry: Entry) -> HttpResponse:
    entrant = entrants_of(entry.event, [entry.pk])[entry.pk]
    members = "\n".join(name for _participant, name in entrant.members)
    initial = {"name": entry.team, "members": members, "revision": entry.revision}
    form = TeamForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_in(form):
            teams.change_team(request.user, entry, **form.cleaned_data)
            messages.success(request, _("The team is saved."))
            return redirect("players", entry.event_id)
    context = {"form": form, "entrant": entrant, "seated": entry.seats.exists()}
    return page(request, "entries/team.html", context, tab="players")
