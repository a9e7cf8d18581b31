from typing import Any

from games.messages import _, gettext_noop
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.formats.base import StageFormat
from tournaments.rules.results import EntryId, Format, StageResults
from tournaments.rules.seating.next_round import check_rounds_left
from tournaments.rules.seating.plan import Lineup, Seating, SeatingError, Table


class ScoreList(StageFormat):
    """Everyone scores alone, as in a quiz. Each match has one seat."""

    key = Format.SCORE_LIST
    name = gettext_noop("Score list")
    settings = frozenset({"games_per_match", "rounds_planned", "tiebreaks"})
    usual_table_size = 1
    open_ended = True
    takes_bye_requests = True
    withdrawal_forfeits = False
    adds_scores = True

    def seat(self, stage: StageResults, lineup: Lineup) -> Seating:
        check_rounds_left(stage, stage.rounds_planned)
        if not lineup.players:
            raise SeatingError(_("Nobody is here to play. Add or check in a player first."))
        return Seating([Table((player,)) for player in lineup.players])

    def planned_rounds(self, stage: StageResults) -> int:
        return stage.rounds_planned or max(stage.rounds_seated, 1)

    def usual_table_sizes(self, stage: StageResults, seated: int) -> set[int]:
        return {1}

    def ranking_key(self, crosstable: Crosstable, entry: EntryId) -> tuple[Any, ...]:
        scores = sum(len(cell[1].finishes) for cell in crosstable.cells[entry])
        if crosstable.lowest_wins:  # missing a round must not be a way to get the lowest total
            return scores, -crosstable.points[entry]
        return scores > 0, crosstable.points[entry]

    def explain_order(self, upper: tuple[Any, ...], lower: tuple[Any, ...]) -> str | None:
        if upper[0] == lower[0]:
            return None
        return _("{0} is above {1}, who has handed in fewer scores.")

    def default_tiebreaks(self, table_size: int) -> list[str]:
        return []

    def offered_tiebreaks(self, table_size: int) -> list[str]:
        return ["progressive"]
