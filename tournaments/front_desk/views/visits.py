"""What the front desk and a badge's page share: a check-in, its outcome and its undo."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages

from tournaments.core.errors import Refused
from tournaments.core.views.base import Request
from tournaments.front_desk.queries.visits import visit_of
from tournaments.front_desk.services.check_in import CheckedIn, check_in, check_out
from tournaments.models import Participant
from tournaments.people.forms import ticked


def carry_out(request: Request, participant: Participant) -> str:
    """Checks them in or, with `undo`, out. Returns the query string that shows the outcome."""
    entries, done = ticked(request.POST, "entries"), CheckedIn([], False)
    try:
        if "undo" in request.POST:
            check_out(request.user, participant, entries, left="arrived" in request.POST)
        else:
            done = check_in(request.user, participant, entries or None)
    except Refused as refusal:
        messages.error(request, refusal.message)
    return outcome_query(participant, done)


def outcome_query(participant: Participant, done: CheckedIn) -> str:
    values = {"person": participant.pk, "done": done.entries, "arrived": [1] * done.arrived}
    return "?" + urlencode(values, doseq=True)


def visit_context(request: Request, participant: Participant) -> dict[str, Any]:
    visit, done = visit_of(request.user, participant), ticked(request.GET, "done")
    return {
        "visit": visit,
        "participant": participant,
        "account": visit.account,
        "done": [
            one.entry.pk for one in visit.entries if one.entry.pk in done and one.entry.checked_in
        ],
        "arrived": "arrived" in request.GET,
    }
