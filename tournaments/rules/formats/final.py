from games.messages import _, gettext_noop
from tournaments.rules.formats.base import StageFormat
from tournaments.rules.results import Format, Note, StageResults
from tournaments.rules.seating.history import History
from tournaments.rules.seating.next_round import check_enough_players, check_rounds_left
from tournaments.rules.seating.plan import Lineup, Seating, SeatingError, Table
from tournaments.rules.seating.sizes import LARGEST_TABLE
from tournaments.rules.sentences import seating_message


class Final(StageFormat):
    """The qualifiers play at one table."""

    key = Format.FINAL
    name = gettext_noop("Final at one table")
    takes_late_entries = False
    one_table = True
    ends_in_final = True

    def seat(self, stage: StageResults, lineup: Lineup) -> Seating:
        check_rounds_left(stage, stage.rounds_planned or 1)
        check_enough_players(lineup.players)
        if len(lineup.players) > LARGEST_TABLE:
            raise SeatingError(
                _("A final is one table of two to ten. Let fewer qualify, or play a knockout.")
            )
        seats = History(stage).in_seat_order(lineup.players)
        return Seating([Table(seats, (Note(seating_message("final_table")),))])

    def planned_rounds(self, stage: StageResults) -> int:
        return stage.rounds_planned or max(stage.rounds_seated, 1)

    def usual_table_sizes(self, stage: StageResults, seated: int) -> set[int]:
        return set(range(2, LARGEST_TABLE + 1))
