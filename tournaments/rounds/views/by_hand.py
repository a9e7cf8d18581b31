"""Seating a round by hand: the draft if there is one, or else the next round."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, page, posted, refusals_in, view_of
from tournaments.models import Event
from tournaments.results.queries.stage_results import results_of
from tournaments.rounds.forms.seating import ByHandForm
from tournaments.rounds.queries.drafts import seating_of
from tournaments.rounds.queries.entry_names import Names
from tournaments.rounds.services import drafts, rounds
from tournaments.rounds.services.seating import Seater, TieAtTheCut
from tournaments.rounds.views.rounds import to_the_remedy
from tournaments.rules.seating.plan import Seating
from tournaments.standings.queries.progress import Progress, progress_of


@view_of(Event, Right.RUN, "GET", "POST")
def by_hand(request: Request, event: Event) -> HttpResponse:
    progress, names = progress_of(event), Names(event)
    draft = progress.draft
    try:
        seating = seating_of(draft) if draft else _proposal(progress)
    except TieAtTheCut as tie:
        return to_the_remedy(request, tie)
    now = {
        "seen": progress.rounds_so_far,
        "draft": draft and draft.pk,
        "revision": draft and draft.revision,
    }
    form = ByHandForm(posted(request), initial=now | ByHandForm.written(seating, names))
    if form.is_valid():
        with refusals_in(form):
            typed, chosen = form.cleaned_data, form.seating(names)
            if (typed["draft"], typed["seen"]) != (now["draft"], now["seen"]):
                form.data = form.data.copy()  # type: ignore[attr-defined]
                form.data.update(now)
                message = _(
                    "A round has been seated, published or taken back in the meantime. Look at "
                    "the tables before you save this again."
                )
                raise Conflict(message)
            if draft:
                drafts.seat_by_hand(request.user, draft, revision=typed["revision"], **chosen)
                return redirect(draft)
            options = {"seen": typed["seen"], "without_waiting": True}
            return redirect(rounds.seat_next(request.user, event, **options, **chosen))
    return page(request, "rounds/by_hand.html", {"form": form, "progress": progress}, tab="tables")


def _proposal(progress: Progress) -> Seating:
    """Something to start from: the automatic seating, or else the players in their order."""
    stage = progress.stage_to_seat
    seater = Seater(stage, results_of(stage))
    try:
        return seater.automatically()
    except Refused:
        return seater.in_order()
