"""The base class of every format. No code outside this folder asks which format a stage has.

To add a format, subclass `StageFormat` in a new module here, and register it in `built_in.py`.
Forms, pages and the API then offer it, with no migration. `final.py` is a short example.

    class InSeedOrder(StageFormat):
        key = "in-seed-order"
        name = gettext_noop("In seed order")

        def planned_rounds(self, stage: StageResults) -> int:
            return stage.rounds_planned or 1

        def seat(self, stage: StageResults, lineup: Lineup) -> Seating:  # 1 meets 2, 3 meets 4...
            players, number = lineup.players, stage.rounds_seated + 1
            tables = [Table(pair) for pair in zip(players[::2], players[1::2])]
            return Seating(tables, [Bye(number, p, lineup.bye) for p in players[2 * len(tables) :]])

One instance serves all stages, so keep no state, and do not use Django. In every method, `stage`
holds the settings and the results so far (`rules/results.py`), `lineup` holds the players to seat
(`rules/seating/plan.py`), and an entrant is an id.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar

from games.messages import gettext_noop
from tournaments.rules.results import EntryId, StageResults

if TYPE_CHECKING:  # avoids circular imports
    from tournaments.rules.bracket import Slot
    from tournaments.rules.crosstable import Crosstable
    from tournaments.rules.planner import Constraints, Plan
    from tournaments.rules.seating.plan import Lineup, Seating

# The settings of every format in which players meet at tables.
SCORING = frozenset({"games_per_match", "point_system", "shared_first", "stop_when_decided"})


class StageFormat(ABC):
    """Define `key`, `name`, `seat` and `planned_rounds`. Everything else has a default."""

    key: ClassVar[str]  # stored and used in the API, so never change it; at most 20 characters
    name: ClassVar[str]  # shown to users; mark it with `gettext_noop`
    # The optional fields of the `Stage` model that apply; forms hide the rest. You can also list
    # "advance", "bronze_match", "bye", "clubs_apart", "double", "min_games", "per_game", "plate",
    # "pools", "replay_final" and "seed".
    settings: ClassVar[frozenset[str]] = SCORING | {"table_size", "rounds_planned", "tiebreaks"}

    # Rounds
    # Seating depends on results: a correction outdates a draft, and by default a round waits.
    seated_by_results: ClassVar[bool] = False
    # Players with similar points meet. Tie-breaks then count unplayed rounds by FIDE's Swiss rules.
    seated_by_score: ClassVar[bool] = False
    # The arbiter cannot start the next round while any match is unfinished.
    needs_all_results: ClassVar[bool] = False
    # All pairings are known in advance. Rounds can be published early, but not added beyond them.
    has_schedule: ClassVar[bool] = False
    # If the stage has no set number of rounds, the arbiter can play on past `planned_rounds`.
    open_ended: ClassVar[bool] = False

    # Entrants
    takes_late_entries: ClassVar[bool] = True  # players can join after round 1
    takes_bye_requests: ClassVar[bool] = False  # players can ask to miss a round
    # Withdrawn players keep their seats and forfeit, so the stage goes on however few are left.
    seats_withdrawn: ClassVar[bool] = False
    withdrawal_forfeits: ClassVar[bool] = True  # by default, it forfeits an unfinished match

    # Tables
    usual_table_size: ClassVar[int] = 2  # without the setting "table_size", the only one
    adds_scores: ClassVar[bool] = False  # everyone plays alone, and their scores are their points
    one_table: ClassVar[bool] = False  # a later stage's table size is its number of qualifiers
    # Losers are knocked out. A tied match needs a deciding game, and a bye means going through.
    eliminates: ClassVar[bool] = False
    ends_in_final: ClassVar[bool] = False  # leaders who all forfeit the last round have not won

    # Players move between tables and go out one by one, as in poker. No games are entered.
    moves_players: ClassVar[bool] = False
    # A round seats only those who are free, so several are in play and most players are in none.
    seats_the_free: ClassVar[bool] = False

    has_pools: ClassVar[bool] = False  # each is seated and ranked by itself

    # Pages and files
    # What pages say of someone who has a `ByeKind.REST`; mark it with `gettext_noop`.
    resting: ClassVar[str] = gettext_noop("Sits out")
    has_second_bracket: ClassVar[bool] = False  # a loser can play on in it
    has_bracket: ClassVar[bool] = False  # if True, override the three methods under "Bracket"
    trf_type: ClassVar[tuple[str, str] | None] = None  # name and code in FIDE's TRF; None: no TRF

    def __init__(
        self, with_pools: StageFormat | None = None, with_plate: StageFormat | None = None
    ) -> None:
        """The arguments are the formats that the settings "pools" and "plate" turn it into."""
        self.with_pools, self.with_plate = with_pools, with_plate

    def variant(self, pools: int, plate: bool) -> StageFormat:
        if pools > 1 and self.with_pools:
            return self.with_pools
        return self.with_plate if plate and self.with_plate else self

    @property
    def shows_rounds(self) -> bool:
        """Whether the number of a round means anything to the players."""
        return not (self.moves_players or self.seats_the_free)

    # Seating

    @abstractmethod
    def seat(self, stage: StageResults, lineup: Lineup) -> Seating:
        """Return the tables and byes of the next round, always the same for the same arguments.

        If it cannot be seated, raise `SeatingError` with a message that tells the arbiter what to
        do. `rules/seating/next_round.py` has the usual checks. For randomness, use `lineup.seed`.
        """

    @abstractmethod
    def planned_rounds(self, stage: StageResults) -> int:
        """Return the total number of rounds, including those already seated."""

    def before_seating(self, stage: StageResults, lineup: Lineup) -> tuple[StageResults, Lineup]:
        """Return the arguments for `seat`. The given `lineup` is in seed order, without points."""
        return stage, lineup

    def after_seating_by_hand(
        self, stage: StageResults, lineup: Lineup, seating: Seating
    ) -> Seating:
        """Return the arbiter's seating, adding what `seat` would have, such as bracket slots."""
        return seating

    def plays_again(self, stage: StageResults, entry: EntryId) -> bool:
        """Return whether the entrant has a later round to play. Called only if rounds remain."""
        return True

    # Warnings

    def max_rounds_without_rematch(self, stage: StageResults) -> int | None:
        """A longer stage gets a warning that rematches are unavoidable. None means no warning."""
        return None

    def usual_table_sizes(self, stage: StageResults, seated: int) -> set[int]:
        """Return the table sizes that get no warning in a round that seats `seated` players."""
        return set(range(2, stage.table_size + 1))

    def knocked_out(
        self, stage: StageResults, lineup: Lineup, seated: set[EntryId]
    ) -> set[EntryId]:
        """Return the players in `lineup` who should have no seat. `seated` is who was given one."""
        return set()

    # Bracket

    def bracket(self, stage: StageResults) -> list[list[Slot]]:
        """Return each round's slots from top to bottom, including rounds not yet seated."""
        return []

    def brackets(self, stage: StageResults) -> dict[str, list[list[Slot]]]:
        """Return every bracket of the stage, by its `Side`. Most formats have only one."""
        return {"": self.bracket(stage)}

    def misplaced_entrants(self, stage: StageResults) -> dict[int, set[EntryId]]:
        """Return, by round, who is wrongly in it or left out of it after a corrected result."""
        return {}

    def affected_matches(self, stage: StageResults) -> list[int]:
        """Return the ids of the matches that have the wrong players after a corrected result."""
        return []

    # Standings

    def before_ranking(self, stage: StageResults) -> StageResults:
        """Return the results from which to compute the standings."""
        return stage

    def annulled(self, stage: StageResults) -> frozenset[EntryId]:
        """Return the entrants whose games do not count for their opponents."""
        return frozenset()

    def ranking_key(self, crosstable: Crosstable, entry: EntryId) -> tuple[Any, ...]:
        """Return the entrant's sort key. A higher key ranks higher; tie-breaks split equal keys."""
        return (crosstable.points[entry],)

    def row_values(self, crosstable: Crosstable, entry: EntryId) -> dict[str, Any]:
        """Return any fields of the entrant's `Row` in the standings that this format sets."""
        return {}

    def explain_order(self, upper: tuple[Any, ...], lower: tuple[Any, ...]) -> str | None:
        """Explain two ranking keys, as in "{0} is above {1} for ...". None means "on points"."""
        return None

    def default_tiebreaks(self, table_size: int) -> list[str]:
        """Return keys of `TIEBREAKS`, in order. By default, those of the Mind Sports Olympiad."""
        if table_size <= 2:
            return ["head-to-head", "spread", "sonneborn-berger"]
        last_round = ["last-table", "last-place"] if self.seated_by_score else []
        return [*last_round, "score-share", "placings", "head-to-head", "opponents-mean"]

    def offered_tiebreaks(self, table_size: int) -> list[str]:
        """Return the keys that the settings form offers, with the defaults first."""
        buchholz = ["buchholz", "buchholz-cut-1", "buchholz-median"]
        others = ["spread", "total-spread", "sonneborn-berger", *buchholz, "wins", "progressive"]
        return list(dict.fromkeys(self.default_tiebreaks(table_size) + others))

    # Planner

    def plans(self, constraints: Constraints) -> Iterable[Plan]:
        """Return the planner's suggestions for this format, best first. By default it has none."""
        return ()
