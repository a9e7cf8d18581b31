"""Hands a stage to the seating of its format."""

from dataclasses import replace

from games.messages import _
from tournaments.rules import knockout
from tournaments.rules.results import Format, Note, StageResults
from tournaments.rules.seating import round_robin, swiss_pairs, swiss_tables
from tournaments.rules.seating.field import Field
from tournaments.rules.seating.history import History
from tournaments.rules.seating.plan import Hall, Seating, SeatingError, Table
from tournaments.rules.seating.sizes import LARGEST_TABLE, MOST_ENTRANTS, swiss_rounds
from tournaments.rules.seating.warnings import broken_rules, refuse_seated_twice
from tournaments.rules.sentences import seating_message


def seat_round(stage: StageResults, hall: Hall) -> Seating:
    """Seat the round after the last one seated. The same inputs give the same seating."""
    if max(len(hall.players), len(stage.entrants)) > MOST_ENTRANTS:
        raise SeatingError(
            _("An event can have at most 20,000 entrants. Split it into smaller events.")
        )
    refuse_seated_twice(hall.players)
    if stage.format == Format.KNOCKOUT:
        return knockout.seat(stage, hall)
    _check_ready(stage, hall)
    if stage.format == Format.SCORE_LIST:
        return Seating([Table((player,)) for player in hall.players])
    history = History(stage)
    if stage.format == Format.FINAL:
        seating = _final(hall, history)
    elif stage.format == Format.ROUND_ROBIN:
        seating = round_robin.seat(stage, hall, history)
    elif stage.table_size == 2:
        seating = swiss_pairs.seat(stage, Field(hall, history))
    else:
        seating = swiss_tables.seat(stage, Field(hall, history))
    return replace(
        seating, warnings=(*seating.warnings, *broken_rules(stage, hall, seating, history))
    )


def planned_rounds(stage: StageResults) -> int:
    """How many rounds the stage has in all, as things stand."""
    if stage.format == Format.KNOCKOUT:
        return knockout.rounds_needed(stage)
    if stage.format == Format.ROUND_ROBIN:
        length = round_robin.length(stage)
        return min(length, stage.rounds_planned or length)
    if stage.rounds_planned:
        return stage.rounds_planned
    usual = swiss_rounds(len(stage.entrants), stage.table_size)
    return max(stage.rounds_seated, usual if stage.format == Format.SWISS else 1)


def _check_ready(stage: StageResults, hall: Hall) -> None:
    last = stage.rounds_planned or (1 if stage.format == Format.FINAL else None)
    if last and stage.rounds_seated >= last:
        raise SeatingError(
            _("Every planned round has been seated. To play on, add a round to this stage.")
        )
    if stage.format == Format.SCORE_LIST:
        if not hall.players:
            raise SeatingError(_("Nobody is here to play. Add or check in a player first."))
        return
    # An all-play-all that has begun runs to its end, so that leavers' matches are forfeited.
    running = stage.format == Format.ROUND_ROBIN and stage.rounds_seated
    if len(stage.entrants if running else hall.players) < 2:
        raise SeatingError(
            _("A round needs at least two players. Add or check in more, then seat it again.")
        )
    if stage.format != Format.FINAL and not 2 <= stage.table_size <= LARGEST_TABLE:
        raise SeatingError(_("A table seats two, three or four. Change this stage's table size."))


def _final(hall: Hall, history: History) -> Seating:
    if len(hall.players) > LARGEST_TABLE:
        raise SeatingError(
            _("A final is one table of two to four. Let fewer qualify, or play a knockout.")
        )
    return Seating(
        [Table(history.in_seat_order(hall.players), (Note(seating_message("final_table")),))]
    )
