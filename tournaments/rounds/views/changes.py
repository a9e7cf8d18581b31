"""Changing a round that is under way. These pages are not live, so that no button moves."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournaments.core.changes import check_not_awarded
from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, page, posted, refusals_in, view_of
from tournaments.models import Round
from tournaments.results.queries.matches import in_table_order, match_details
from tournaments.results.queries.stage_results import takes_newcomers
from tournaments.rounds.forms.changes import AddTableForm, OfferForm, ReplaceForm, SwapSeatsForm
from tournaments.rounds.forms.name_fields import offered_names
from tournaments.rounds.forms.seating import ByHandForm
from tournaments.rounds.queries.changes import why_unchangeable
from tournaments.rounds.queries.drafts import seating_of
from tournaments.rounds.queries.entry_names import Names
from tournaments.rounds.queries.latecomers import Latecomers
from tournaments.rounds.services import changes
from tournaments.rounds.services.reseating import Outcome

FORMS: dict[str, Any] = {
    "offer": OfferForm,
    "swap": SwapSeatsForm,
    "replace": ReplaceForm,
    "add": AddTableForm,
}
TABLES_NAMED = 3
CHANGED_SHOWN = 12


@view_of(Round, Right.RUN, "GET", "POST")
def change(request: Request, round_: Round) -> HttpResponse:
    if elsewhere := _unless_changeable(request, round_):
        return elsewhere
    stage, sent = round_.stage, request.POST.get("form", "")
    form = FORMS[sent](request.POST) if sent in FORMS else None
    if form and form.is_valid():
        with refusals_in(form):
            return _done(request, round_, form.save(request.user, round_, Names(stage.event)))
    forms = {key: FORMS[key](initial={"revision": round_.revision}) for key in FORMS}
    if form:
        form.conflict = False  # sending it again adds to the other change, and does not replace it
        forms[sent] = form
    changed = in_table_order(round_).filter(seats__changed=True).distinct()
    context = {
        "round": round_,
        "forms": forms,
        "latecomers": Latecomers(round_),
        "takes_newcomers": takes_newcomers(stage, started=True),
        "names": offered_names(stage.event),
        "details": match_details(stage, changed[:CHANGED_SHOWN]),
    }
    return page(request, "rounds/change.html", context, tab="tables")


@view_of(Round, Right.RUN, "GET", "POST")
def by_hand(request: Request, round_: Round) -> HttpResponse:
    if elsewhere := _unless_changeable(request, round_):
        return elsewhere
    names = Names(round_.stage.event)
    initial = {"revision": round_.revision, **ByHandForm.written(seating_of(round_), names)}
    form = ByHandForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_in(form):
            wanted = form.seating(names) | {"revision": form.cleaned_data["revision"]}
            return _done(request, round_, changes.change_round(request.user, round_, **wanted))
    context = {"round": round_, "form": form}
    return page(request, "rounds/change_by_hand.html", context, tab="tables")


def _unless_changeable(request: Request, round_: Round) -> HttpResponse | None:
    if not round_.published:
        return redirect(round_)
    try:
        check_not_awarded(round_.stage.event)
        reason = why_unchangeable(round_)
    except Refused as refusal:
        reason = refusal.message
    if not reason:
        return None
    messages.error(request, reason)
    return redirect(round_)


def _done(request: Request, round_: Round, outcome: Outcome) -> HttpResponse:
    if not outcome.changed:
        messages.info(request, _("That is how the round is seated already."))
        return redirect(round_)
    said = [_("The round is changed.")]
    for detail in match_details(round_.stage, outcome.matches[:TABLES_NAMED]):
        values = {"table": detail.match.table, "names": " – ".join(detail.names)}
        text = _("Table %(table)d: %(names)s.") if detail.match.table else _("Seated %(names)s.")
        said.append(text % values)
    messages.success(request, " ".join(said + ["…"] * (len(outcome.matches) > TABLES_NAMED)))
    for note in outcome.notes:
        messages.warning(request, note)
    return redirect(round_)
