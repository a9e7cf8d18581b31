"""The public pages of an event: standings, crosstable and a page per player."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

from django.http import Http404, HttpResponse
from django.urls import reverse

from tournaments.core.entrants import Entrant, entrants_of
from tournaments.core.live import live_event
from tournaments.core.name_search import entries_named, searched_for
from tournaments.core.permissions import Access, Right
from tournaments.core.views.base import Request, number_in, page, paged, view_of
from tournaments.models import Entry, Event, Stage
from tournaments.results.queries.stage_results import started_stages
from tournaments.rules.figures import written
from tournaments.rules.tiebreaks import TIEBREAKS
from tournaments.standings.queries.crosstable import (
    by_column,
    lines_by_pool,
    meetings_of,
    suits_a_grid,
)
from tournaments.standings.queries.players import StageSummary, everyones_summaries, stage_summaries
from tournaments.standings.queries.provisional import doubts_in
from tournaments.standings.queries.snapshots import StandingsSnapshot, table_of
from tournaments.standings.queries.standings import (
    by_pool,
    has_points,
    ranked_results,
    standings_of,
    top_rows,
)
from tournaments.standings.views.page_cache import cache_public_page


def standings_page(
    request: Request,
    event: Event,
    access: Access,
    size: int,
    snapshot: StandingsSnapshot | None = None,
) -> tuple[Stage, dict[str, Any]]:
    """Return the stage in `?stage=`, or else the latest, and the context for a page of it."""
    stages = [table.stage for table in snapshot.tables] if snapshot else started_stages(event)
    wanted = number_in(request.GET, "stage")
    stage = next((stage for stage in stages if stage.number == wanted), stages[-1])
    if snapshot:
        _stage, rounds, rows = snapshot.tables[stages.index(stage)]
    else:
        _stage, rounds, rows = table_of(stage, standings_of(stage).rows)
    visible = found = by_pool(top_rows(rows, access.top))
    if search := searched_for(request):
        named = entries_named(event, access, search)
        found = [row for row in visible if row.entry in named]
    listed = paged(request, found, size)
    return stage, {
        "stage": stage,
        "stages": stages,
        "all_rows": rows,
        "visible": visible,
        "total": len(visible),
        "search": search,
        "listed": listed,
        "entrants": entrants_of(event, [row.entry for row in listed], access.short_names),
        "rounds": rounds,
        "doubts": doubts_in(event),
        "has_points": has_points(stage),
        "per_game": any(row.per_game is not None for row in listed),
        "cut_short": len(visible) < len(rows),
    }


@cache_public_page
@view_of(Event, Right.VIEW)
def standings(
    request: Request, event: Event, snapshot: StandingsSnapshot | None = None
) -> HttpResponse:
    stage, context = standings_page(request, event, request.access, 100, snapshot)
    columns = [] if stage.event.elsewhere else [TIEBREAKS[key] for key in stage.tiebreaks]
    # Templates render plain strings several times faster than numbers and `{% url %}`.
    before_id, after_id = reverse("player", args=[0]).rsplit("0", 1)
    lines = [
        (
            row,
            context["entrants"][row.entry],
            f"{before_id}{row.entry}{after_id}",
            str(row.pool_rank or row.rank),
            written(row.points),
            [str(row.played), *(column.shown(row.tiebreaks[column.key]) for column in columns)],
        )
        for row in context["listed"]
    ]
    context |= {
        "columns": columns,
        "pools": [(pool, list(own)) for pool, own in groupby(lines, lambda line: line[0].pool)],
        "page_version": live_event(snapshot.event if snapshot else event).version,
    }
    return page(request, "standings/standings.html", context)


@view_of(Event, Right.VIEW)
def crosstable(request: Request, event: Event) -> HttpResponse:
    """Opponents are identified by their line in the standings."""
    stage, context = standings_page(request, event, request.access, 50)
    meetings = meetings_of(stage, [row.entry for row in context["listed"]])
    grid, pools = suits_a_grid(stage, context["all_rows"]), []
    for pool, rows, line_of in lines_by_pool(context["listed"], context["visible"]):
        table = [(row, by_column(stage, meetings[row.entry], line_of, grid)) for row in rows]
        last = len(line_of) if grid else context["rounds"]
        if stage.format_rules.seats_the_free:
            last = max(len(cells) for _row, cells in table)
        columns = range(1, last + 1)
        lines = [
            (
                line_of[row.entry],
                row,
                context["entrants"][row.entry],
                [(c, cells[c]) for c in columns],
            )
            for row, cells in table
        ]
        pools.append((pool, columns, lines))
    has_leavers = not event.elsewhere and any(row.withdrawn for row in context["all_rows"])
    annulled = has_leavers and stage.format_rules.annulled(ranked_results(stage))
    context |= {"grid": grid, "pools": pools, "annulled": annulled}
    return page(request, "standings/crosstable.html", context)


@view_of(Entry, Right.VIEW)
def player(request: Request, entry: Entry) -> HttpResponse:
    entrant = entrants_of(entry.event, [entry.pk], request.access.short_names)[entry.pk]
    summaries = list(stage_summaries(entry, request.access))
    return _player_page(request, entry, entrant, summaries, doubts_in(entry.event))


def player_pages(request: Request, event: Event) -> Callable[[int], HttpResponse]:
    """Load the whole event once, and return a function that renders any entry's `player` page."""
    entries, doubts = event.entries.in_bulk(), doubts_in(event)
    entrants = entrants_of(event, short=request.access.short_names)
    summaries = everyones_summaries(event, request.access)

    def render(pk: int) -> HttpResponse:
        if pk not in entries:
            raise Http404
        return _player_page(request, entries[pk], entrants[pk], summaries[pk], doubts)

    return render


def _player_page(
    request: Request, entry: Entry, entrant: Entrant, summaries: list[StageSummary], doubts: list
) -> HttpResponse:
    context = {"entry": entry, "entrant": entrant, "summaries": summaries, "doubts": doubts}
    return page(request, "standings/player.html", context, tab="event")
