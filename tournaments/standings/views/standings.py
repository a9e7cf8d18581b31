"""The public pages of an event: standings, crosstable and a page per player."""

from typing import Any

from django.http import HttpResponse
from django.urls import reverse

from tournaments.core.entrants import entrants_of
from tournaments.core.live import live_event
from tournaments.core.permissions import Access, Right
from tournaments.core.views.base import Request, number_in, page, paged, view_of
from tournaments.models import Entry, Event, Stage
from tournaments.results.queries.stage_results import started_stages
from tournaments.rules.figures import written
from tournaments.rules.tiebreaks import TIEBREAKS
from tournaments.standings.queries.crosstable import meetings_of, suits_a_grid
from tournaments.standings.queries.players import stage_summaries
from tournaments.standings.queries.provisional import doubts_in
from tournaments.standings.queries.snapshots import StandingsSnapshot, table_of
from tournaments.standings.queries.standings import has_points, standings_of, top_rows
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
    listed = paged(request, top_rows(rows, access.top), size)
    return stage, {
        "stage": stage,
        "stages": stages,
        "all_rows": rows,
        "listed": listed,
        "entrants": entrants_of(event, [row.entry for row in listed], access.short_names),
        "rounds": rounds,
        "doubts": doubts_in(event),
        "has_points": has_points(event),
        "cut_short": listed.paginator.count < len(rows),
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
            str(row.rank),
            written(row.points),
            [str(row.played), *(column.shown(row.tiebreaks[column.key]) for column in columns)],
        )
        for row in context["listed"]
    ]
    context |= {
        "columns": columns,
        "lines": lines,
        "page_version": live_event(snapshot.event if snapshot else event).version,
    }
    return page(request, "standings/standings.html", context)


@view_of(Event, Right.VIEW)
def crosstable(request: Request, event: Event) -> HttpResponse:
    """Opponents are identified by their line in the standings."""
    stage, context = standings_page(request, event, request.access, 50)
    listed = context["listed"]
    visible = top_rows(context["all_rows"], request.access.top)
    line_of = {row.entry: line for line, row in enumerate(visible, 1)}
    meetings = meetings_of(stage, [row.entry for row in listed])
    grid = suits_a_grid(stage, len(context["all_rows"]))
    columns = range(1, (len(visible) if grid else context["rounds"]) + 1)
    lines = []
    for row in listed:
        cells: dict[int, list] = {column: [] for column in columns}
        for meeting in meetings[row.entry]:
            opponents = [line_of.get(other, "–") for other in meeting.opponents]
            for column in opponents if grid else [meeting.round]:
                if column in cells:
                    cells[int(column)].append((meeting, opponents))
        lines.append((line_of[row.entry], row, context["entrants"][row.entry], cells.items()))
    context |= {"grid": grid, "columns": columns, "lines": lines}
    return page(request, "standings/crosstable.html", context)


@view_of(Entry, Right.VIEW)
def player(request: Request, entry: Entry) -> HttpResponse:
    context = {
        "entry": entry,
        "entrant": entrants_of(entry.event, [entry.pk], request.access.short_names)[entry.pk],
        "summaries": list(stage_summaries(entry, request.access)),
        "doubts": doubts_in(entry.event),
        "has_points": has_points(entry.event),
    }
    return page(request, "standings/player.html", context, tab="event")
