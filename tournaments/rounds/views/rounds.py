"""A round's tables, and seating and publishing the next one."""

from django.contrib import messages
from django.core.paginator import Page
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournaments.core.entrants import entrants_of
from tournaments.core.errors import Conflict, Refused
from tournaments.core.name_search import entries_named, searched_for
from tournaments.core.permissions import Right
from tournaments.core.views.base import (
    Request,
    number_in,
    page,
    paged,
    posted,
    refusals_in,
    view_of,
)
from tournaments.models import Event, Match, Round, Seat
from tournaments.results.queries.matches import BY_TABLE, in_table_order, match_details
from tournaments.results.queries.rooms import room_name
from tournaments.results.queries.stage_results import results_of
from tournaments.results.services.tables import move_match
from tournaments.rounds.forms.name_fields import offered_names
from tournaments.rounds.forms.seating import ByHandForm, SwapForm
from tournaments.rounds.queries.changes import (
    slips_to_print,
    warnings_after_changes,
    why_unchangeable,
)
from tournaments.rounds.queries.current_round import rounds_in_play
from tournaments.rounds.queries.drafts import seating_of, staleness, staleness_seen, warnings_of
from tournaments.rounds.queries.entry_names import Names
from tournaments.rounds.queries.room_warnings import room_warnings
from tournaments.rounds.services import drafts, rounds
from tournaments.rounds.services.seating import MoreRoundsThanOpponents, Seater, TieAtTheCut
from tournaments.rules.seating.plan import Seating
from tournaments.standings.queries.progress import Progress, progress_of

TABLES_PER_PAGE = 60
WARNINGS_SHOWN = 8


@view_of(Event, Right.VIEW)
def tables(request: Request, event: Event) -> HttpResponse:
    """The latest round, so that a phone left on this page follows the event."""
    latest = Round.objects.filter(stage__event=event, published=True).select_related("stage").last()
    if latest is None:
        return page(request, "rounds/none.html", {"stage": event.stages.first()})
    return _show(request, latest, in_play=latest.stage.format_rules.seats_the_free)


@view_of(Round, Right.VIEW)
def one_round(request: Request, round_: Round) -> HttpResponse:
    return _show(request, round_)


def _listed(request: Request, round_: Round, in_play: bool) -> tuple[Page, list[Seat]]:
    """A page of the matches, and on the last one the byes. A search looks through all of them."""
    event, matches, byes = (
        round_.stage.event,
        in_table_order(round_),
        round_.seats.filter(match=None),
    )
    if in_play:
        unfinished = Match.objects.filter(pk__in=rounds_in_play(event).unfinished_matches)
        matches = unfinished.select_related("round__stage__event").order_by(BY_TABLE, "id")
    if search := searched_for(request):
        named = entries_named(event, request.access, search)
        seats = Seat.objects.filter(entry__in=named, round__stage=round_.stage)
        matches, byes = (
            matches.filter(pk__in=seats.values("match_id")),
            byes.filter(entry__in=named),
        )
    listed = paged(request, matches, TABLES_PER_PAGE)
    return listed, [] if listed.has_next() else list(byes)


def _show(
    request: Request, round_: Round, swap_form: SwapForm | None = None, in_play: bool = False
) -> HttpResponse:
    """With `in_play`, it shows the stage's unfinished matches, whichever round they are in."""
    access, stage = request.access, round_.stage
    listed, byes = _listed(request, round_, in_play)
    entrants = entrants_of(stage.event, [seat.entry_id for seat in byes], access.short_names)
    others = Round.objects.filter(stage__event=stage.event_id).select_related("stage")
    context = {
        "round": round_,
        "room_name": room_name(round_, list(stage.event.sessions.all())),
        "rounds": list(others if Right.RUN in access.rights else others.filter(published=True)),
        "listed": listed,
        "in_play": in_play,
        "search": searched_for(request),
        "total": listed.paginator.count * stage.table_size + len(byes),
        "details": match_details(stage, listed, access.short_names),
        "byes": [(seat, entrants[seat.entry_id]) for seat in byes],
    }
    if Right.RUN in access.rights:
        warnings = room_warnings(stage.event, round_)
        warnings += warnings_of(round_) + warnings_after_changes(round_)
        open_ = round_.published and not stage.event.awarded_at
        context["changeable"] = open_ and not why_unchangeable(round_)
        context["warnings"] = warnings[:WARNINGS_SHOWN]
        context["more_warnings"] = warnings[WARNINGS_SHOWN:]
        if stage.format_rules.has_bracket or stage.number > 1:  # a correction can affect these
            context["progress"] = progress_of(stage.event)
    if Right.SCORE in access.rights and round_.published:
        context["slips"] = slips_to_print([round_], rounds_in_play(stage.event).unfinished_matches)
    if not round_.published:
        context |= {
            "stale": staleness(round_),
            "staleness_seen": "" if round_.published else staleness_seen(round_),
            "swap": swap_form or SwapForm(initial={"revision": round_.revision}),
            "names": offered_names(stage.event),
        }
    return page(request, "rounds/round.html", context, tab="tables")


def redirect_to_fix(
    request: Request, refusal: TieAtTheCut | MoreRoundsThanOpponents
) -> HttpResponse:
    """Show the refusal on the page where its cause can be fixed."""
    messages.warning(request, refusal.message)
    name = "ties" if isinstance(refusal, TieAtTheCut) else "stage-settings"
    return redirect(name, refusal.stage.pk)


@view_of(Event, Right.RUN, "POST")
def seat(request: Request, event: Event) -> HttpResponse:
    seen, without_waiting = number_in(request.POST, "seen"), "without_waiting" in request.POST
    at_once = progress_of(event).stage_to_seat.format_rules.seats_the_free  # with one button
    try:
        round_ = rounds.seat_next(
            request.user, event, seen=seen, without_waiting=without_waiting, publish=at_once
        )
        return redirect("desk", event.pk) if round_.published else redirect(round_)
    except (TieAtTheCut, MoreRoundsThanOpponents) as refusal:
        return redirect_to_fix(request, refusal)
    except Conflict as conflict:
        messages.info(request, conflict.message)
        draft = progress_of(event).draft
        return redirect(draft) if draft else redirect("desk", event.pk)


@view_of(Event, Right.RUN, "GET", "POST")
def by_hand(request: Request, event: Event) -> HttpResponse:
    """Edit the draft if there is one, or else make the next round."""
    progress, names = progress_of(event), Names(event)
    draft = progress.draft
    try:
        seating = seating_of(draft) if draft else _proposal(progress)
    except TieAtTheCut as tie:
        return redirect_to_fix(request, tie)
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
                    "A round has been made, published or taken back in the meantime. Look at "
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
    """The form's initial seating: the automatic one, or else the players in seed order."""
    seater = Seater(progress.stage_to_seat, results_of(progress.stage_to_seat))
    try:
        return seater.automatically()
    except Refused:
        return seater.in_order()


@view_of(Round, Right.RUN, "POST")
def seat_again(request: Request, round_: Round) -> HttpResponse:
    try:
        drafts.seat_again(request.user, round_, number_in(request.POST, "revision"))
    except (TieAtTheCut, MoreRoundsThanOpponents) as refusal:
        return redirect_to_fix(request, refusal)
    messages.success(request, _("The draft is made again from the current players and results."))
    return redirect(round_)


@view_of(Round, Right.RUN, "GET", "POST")
def swap(request: Request, round_: Round) -> HttpResponse:
    if request.method != "POST":
        return redirect(round_)
    form = SwapForm(request.POST)
    if form.is_valid():
        with refusals_in(form):
            names, typed = Names(round_.stage.event), form.cleaned_data
            first, second = (names.find(typed[key], key) for key in ("first", "second"))
            drafts.swap(request.user, round_, first, second, typed["revision"])
            done = _("%(first)s and %(second)s have changed places.")
            messages.success(request, done % {"first": names.of[first], "second": names.of[second]})
            return redirect(round_)
    if round_.published:
        # Its players may be at their tables by now, which this form's sender did not know.
        messages.error(request, _("This round has been published, so nobody was swapped."))
        return redirect(round_)
    return _show(request, round_, form)


@view_of(Round, Right.RUN, "POST")
def publish(request: Request, round_: Round) -> HttpResponse:
    revision, seen = number_in(request.POST, "revision"), request.POST.get("seen", "")
    if rounds.publish_round(request.user, round_, revision, seen):
        moved = _("The draft's tables were not free in the room, so their numbers have changed.")
        messages.warning(request, moved)
    messages.success(request, _("%(round)s is published.") % {"round": round_})
    return redirect("desk", round_.stage.event_id)


@view_of(Match, Right.RUN, "POST")
def move(request: Request, match: Match) -> HttpResponse:
    table = number_in(request.POST, "table") or 0
    move_match(request.user, match, table, number_in(request.POST, "seen"))
    messages.success(request, _("The match is at table %(table)d.") % {"table": table})
    return redirect(match)
