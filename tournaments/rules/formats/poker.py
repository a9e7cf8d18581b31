from collections.abc import Iterator
from itertools import islice
from math import inf
from random import Random
from typing import Any

from games.messages import _, gettext_noop
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.formats.base import StageFormat
from tournaments.rules.planner import Constraints, Plan
from tournaments.rules.poker import NO_SHOW
from tournaments.rules.results import EntryId, Format, Note, StageResults
from tournaments.rules.seating.next_round import check_enough_players
from tournaments.rules.seating.plan import Lineup, Seating, SeatingError, Table
from tournaments.rules.seating.sizes import even_tables
from tournaments.rules.sentences import seating_message

SMALLEST_SUGGESTED = 5  # players at a table


class Poker(StageFormat):
    """One round, whose tables change as players go out. `rules/poker.py` says who moves."""

    key = Format.POKER
    name = gettext_noop("Poker")
    settings = frozenset({"table_size", "seed"})
    usual_table_size = 9
    withdrawal_forfeits = False
    moves_players = True
    resting = gettext_noop("Out")

    def seat(self, stage: StageResults, lineup: Lineup) -> Seating:
        if stage.rounds_seated:
            raise SeatingError(_("Poker has one round, and everyone who is in it has a seat."))
        check_enough_players(lineup.players)
        drawn = iter(Random(lineup.seed).sample(list(lineup.players), len(lineup.players)))
        why = (Note(seating_message("drawn")),)
        sizes = even_tables(len(lineup.players), stage.table_size)
        return Seating([Table(tuple(islice(drawn, size)), why) for size in sizes])

    def planned_rounds(self, stage: StageResults) -> int:
        return 1

    def usual_table_sizes(self, stage: StageResults, seated: int) -> set[int]:
        return set(even_tables(seated, stage.table_size))

    def ranking_key(self, crosstable: Crosstable, entry: EntryId) -> tuple[Any, ...]:
        seated = bool(crosstable.cells[entry]) or not crosstable.rounds
        return (crosstable.stage.went_out.get(entry, inf if seated else NO_SHOW),)

    def row_values(self, crosstable: Crosstable, entry: EntryId) -> dict[str, Any]:
        (went_out,) = self.ranking_key(crosstable, entry)
        won = went_out == inf and crosstable.cached(_players_left) == 1
        still_in = went_out == inf and crosstable.rounds > 0 and not won
        played = won or NO_SHOW < went_out < inf
        return {
            "played": int(played),
            "wins": int(won),
            "attended": played or (still_in and bool(crosstable.stage.went_out)),
            "still_in": still_in,
        }

    def explain_order(self, upper: tuple[Any, ...], lower: tuple[Any, ...]) -> str:
        if lower[0] == NO_SHOW:
            return _("{0} is above {1}, who did not play.")
        return _("{0} is above {1}, who went out earlier.")

    def default_tiebreaks(self, table_size: int) -> list[str]:
        return []

    def offered_tiebreaks(self, table_size: int) -> list[str]:
        return []

    def plans(self, constraints: Constraints) -> Iterator[Plan]:
        if constraints.table_size >= SMALLEST_SUGGESTED:
            why = _("For a game in which players go out one by one. It is one long game.")
            yield Plan([constraints.tables], why, last_resort=True)


def _players_left(crosstable: Crosstable) -> int:
    return sum(len(match.seats) for match in crosstable.stage.matches)
