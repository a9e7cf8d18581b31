"""The "Print and project" tab, and the pages that are made for paper."""

import re
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.core.addresses import reaches_phones, site_address
from tournaments.core.permissions import Access, Right
from tournaments.core.qr_codes import qr_code
from tournaments.core.views.base import Request, number_in, page, paged, view_of
from tournaments.core.views.languages import for_the_hall
from tournaments.hall.queries.paper import crosstable_strips, slip_lines
from tournaments.hall.queries.seatings import places_in
from tournaments.hall.queries.slip_codes import slip_address
from tournaments.hall.services import slip_addresses, slip_codes
from tournaments.hall.views.addresses import address_warnings
from tournaments.models import Event, Match, Round, Stage
from tournaments.results.queries.matches import in_table_order, match_detail, match_details
from tournaments.results.queries.rooms import room_name
from tournaments.results.queries.stage_results import started_stages
from tournaments.rounds.queries.changes import SLIPS_AT_ONCE
from tournaments.rounds.queries.current_round import is_past, rounds_in_play
from tournaments.rules.tiebreaks import TIEBREAKS
from tournaments.standings.bracket_layout import Layout
from tournaments.standings.queries.crosstable import lines_by_pool, suits_a_grid
from tournaments.standings.queries.provisional import doubts_in
from tournaments.standings.views.standings import standings_page

LINES_AT_ONCE = 1000
CROSSTABLE_AT_ONCE = 200
BRACKET_PARTS_AT_ONCE = 40


@view_of(Event, Right.SCORE)
def hall(request: Request, event: Event) -> HttpResponse:
    rounds = Round.objects.filter(stage__event=event).select_related("stage__event")
    listed = list(rounds if Right.RUN in request.access.rights else rounds.filter(published=True))
    current = rounds_in_play(event).current
    wanted = number_in(request.GET, "round") or (current and current.pk)
    round_ = next((r for r in listed if r.pk == wanted), listed[-1] if listed else None)
    address = site_address(request)
    finder = address + reverse("find-seat", args=[event.olympiad_id])
    first = in_table_order(round_).first() if round_ else None
    context = {
        "rounds": listed,
        "detail": match_detail(first) if first else None,
        "round": round_,
        "past": round_ and is_past(round_),
        "stages": started_stages(event),
        **address_warnings(address),
        "finder": finder,
    }
    return page(request, "hall/print_and_project.html", context)


@view_of(Round, Right.SCORE)
@for_the_hall
def by_table(request: Request, round_: Round) -> HttpResponse:
    places = places_in(round_.stage.event, round_, _print_access(request).short_names)
    tables: dict[int, list] = {pk: [] for pk in in_table_order(round_).values_list("id", flat=True)}
    for place in sorted(places, key=lambda place: place.seat):
        if place.match in tables:
            tables[place.match].append(place)
    listed = paged(request, [seats for seats in tables.values() if seats], LINES_AT_ONCE)
    context = {
        "round": round_,
        "listed": listed,
        "seats": range(1, max(map(len, tables.values()), default=0) + 1),
        "byes": [] if listed.has_next() else [place for place in places if place.bye],
    }
    return _paper(request, "by_table", context)


@view_of(Round, Right.SCORE)
@for_the_hall
def by_name(request: Request, round_: Round) -> HttpResponse:
    event = round_.stage.event
    places = places_in(event, round_, _print_access(request).short_names)
    finder = site_address(request) + reverse("find-seat", args=[event.olympiad_id])
    context = {
        "round": round_,
        "listed": paged(request, places, LINES_AT_ONCE),
        "finder": qr_code(finder) if event.olympiad.public and reaches_phones(finder) else "",
    }
    return _paper(request, "by_name", context)


@view_of(Round, Right.SCORE)
@for_the_hall
def slips(request: Request, round_: Round) -> HttpResponse:
    matches = in_table_order(round_)
    if (table := number_in(request.GET, "table")) is not None:
        matches = matches.filter(table=table)
    if chosen := [int(pk) for pk in request.GET.getlist("match") if re.fullmatch("[0-9]{1,9}", pk)]:
        matches = matches.filter(pk__in=chosen)
    listed, stage = paged(request, matches, SLIPS_AT_ONCE), round_.stage
    details = match_details(stage, listed, _print_access(request).short_names)
    game, address = stage.event.engine, site_address(request)
    to_the_end = table is None and not chosen and not listed.has_next()
    slip_addresses.note_printed(round_, address, to_the_end=to_the_end)
    # A match that was forfeited from the start needs no slip, nor does a poker table.
    details = [detail for detail in details if detail.result.games or detail.next_game]
    slip_addresses.note_changed_slips_printed(round_, [detail.match for detail in details])
    context = {
        "round": round_,
        "listed": listed,
        "slips": [
            (detail, slip_lines(detail, stage), qr_code(slip_address(request, detail.match)))
            for detail in details
        ],
        "columns": [_(column.label) for column in (game.score, *game.extras, *game.marks)],
        **address_warnings(address),
    }
    return _paper(request, "slips", context)


@view_of(Match, Right.RUN, "POST")
def replace_code(request: Request, match: Match) -> HttpResponse:
    slip_codes.replace_code(request.user, match)
    messages.success(request, _("The old code has stopped working. Print this slip in its place."))
    return redirect(f"{reverse('print-slips', args=[match.round_id])}?match={match.pk}")


@view_of(Event, Right.SCORE)
@for_the_hall
def standings(request: Request, event: Event) -> HttpResponse:
    stage, context = standings_page(request, event, _print_access(request), LINES_AT_ONCE)
    columns = [] if event.elsewhere else [TIEBREAKS[key] for key in stage.tiebreaks]
    lines = [
        (row, context["entrants"][row.entry], [c.shown(row.tiebreaks[c.key]) for c in columns])
        for row in context["listed"]
    ]
    return _paper(request, "standings", context | {"columns": columns, "lines": lines})


@view_of(Event, Right.SCORE)
@for_the_hall
def crosstable(request: Request, event: Event) -> HttpResponse:
    stage, context = standings_page(request, event, _print_access(request), CROSSTABLE_AT_ONCE)
    grid, strips = suits_a_grid(stage, context["all_rows"]), []
    for pool, rows, line_of in lines_by_pool(context["listed"], context["visible"]):
        heads = [(line_of[r.entry], context["entrants"][r.entry].name, r.points) for r in rows]
        strips += [
            (pool, strip.columns, list(zip(heads, strip.cells, strict=True)))
            for strip in crosstable_strips(stage, rows, line_of, grid)
        ]
    return _paper(request, "crosstable", context | {"grid": grid, "strips": strips})


@view_of(Stage, Right.SCORE)
@for_the_hall
def bracket(request: Request, stage: Stage) -> HttpResponse:
    if not stage.format_rules.has_bracket:
        raise Http404
    parts = list(Layout(stage, _print_access(request).short_names).sheets())
    context = {
        "stage": stage,
        "rounds": stage.rounds.filter(published=True).count(),
        "doubts": doubts_in(stage.event),
        "listed": paged(request, parts, BRACKET_PARTS_AT_ONCE),
    }
    return _paper(request, "bracket", context)


def _print_access(request: Request) -> Access:
    """Printouts are posted in public, so they use the public's access unless `?whole` is set."""
    access = request.access
    return access if request.GET.get("whole") else access._replace(rights=frozenset())


def _paper(request: Request, name: str, context: dict[str, Any]) -> HttpResponse:
    if round_ := context.get("round"):
        context["room"] = room_name(round_, list(round_.stage.event.sessions.all()))
    return page(request, f"hall/paper/{name}.html", context, tab="hall")
