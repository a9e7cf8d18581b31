"""The desk's buttons for poker."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, number_in, view_of
from tournaments.models import Entry, Event, Round
from tournaments.rounds.queries.entry_names import Names
from tournaments.rounds.services import poker

ACTIONS = ("out", "undo", "together", "alone")


@view_of(Event, Right.SCORE, "POST")
def knock_out(request: Request, event: Event) -> HttpResponse:
    """The pressed button is named after one of `ACTIONS`, and its value is an entry's id."""
    action = next((name for name in ACTIONS if name in request.POST), "")
    entry = Entry.objects.filter(event=event, pk=number_in(request.POST, action) or 0).first()
    if entry is None:
        raise Refused(_("Choose a player of this event."))
    if action == "undo":
        poker.bring_back_in(request.user, entry, number_in(request.POST, "seen"))
    elif action == "out":
        poker.put_out(request.user, entry)
    else:
        poker.share_place(request.user, entry, together=action == "together")
    return redirect("desk", event.pk)


@view_of(Round, Right.RUN, "POST")
def swap(request: Request, round_: Round) -> HttpResponse:
    names = Names(round_.stage.event)
    first, second = (names.find(request.POST.get(key, ""), key) for key in ("first", "second"))
    poker.swap(request.user, round_, first, second, number_in(request.POST, "revision"))
    done = _("%(first)s and %(second)s have changed places.")
    messages.success(request, done % {"first": names.of[first], "second": names.of[second]})
    return redirect("desk", round_.stage.event_id)
