"""Printouts: each table's result slip, and the crosstable in strips as wide as a page."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.models import Stage
from tournaments.results.queries.matches import MatchDetail
from tournaments.rules.figures import written
from tournaments.rules.points import first_mover
from tournaments.rules.seating.sizes import LARGEST_SMALL_TABLE
from tournaments.rules.standings import Row
from tournaments.standings.queries.crosstable import LARGEST_GRID, Meeting, by_column, meetings_of

# How many rounds fit beside the names on the narrower paper, A4.
ROUND_COLUMNS = {1: 9, 2: 9, 3: 6, 4: 5}  # by the players at a table
WRAPPED_COLUMNS = 4  # at larger tables, whose opponents take more than one line
GAMES_ACROSS = 3  # on the slip of a large table


class SlipLine(NamedTuple):
    number: int
    first: int | None  # the seat that moves first, from 1
    spare: bool  # played only if the match is level

    @property
    def part(self) -> int:
        """Which of a slip's grids has this game, where the players are rows."""
        return (self.number - 1) // GAMES_ACROSS


class Strip(NamedTuple):
    columns: range
    cells: list[list[str]]  # for each row


def slip_lines(detail: MatchDetail, stage: Stage) -> list[SlipLine]:
    playing = [seat for seat, player in enumerate(detail.players, 1) if not player.absent]
    games = max(detail.due, stage.games_per_match)
    last = games + (stage.format_rules.eliminates and games == stage.games_per_match)
    return [
        SlipLine(n, playing[first_mover(n, len(playing))] if len(playing) > 1 else None, n > games)
        for n in range(1, last + 1)
    ]


def crosstable_strips(
    stage: Stage, rows: Sequence[Row], line_of: Mapping[int, int], grid: bool
) -> list[Strip]:
    """The cells of `rows`. Opponents are identified by their line."""
    meetings = meetings_of(stage, [row.entry for row in rows])
    table = []
    for row in rows:
        cells = {line_of[row.entry]: "×"} if grid else {}
        for column, met in by_column(stage, meetings[row.entry], line_of, grid).items():
            cells[column] = " ".join(_cell(one, [] if grid else lines) for one, lines in met)
        table.append(cells)
    if stage.format_rules.seats_the_free:
        last = max(map(len, table), default=0)
    else:
        last = len(line_of) if grid else stage.rounds.filter(published=True).count()
    width = LARGEST_GRID if grid else ROUND_COLUMNS.get(stage.table_size, WRAPPED_COLUMNS)
    columns = [range(n, min(n + width, last + 1)) for n in range(1, max(last, 1) + 1, width)]
    return [Strip(some, [[cells.get(c, "") for c in some] for cells in table]) for some in columns]


def _cell(meeting: Meeting, opponents: Sequence[str]) -> str:
    points = written(meeting.points)
    if meeting.match is None:
        return _("%(points)s bye") % {"points": points}
    if meeting.kind != "played":
        points += "*"
    comma = ","
    if len(opponents) >= LARGEST_SMALL_TABLE:  # the list has lines of its own, and may wrap
        points, comma = points + "\n", ", "
    lines = comma.join(opponents)
    return _("%(points)s v%(lines)s") % {"points": points, "lines": lines} if lines else points
