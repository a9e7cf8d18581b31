"""Who met whom, and with what result, for some rows of the standings."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Q

from tournaments.models import Seat, Stage
from tournaments.results.queries.stage_results import load_matches, settings_of
from tournaments.rules.points import bye_points, match_points
from tournaments.rules.standings import Row

LARGEST_GRID = 24


class Meeting(NamedTuple):
    round: int
    match: int | None  # None for a bye
    opponents: tuple[int, ...]
    points: Fraction | None  # None before the first result
    kind: str  # "played", "forfeit", "absent", or the kind of bye


def meetings_of(stage: Stage, entries: Sequence[int]) -> dict[int, list[Meeting]]:
    """Each entry's rounds, in order."""
    rounds = dict(stage.rounds.filter(published=True).values_list("id", "number"))
    theirs = Seat.objects.filter(round_id__in=rounds, entry_id__in=entries)
    seats = Seat.objects.filter(Q(match__in=theirs.values("match")) | Q(pk__in=theirs))
    matches, byes = load_matches(seats, rounds)
    rules = settings_of(stage)
    found = defaultdict(list)
    for bye in byes:
        found[bye.entry].append(Meeting(bye.round, None, (), bye_points(bye.kind, rules), bye.kind))
    for match in matches:
        started = match.games or match.absent or match.ended
        for entry, points in zip(match.seats, match_points(match, rules), strict=True):
            others = tuple(other for other in match.seats if other != entry)
            kind = "forfeit" if others and match.absent >= set(others) else "played"
            kind = "absent" if entry in match.absent else kind
            won = points if started else None
            found[entry].append(Meeting(match.round, match.id, others, won, kind))
    return {entry: sorted(found[entry], key=lambda meeting: meeting.round) for entry in entries}


def by_column(
    stage: Stage, meetings: Sequence[Meeting], line_of: Mapping[int, int], grid: bool
) -> defaultdict[int, list[tuple[Meeting, list[str]]]]:
    """One entrant's meetings, each with the opponents' lines, or a dash for one not shown.

    A column is an opponent in a `grid`, and otherwise a round or, in a drop-in, their nth match.
    """
    cells = defaultdict(list)
    for count, meeting in enumerate(meetings, 1):
        lines = [line_of.get(other, 0) for other in meeting.opponents]
        when = count if stage.format_rules.seats_the_free else meeting.round
        for column in lines if grid else [when]:
            cells[column].append((meeting, [str(line or "–") for line in lines]))
    return cells


def lines_by_pool(
    listed: Iterable[Row], visible: Sequence[Row]
) -> Iterator[tuple[int | None, list[Row], dict[int, int]]]:
    """Each pool's `listed` rows, and the line of each of its `visible` entries, from 1."""
    for pool, rows in groupby(listed, attrgetter("pool")):
        everyone = (row for row in visible if row.pool == pool)
        yield pool, list(rows), {row.entry: line for line, row in enumerate(everyone, 1)}


def suits_a_grid(stage: Stage, rows: Sequence[Row]) -> bool:
    """Whether to show a column for each opponent, rather than for each round."""
    entrants = max(Counter(row.pool for row in rows).values(), default=0)
    return stage.format_rules.has_schedule and stage.table_size == 2 and entrants <= LARGEST_GRID
