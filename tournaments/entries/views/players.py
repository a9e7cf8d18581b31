"""The arbiter's list of an event's players, and the forms that add players and teams."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from tournaments.core.entrants import entrants_of
from tournaments.core.errors import Refused
from tournaments.core.forms.fields import RevisionField
from tournaments.core.permissions import Right
from tournaments.core.views.base import (
    Request,
    back,
    number_in,
    page,
    paged,
    posted,
    refusals_in,
    view_of,
)
from tournaments.entries.queries import entries_found, entry_counts
from tournaments.entries.services import attendance, entries, teams
from tournaments.entries.services.entries import NewEntry
from tournaments.models import Entry, Event, Olympiad
from tournaments.people.forms import suggest_people, ticked
from tournaments.people.queries.people import count_doubtful
from tournaments.rules.names import fold
from tournaments.schedule.queries import clashes_in
from tournaments.standings.queries.progress import progress_of


class NamesForm(forms.Form):
    names = forms.CharField(
        label=_("Names"),
        strip=False,
        help_text=_("Type them one per line, or paste cells from a spreadsheet."),
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
    )
    namesakes = forms.BooleanField(
        label=_("They are different people with the same name"),
        required=False,
        help_text=_("Each gets a number after the name. You can change it to a town or a club."),
    )
    later = forms.BooleanField(label=_("They are not here yet, and must check in"), required=False)
    name_taken = False


def players_page(request: Request, event: Event, form: NamesForm) -> HttpResponse:
    """The view is in `files`, which reads the names."""
    suggest_people(form.fields["names"], event)
    search, view = request.GET.get("q", ""), request.GET.get("show", "")
    listed = paged(request, entries_found(event, search, view))
    entrants = entrants_of(event, [entry.pk for entry in listed])
    counts = entry_counts(event)
    form.fields["names"].widget.attrs["autofocus"] = not counts["all"] or form.is_bound
    if counts["all"] and not form.is_bound:  # so that a phone has room for the suggestions
        form.fields["names"].widget.attrs["rows"] = 3
    context = {
        "form": form,
        "search": search,
        "view": view,
        "counts": counts,
        "listed": listed,
        "rows": [(entry, entrants[entry.pk]) for entry in listed],
        "progress": progress_of(event),
        "doubtful": event.olympiad.short_names and count_doubtful(event.olympiad),
    }
    return page(request, "entries/list.html", context)


@view_of(Event, Right.RUN, "POST")
def check_in(request: Request, event: Event) -> HttpResponse:
    """The pressed button is named `in` or `out`. Its value is an entry's id or "all"."""
    here = "in" in request.POST
    button = "in" if here else "out"
    entry = number_in(request.POST, button)
    if entry is None and request.POST.get(button) != "all":
        raise Refused(gettext("Choose whom to check in."))
    count = attendance.check_in(request.user, event, None if entry is None else [entry], here)
    if entry is not None:
        done = _("%(name)s is checked in.") if here else _("%(name)s is not checked in.")
        messages.success(request, done % {"name": entrants_of(event, [entry])[entry].name})
    elif here:
        messages.success(request, _("Everyone is checked in."))
    else:
        asked = ngettext(
            "%(count)d more player must check in to be seated.",
            "%(count)d more players must check in to be seated.",
            count,
        )
        messages.success(request, asked % {"count": count})
    return back(request, "players", event.pk)


@view_of(Entry, Right.RUN, "POST")
def remove(request: Request, entry: Entry) -> HttpResponse:
    entries.remove_entry(request.user, entry)
    messages.success(request, _("The entry is removed."))
    return redirect("players", entry.event_id)


@view_of(Olympiad, Right.OWN, "POST")
def enter(request: Request, olympiad: Olympiad) -> HttpResponse:
    event = olympiad.events.filter(pk=number_in(request.POST, "event") or 0).first()
    chosen = ticked(request.POST, "participants")
    if event is None or not chosen:
        raise Refused(gettext("Tick the people, and choose the event to enter them in."))
    count = len(entries.enter_people(request.user, event, chosen))
    done = ngettext(
        "%(count)d person is entered in %(event)s.",
        "%(count)d people are entered in %(event)s.",
        count,
    )
    already = _("They were all entered in %(event)s already.")
    messages.success(request, (done if count else already) % {"count": count, "event": event})
    clashes = clashes_in(olympiad, chosen).values()
    if count := sum(any(clash.involves(event) for clash in theirs) for theirs in clashes):
        warning = _("Entered in another event at the same time: %(count)d of them.")
        messages.warning(request, warning % {"count": count})
    return back(request, "people", olympiad.pk)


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


def _report(request: Request, done: str, doubts: list[str]) -> None:
    messages.success(request, done)
    for doubt in doubts:
        messages.warning(request, doubt)


@view_of(Event, Right.RUN, "GET", "POST")
def new_team(request: Request, event: Event) -> HttpResponse:
    form = TeamForm(posted(request))
    suggest_people(form.fields["members"], event)
    if form.is_valid():
        with refusals_in(form):
            team = NewEntry(form.cleaned_data["name"], members=form.cleaned_data["members"])
            doubts = teams.doubts_about(request.user, event, team.members)
            entries.add_entries(request.user, event, [team])
            _report(request, gettext("The team is entered."), doubts)
            return redirect("new-team" if "another" in request.POST else "players", event.pk)
    return page(request, "entries/team.html", {"form": form}, tab="players")


@view_of(Entry, Right.RUN, "GET", "POST")
def edit_team(request: Request, entry: Entry) -> HttpResponse:
    entrant = entrants_of(entry.event, [entry.pk])[entry.pk]
    members = "\n".join(name for _participant, name in entrant.members)
    initial = {"name": entry.team, "members": members, "revision": entry.revision}
    form = TeamForm(posted(request), initial=initial)
    suggest_people(form.fields["members"], entry.event)
    if form.is_valid():
        with refusals_in(form):
            doubts = teams.doubts_about(request.user, entry.event, form.cleaned_data["members"])
            teams.change_team(request.user, entry, **form.cleaned_data)
            _report(request, gettext("The team is saved."), doubts)
            return redirect("players", entry.event_id)
    context = {"form": form, "entrant": entrant, "seated": entry.seats.exists()}
    return page(request, "entries/team.html", context, tab="players")
