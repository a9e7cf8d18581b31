from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

from games.messages import _, gettext_noop
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.formats.base import StageFormat
from tournaments.rules.planner import Constraints, Plan
from tournaments.rules.points import still_playing, with_missing_games_drawn
from tournaments.rules.results import Format, StageResults
from tournaments.rules.seating import sizes, swiss_pairs, swiss_tables
from tournaments.rules.seating.field import Field
from tournaments.rules.seating.history import History
from tournaments.rules.seating.next_round import check_ready
from tournaments.rules.seating.plan import Lineup, Seating
from tournaments.rules.seating.warnings import with_warnings

EXTRA_ROUNDS = 2  # added by the planner to the usual number, if there is time


class Swiss(StageFormat):
    """Everyone plays every round, against others on a similar score."""

    key = Format.SWISS
    name = gettext_noop("Swiss")
    settings = StageFormat.settings | {"bye", "clubs_apart", "pools", "seed"}
    seated_by_results = True
    seated_by_score = True
    open_ended = True
    takes_bye_requests = True
    withdrawal_forfeits = False
    trf_type: ClassVar[tuple[str, str] | None] = ("Swiss System", "CUSTOM_SWISS")

    def seat(self, stage: StageResults, lineup: Lineup) -> Seating:
        check_ready(stage, lineup.players)
        history = History(stage)
        seat = swiss_pairs.seat if stage.table_size == 2 else swiss_tables.seat
        return with_warnings(stage, lineup, seat(stage, Field(lineup, history)), history)

    def planned_rounds(self, stage: StageResults) -> int:
        usual = sizes.swiss_rounds(len(stage.entrants), stage.table_size)
        return stage.rounds_planned or max(stage.rounds_seated, usual)

    def before_seating(self, stage: StageResults, lineup: Lineup) -> tuple[StageResults, Lineup]:
        """Games that are still being played count as draws, for this seating only."""
        assumed = with_missing_games_drawn(stage)
        crosstable = Crosstable(assumed)
        return assumed, replace(
            lineup,
            # Within a score group the seed decides, so that top half meets bottom half.
            players=sorted(lineup.players, key=crosstable.points.__getitem__, reverse=True),
            points={entry: crosstable.exact(total) for entry, total in crosstable.points.items()},
            busy=still_playing(stage),
        )

    def max_rounds_without_rematch(self, stage: StageResults) -> int:
        return sizes.most_rounds(len(stage.entrants), stage.table_size)

    def usual_table_sizes(self, stage: StageResults, seated: int) -> set[int]:
        return {stage.table_size, *sizes.table_sizes(seated, stage.table_size)}

    def plans(self, constraints: Constraints) -> Iterator[Plan]:
        """The longest useful Swiss that fits, or else the shortest that finds a winner."""
        field, tables = (constraints.players, constraints.table_size), [constraints.tables]
        if constraints.players <= constraints.table_size:
            return
        needed, longest = sizes.rounds_to_find_winner(*field), sizes.swiss_rounds(*field)
        if constraints.minutes_available is not None:
            longest = max(longest, min(longest + EXTRA_ROUNDS, sizes.most_rounds(*field)))
        rounds = next((n for n in range(longest, 1, -1) if constraints.fits(tables * n)), needed)
        why = _("Everyone plays every round, against others on a similar score.")
        if rounds < needed:
            why = _("Everyone plays every round, but with so few rounds, expect a tie for first.")
        yield Plan(tables * rounds, why, last_resort=rounds < needed)
