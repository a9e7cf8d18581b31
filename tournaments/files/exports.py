"""Standings, results and medals as spreadsheets. They show only what the pages would."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from tournaments.awards.queries.medals import PLACES, medal_list
from tournaments.core.entrants import entrants_of
from tournaments.core.errors import Refused
from tournaments.core.permissions import Access
from tournaments.core.spreadsheets.writing import Cell, Download, spreadsheet
from tournaments.files.batches import match_details_in, published_rounds
from tournaments.files.imports.result_lines import ABSENT
from tournaments.models import Event, Round, Stage
from tournaments.models.awards import MEDALS
from tournaments.results.queries.matches import MatchDetail
from tournaments.results.queries.stage_results import started_stages
from tournaments.rules.entered_results import EnteredResult, plain
from tournaments.rules.figures import Figure, rounded
from tournaments.rules.pools import pool_name
from tournaments.rules.seating.sizes import LARGEST_SMALL_TABLE, LARGEST_TABLE
from tournaments.rules.tiebreaks import TIEBREAKS
from tournaments.rules.tiebreaks.own_results import Placings
from tournaments.standings.queries.standings import has_points, order_of, standings_of

EXTENSIONS = ("csv", "xlsx")


def stage_numbered(event: Event, number: int) -> Stage:
    for stage in started_stages(event):
        if stage.number == number:
            return stage
    raise Refused(_("Stage %(number)d has not begun.") % {"number": number}, "stage")


def check_sees_all(access: Access) -> None:
    if access.top is not None:
        message = _("Only the top places are public, and every result would give away the rest.")
        raise PermissionDenied(message)


def standings_file(
    event: Event, access: Access, extension: str, stage: int | None = None
) -> Download:
    """Returns one stage's standings; by default, the overall order if there are several stages."""
    stages = started_stages(event) if stage is None else [stage_numbered(event, stage)]
    rows = order_of(event) if len(stages) > 1 else standings_of(stages[0]).rows
    headings, figures = _figures(stages[0]) if len(stages) == 1 else ([], {})
    header = [_("Rank"), _("Name"), _("Club"), _("Country"), *headings]
    entrants = entrants_of(event, short=access.short_names)
    table: list[list[Cell]] = [[*header, _("Note")]]
    for one in rows:
        if access.top is None or one.rank <= access.top:
            who = entrants[one.entry]
            note = _("disqualified") if one.disqualified else _("withdrawn") * one.withdrawn
            own = figures.get(one.entry, ())
            rank = "DNF" if one.unplaced and event.elsewhere else one.rank
            table.append([rank, who.name, who.club, who.country, *own, note])
    return spreadsheet(event, "standings", extension, table)


def _figures(stage: Stage) -> tuple[list[str], dict[int, list[Cell]]]:
    """The headings of a stage's columns of figures, and each entry's cells."""
    rows = standings_of(stage).rows
    columns: dict[str, list[Cell]] = {}
    if has_points(stage):
        columns[_("Points")] = [_number(row.points) for row in rows]
    if has_points(stage) and not stage.event.elsewhere:
        for key in stage.tiebreaks:
            figures = [_tiebreak(stage, key, row.tiebreaks[key]) for row in rows]
            columns[_(TIEBREAKS[key].name)] = figures
        columns[_("Games played")] = [_number(row.played) for row in rows]
    if any(row.per_game is not None for row in rows):
        columns[_("Points per game")] = [_number(row.per_game) for row in rows]
    if stage.format_rules.has_pools:
        columns[_("Pool")] = [pool_name(row.pool) if row.pool else "" for row in rows]
        columns[_("Place in pool")] = [row.pool_rank or None for row in rows]
    cells = {row.entry: [column[at] for column in columns.values()] for at, row in enumerate(rows)}
    return list(columns), cells


def _tiebreak(stage: Stage, key: str, figure: Figure) -> Cell:
    """A spreadsheet's numbers have too few digits for the placings at a large table."""
    tiebreak = TIEBREAKS[key]
    if isinstance(tiebreak, Placings) and stage.table_size > LARGEST_SMALL_TABLE:
        # Every place is written, as a spreadsheet would take "1-2" for a date.
        return tiebreak.shown(figure, stage.table_size)
    return _number(figure)


def _number(figure: Figure) -> Decimal | None:
    return None if figure is None else Decimal(rounded(figure, 12))


def medals_file(access: Access, extension: str) -> Download:
    table: list[list[Cell]] = [[_("Event"), _("Group"), _("Medal"), _("Name"), _("Country")]]
    table += [
        [one.event.name, one.group, str(MEDALS[one.medal]), one.name, one.country]
        for one in medal_list(access.olympiad, access.short_names)
        if access.top is None or PLACES[one.medal] <= access.top
    ]
    return spreadsheet(access.olympiad, "medals", extension, table)


def results_file(event: Event, access: Access, extension: str) -> Download:
    """Returns a line for each game, forfeit and bye. Unplayed games get a line to fill in.

    The headings are not translated, because the import recognises columns by them.
    """
    check_sees_all(access)
    lines = [line for each in published_rounds(event) for line in _round(each, access.short_names)]
    used = {key for line in lines for key, cell in line.items() if cell not in (None, "")}
    sizes = [stage.table_size for stage in event.stages.all()]
    sizes += [seat for seat in range(1, LARGEST_TABLE + 1) if f"Player {seat}" in used]
    seats = range(1, max(sizes) + 1)
    header = ["Stage", "Round", "Table", "Game"]
    header += [f"{stem} {seat}" for stem in ("Player", "Score") for seat in seats]
    for stem in ("Place", *(extra.label for extra in event.engine.extras), "Note"):
        if any(f"{stem} {seat}" in used for seat in seats):
            header += [f"{stem} {seat}" for seat in seats]
    header += [key for key in ("Result", "Check") if key in used]
    table: list[Sequence[Cell]] = [header, *([line.get(key) for key in header] for line in lines)]
    return spreadsheet(event, "results", extension, table)


def _round(round_: Round, short: bool) -> Iterator[dict[str, Cell]]:
    when: dict[str, Cell] = {"Stage": round_.stage.number, "Round": round_.number}
    for detail in match_details_in(round_, short=short):
        players = _seats("Player", detail.names)
        for line in _match(detail):
            yield when | {"Table": detail.match.table} | players | line
    byes = dict(round_.seats.filter(match=None).values_list("entry", "bye"))
    entrants = entrants_of(round_.stage.event, byes, short)
    for entry, kind in byes.items():
        yield when | {"Player 1": entrants[entry].name, "Result": f"{kind} bye"}


def _match(detail: MatchDetail) -> Iterator[dict[str, Cell]]:
    engine = detail.match.round.stage.event.engine
    for number in sorted({*detail.saved, *range(1, detail.due + 1)}):
        played = detail.played(number)
        if played:
            status = played.check.get_status_display() if played.check else ""
            line: dict[str, Cell] = {"Game": number, "Check": status, **_result(played.result)}
            for extra in engine.extras:
                line |= _seats(extra.label, played.result.extras.get(extra.key))
            yield line
        elif not detail.over:
            yield {"Game": number}
    if detail.result.absent:
        yield _seats("Note", [ABSENT * player.absent for player in detail.players])


def _result(result: EnteredResult) -> dict[str, Cell]:
    notes = [
        ABSENT if place is None else result.marks[seat] if result.marks else ""
        for seat, place in enumerate(result.places or ())
    ]
    if not result.scores:
        return _seats("Place", result.places) | _seats("Note", notes)
    scores = [None if score is None else Decimal(plain(score)) for score in result.scores]
    return _seats("Score", scores) | _seats("Note", notes)


def _seats(stem: str, values: Sequence[Cell] | None) -> dict[str, Cell]:
    return {f"{stem} {seat}": value for seat, value in enumerate(values or (), 1)}
