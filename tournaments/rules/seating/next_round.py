"""Seats the next round using the stage's format. Also has the checks that formats share."""

from collections.abc import Sized

from games.messages import _
from tournaments.rules.formats.registry import format_of
from tournaments.rules.results import StageResults
from tournaments.rules.seating.plan import Lineup, Seating, SeatingError
from tournaments.rules.seating.sizes import LARGEST_TABLE, MOST_ENTRANTS
from tournaments.rules.seating.warnings import refuse_seated_twice


def seat_round(stage: StageResults, hall: Lineup) -> Seating:
    """Seat the round after the last one seated. The same inputs give the same seating."""
    if max(len(hall.players), len(stage.entrants)) > MOST_ENTRANTS:
        raise SeatingError(
            _("An event can have at most 20,000 entrants. Split it into smaller events.")
        )
    refuse_seated_twice(hall.players)
    return format_of(stage).seat(stage, hall)


def planned_rounds(stage: StageResults) -> int:
    """Return the total number of rounds, including those already seated."""
    return format_of(stage).planned_rounds(stage)


def check_ready(stage: StageResults, players: Sized) -> None:
    """Refuse a round past the last planned, one of too few players, or an impossible table."""
    check_rounds_left(stage, stage.rounds_planned)
    check_enough_players(players)
    if not 2 <= stage.table_size <= LARGEST_TABLE:
        raise SeatingError(_("A table seats from two to ten. Change this stage's table size."))


def check_rounds_left(stage: StageResults, last: int | None) -> None:
    if last and stage.rounds_seated >= last:
        raise SeatingError(
            _("Every planned round has been seated. To play on, add a round to this stage.")
        )


def check_enough_players(players: Sized) -> None:
    if len(players) < 2:
        raise SeatingError(
            _("A round needs at least two players. Add or check in more, then seat it again.")
        )
