"""Tie-breaks by the last round of a Swiss, in which the leaders sit together."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from games.messages import _, gettext_noop
from tournaments.rules.crosstable import Crosstable, Status
from tournaments.rules.figures import Figure, exact, sort_key, tied_groups, written
from tournaments.rules.results import EntryId, Note
from tournaments.rules.tiebreaks.base import Tie, TieBreak


class LastSeat(NamedTuple):
    round: int
    table_rank: int
    mean_points: Fraction
    place: int | None


def _last_seats(crosstable: Crosstable) -> dict[EntryId, LastSeat]:
    """Return each entrant's table in the latest round with a result. Empty outside a Swiss."""
    stage = crosstable.stage
    last = max((match.round for match in stage.matches if match.games), default=0)
    if not crosstable.format.seated_by_score or not last:
        return {}
    before, final = dict(crosstable.earned), {}
    for entry, cells in crosstable.cells.items():
        for cell in reversed(cells):
            if cell[0] < last:
                break
            before[entry] -= cell[1].points
            if cell[0] == last:
                final[entry] = cell
    for penalty in stage.penalties:
        if penalty.round < last and penalty.entry in before:
            before[penalty.entry] -= crosstable.scaled(penalty.points)
    # The mean, since a sum would rank a table of three below a weaker table of four.
    means = {
        seats: exact(sum([before.get(entry, 0) for entry in seats]), len(seats) * crosstable.unit)
        for seats in (match.seats for match in stage.matches if match.round == last)
    }
    ranks: dict[tuple[EntryId, ...], int] = {}
    for tables in tied_groups(means, lambda seats: sort_key(means[seats])):
        ranks.update(dict.fromkeys(tables, len(ranks) + 1))
    return {
        entry: LastSeat(
            last,
            ranks[match.seats],
            means[match.seats],
            result.outcome.places[seat] if result.met else None,
        )
        for entry, (_number, result, match, seat) in final.items()
        if result.outcome and result.status is not Status.ABSENT
    }


class LastRound(TieBreak):
    lowest_first = True

    def explain(self, crosstable: Crosstable, entry: EntryId, tie: Tie) -> Iterator[Note]:
        seats = crosstable.cached(_last_seats)
        if not seats:
            yield Note(_("This counts only in a Swiss, once a round has results."))
            return
        if entry not in seats:
            yield Note(_("Did not play at a table in the last round."))
            return
        seat = seats[entry]
        facts = {"round": seat.round, "mean": written(seat.mean_points), "rank": seat.table_rank}
        text = _(
            "Round %(round)s: the table's players had %(mean)s on average when seated, "
            "so the table's rank is %(rank)s."
        )
        yield Note(text % facts)
        if seat.place:
            yield Note(_("Place at that table: %s.") % seat.place)


class LastTable(LastRound):
    key = "last-table"
    name = gettext_noop("Last table")
    heading = gettext_noop("Last table")
    description = gettext_noop(
        "The rank of the table played at in the last round, by its players' points when seated."
    )

    def figure(self, crosstable: Crosstable, entry: EntryId, tie: Tie) -> Figure:
        seats = crosstable.cached(_last_seats)
        return seats[entry].table_rank if entry in seats else None if seats else 0


class LastPlace(LastRound):
    key = "last-place"
    name = gettext_noop("Place at the last table")
    heading = gettext_noop("Place there")
    description = gettext_noop("The place at the table played at in the last round.")

    def figure(self, crosstable: Crosstable, entry: EntryId, tie: Tie) -> Figure:
        seats = crosstable.cached(_last_seats)
        return seats[entry].place if entry in seats else None if seats else 0
