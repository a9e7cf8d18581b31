"""The desk: what to do next, how each table stands, the clock, and what waits for the arbiter."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournaments.core.addresses import site_address
from tournaments.core.cache import version_of
from tournaments.core.errors import Refused
from tournaments.core.name_search import entries_named, searched_for
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, back, number_in, page, paged, view_of
from tournaments.hall.queries.desk import overviews, stalled_checks
from tournaments.hall.queries.double_seats import double_seat_warnings
from tournaments.hall.queries.slip_addresses import printed_elsewhere
from tournaments.hall.services import clock, reports, slip_codes
from tournaments.hall.views.addresses import address_warnings
from tournaments.models import Event, Match, Round
from tournaments.models.reports import Report
from tournaments.playing.queries.stopped_games import (
    stopped_games,
    stopped_states,
    with_adjudications,
)
from tournaments.results.queries.matches import details_by_id, match_detail
from tournaments.results.queries.reports import open_reports
from tournaments.results.queries.review import checks_to_review, with_match_details
from tournaments.results.views.results import just_saved
from tournaments.rounds.forms.name_fields import offered_names
from tournaments.rounds.queries.changes import slips_to_print
from tournaments.rounds.queries.current_round import rounds_in_play
from tournaments.rounds.queries.drop_in import queue_of
from tournaments.rounds.queries.latecomers import count_unseated
from tournaments.rounds.queries.poker import room_of
from tournaments.rounds.queries.room_warnings import recent_room_warnings
from tournaments.standings.queries.progress import Progress, progress_of
from tournaments.standings.queries.ties import lapsed_rulings, overruling

SHOWN = 30
ROUNDS_SHOWN = 3
OUT_SHOWN = 100


@view_of(Event, Right.SCORE)
def desk(request: Request, event: Event) -> HttpResponse:
    stalled = stalled_checks(event)
    warnings = address_warnings(address := site_address(request))
    clashes = recent_room_warnings(event) + double_seat_warnings(event)
    stopped = stopped_states(event)
    # The workers, the address and other events can change without changing the event's version.
    version = version_of(event, stalled, warnings, clashes, stopped)
    if request.headers.get("X-Seen") == version:
        return HttpResponse(status=204)
    progress = progress_of(event)
    listed = paged(request, progress.open_matches, SHOWN)
    details = details_by_id(event, listed.object_list)
    to_review = checks_to_review(event)
    cases = open_reports(event)
    disputes = [case for case in cases if case.disputed]
    shown = overviews(
        progress, cases, 1 if progress.stage.format_rules.seats_the_free else ROUNDS_SHOWN
    )
    context = {
        "page_version": version,
        "stalled": stalled,
        "clashes": clashes,
        "progress": progress,
        "overviews": shown,
        "unseated": count_unseated(rounds_in_play(event, progress)),
        **warnings,
        "printed_elsewhere": printed_elsewhere(shown, address),
        "slips": slips_to_print([one.round for one in shown], set(progress.open_matches)),
        "listed": listed,
        "details": details,
        "to_enter": next((detail for detail in details if detail.next_game), None),
        "lapsed": lapsed_rulings(event),
        "overruling": overruling(event),
        "disputes": disputes[:SHOWN],
        "reported": cases[len(disputes) :][:SHOWN],
        "reported_count": len(cases) - len(disputes),
        "to_review": with_match_details(event, to_review[:SHOWN]),
        "review_count": to_review.count() + len(disputes),
        "stopped": with_adjudications(event, list(stopped_games(event)[:SHOWN])) if stopped else [],
        "stopped_count": len({game for game, *_state in stopped}),
        "saved": just_saved(request),
    }
    return page(request, "hall/desk/desk.html", context | _for_the_format(request, progress))


def _for_the_format(request: Request, progress: Progress) -> dict[str, Any]:
    """A drop-in has its queue, and poker its tables in place of the matches."""
    stage = progress.stage
    if stage.format_rules.seats_the_free and not stage.closed:
        return {"queue": queue_of(stage, len(progress.open_in_stage))}
    if not (room := stage.format_rules.moves_players and room_of(stage)):
        return {}
    tables, out = room.tables, room.out
    if search := searched_for(request):
        named = entries_named(stage.event, request.access, search)
        tables = [table for table in tables if any(p.entry in named for p in table.players)]
        out = [player for player in out if player.entry in named]
    return {
        "room": room,
        "listed": paged(request, tables, SHOWN),
        "out": out[:OUT_SHOWN],
        "search": search,
        "total": room.players_left + len(room.out),
        "names": offered_names(stage.event),
        "details": [],
        "overviews": [],
    }


@view_of(Event, Right.SCORE)
def go_to_table(request: Request, event: Event) -> HttpResponse:
    """Open the unfinished match at a table, since slips reach the desk in any order."""
    table = number_in(request.GET, "table")
    there = Match.objects.filter(round__stage__event=event, round__published=True, table=table or 0)
    match = there.filter(pk__in=progress_of(event).open_matches).first() or there.last()
    if match is None:
        raise Refused(_("There is no match at that table. Type a table's number."))
    number = match_detail(match).next_game
    return redirect("enter", match.pk, number) if number else redirect(match)


@view_of(Report, Right.RUN, "POST")
def accept_report(request: Request, report: Report) -> HttpResponse:
    reports.accept_report(request.user, report, number_in(request.POST, "seen"))
    messages.success(request, _("%(match)s: the result is saved.") % {"match": report.match})
    return _to_desk(report.match.round)


@view_of(Report, Right.RUN, "POST")
def dismiss_reports(request: Request, report: Report) -> HttpResponse:
    reports.dismiss_reports(request.user, report)
    messages.success(request, _("%(match)s: the reports are dismissed.") % {"match": report.match})
    return _to_desk(report.match.round)


@view_of(Round, Right.RUN, "POST")
def set_clock(request: Request, round_: Round) -> HttpResponse:
    action, minutes = request.POST.get("action"), number_in(request.POST, "minutes") or 0
    if action == "stop":
        clock.stop_clock(request.user, round_)
    elif action == "add":
        seen = None
        with suppress(ValueError):
            seen = datetime.fromisoformat(request.POST.get("seen", ""))
        clock.add_time(request.user, round_, minutes, seen)
    else:
        clock.start_clock(request.user, round_, minutes)
    return _to_desk(round_)


@view_of(Round, Right.RUN, "POST")
def close_round(request: Request, round_: Round) -> HttpResponse:
    closed = "reopen" not in request.POST
    slip_codes.close_round(request.user, round_, closed)
    done = _("%(round)s takes reports from phones again.")
    if closed:
        done = _("%(round)s no longer takes reports from phones.")
    messages.success(request, done % {"round": round_})
    return back(request, "desk", round_.stage.event_id)


def _to_desk(round_: Round) -> HttpResponse:
    return redirect("desk", round_.stage.event_id)
