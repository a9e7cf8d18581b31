"""Everything that differs between formats."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar

from tournaments.rules.results import EntryId, StageResults

if TYPE_CHECKING:  # these ask a stage's format how to behave, so they import this module
    from tournaments.rules.bracket import Slot
    from tournaments.rules.ledger import Ledger
    from tournaments.rules.planner import Day, Plan
    from tournaments.rules.seating.plan import Lineup, Seating

# The settings that every format played at tables has.
SCORING = frozenset({"point_system", "shared_first", "stop_when_decided"})


class StageFormat(ABC):
    """A format needs a `key`, a `name`, `seat` and `planned_rounds`. The rest have defaults."""

    key: ClassVar[str]  # stored, and used in the API
    name: ClassVar[str]  # whoever shows it translates it
    # The optional fields of `Stage` that apply. Forms hide the others.
    settings: ClassVar[frozenset[str]] = SCORING | {"table_size", "rounds_planned", "tiebreaks"}

    # Rounds
    # The next seating depends on results, so a correction makes a draft out of date.
    seated_by_results: ClassVar[bool] = False
    # Players on similar scores meet. Unplayed rounds then count in tie-breaks as FIDE says.
    seated_by_score: ClassVar[bool] = False
    # A round cannot be seated until every result of the last one is in.
    must_wait: ClassVar[bool] = False
    # The meetings are known in advance: rounds can be published early, and none can be added
    # once everyone has met.
    has_schedule: ClassVar[bool] = False
    # With no number of rounds set, it can go on past its usual length.
    open_ended: ClassVar[bool] = False

    # Entrants
    takes_late_entries: ClassVar[bool] = True
    takes_bye_requests: ClassVar[bool] = False
    # Once begun, its rounds are seated however few are left, and those who left forfeit.
    seats_leavers: ClassVar[bool] = False
    # By default, withdrawing forfeits the match that is being played.
    forfeits_on_leaving: ClassVar[bool] = True

    # Tables
    # Everyone plays alone, and their scores are added up.
    adds_scores: ClassVar[bool] = False
    # All the qualifiers sit at one table.
    one_table: ClassVar[bool] = False
    # Losers go out. So a level match needs a deciding game, and a bye means going through.
    eliminates: ClassVar[bool] = False
    ends_in_final: ClassVar[bool] = False

    # Pages and files
    # The Bracket page shows it, from `bracket`, `misplaced` and `affected`.
    has_bracket: ClassVar[bool] = False
    # The name and the code of the type of tournament, if a TRF file can hold it.
    trf_type: ClassVar[tuple[str, str] | None] = None

    @abstractmethod
    def seat(self, stage: StageResults, lineup: Lineup) -> Seating:
        """The next round. Raises SeatingError, saying what to do, if there can be none."""

    @abstractmethod
    def planned_rounds(self, stage: StageResults) -> int:
        """How many rounds the stage has in all, as things stand."""

    def before_seating(self, stage: StageResults, lineup: Lineup) -> tuple[StageResults, Lineup]:
        """The results and players to seat from. `lineup` comes in seed order, without points."""
        return stage, lineup

    def after_seating_by_hand(
        self, stage: StageResults, lineup: Lineup, seating: Seating
    ) -> Seating:
        """The arbiter's seating, with whatever the format needs to add to it."""
        return seating

    def most_rounds(self, stage: StageResults) -> int | None:
        """The most rounds before players must meet again, if the format promises to avoid that."""
        return None

    def usual_table_sizes(self, stage: StageResults, seated: int) -> set[int]:
        """The sizes of table that need no warning, with so many players seated."""
        return set(range(2, stage.table_size + 1))

    def knocked_out(
        self, stage: StageResults, lineup: Lineup, seated: set[EntryId]
    ) -> set[EntryId]:
        """Those of `lineup` who have no right to a seat in the next round."""
        return set()

    def plays_again(self, stage: StageResults, entry: EntryId) -> bool:
        """Whether the entrant is due in a round that is still to be seated, given that one is."""
        return True

    def bracket(self, stage: StageResults) -> list[list[Slot]]:
        """Every round's slots from the top down, including those still to come."""
        return []

    def misplaced(self, stage: StageResults) -> dict[int, set[EntryId]]:
        """By round, those who are in it, or are not, against the results of the round before."""
        return {}

    def affected(self, stage: StageResults) -> list[int]:
        """The ids of matches that the earlier results no longer lead to."""
        return []

    def before_ranking(self, stage: StageResults) -> StageResults:
        """The results to rank from."""
        return stage

    def struck_out(self, stage: StageResults) -> frozenset[EntryId]:
        """Those whose results count for nobody else."""
        return frozenset()

    def merit(self, ledger: Ledger, entry: EntryId) -> tuple[Any, ...]:
        """What entrants are ranked by, before any tie-break. The greater stands higher."""
        return (ledger.points[entry],)

    def why_above(self, upper: tuple[Any, ...], lower: tuple[Any, ...]) -> str | None:
        """Given two merits, why entrant {0} is above {1}. None means that it is on points."""
        return None

    def default_tiebreaks(self, table_size: int) -> list[str]:
        """Keys, in the order that the Mind Sports Olympiad has published."""
        if table_size <= 2:
            return ["head-to-head", "spread", "sonneborn-berger"]
        last_round = ["last-table", "last-place"] if self.seated_by_score else []
        return [*last_round, "score-share", "placings", "head-to-head", "opponents-mean"]

    def offered_tiebreaks(self, table_size: int) -> list[str]:
        """The keys worth choosing from, the defaults first."""
        buchholz = ["buchholz", "buchholz-cut-1", "buchholz-median"]
        others = ["spread", "sonneborn-berger", *buchholz, "wins", "progressive"]
        return list(dict.fromkeys(self.default_tiebreaks(table_size) + others))

    def plans(self, day: Day) -> Iterable[Plan]:
        """What the planner should suggest for this day, the best first."""
        return ()
