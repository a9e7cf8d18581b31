from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from games.messages import _, gettext_noop
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.formats.base import SCORING, StageFormat
from tournaments.rules.planner import Constraints, Plan
from tournaments.rules.points import still_playing
from tournaments.rules.results import EntryId, Format, Note, StageResults
from tournaments.rules.seating import sizes, swiss_pairs, swiss_tables
from tournaments.rules.seating.field import Field
from tournaments.rules.seating.history import History
from tournaments.rules.seating.plan import Lineup, Seating, SeatingError
from tournaments.rules.seating.warnings import with_warnings
from tournaments.rules.sentences import seating_message

MOST_SEATINGS = 1000
MOST_SUGGESTED = 50  # rounds


class DropIn(StageFormat):
    """People come and go, and each round seats those who are free. The arbiter ends it."""

    key = Format.DROP_IN
    name = gettext_noop("Drop-in")
    settings = SCORING | {"table_size", "tiebreaks", "per_game", "min_games", "clubs_apart", "seed"}
    seats_the_free = True
    withdrawal_forfeits = False

    def before_seating(self, stage: StageResults, lineup: Lineup) -> tuple[StageResults, Lineup]:
        crosstable, busy = Crosstable(stage), still_playing(stage)
        free = [player for player in lineup.players if player not in busy]
        points = {
            e: _per_game(crosstable, e)
            if stage.per_game
            else crosstable.exact(crosstable.points[e])
            for e in free
        }
        return stage, replace(lineup, players=free, points=points)

    def seat(self, stage: StageResults, lineup: Lineup) -> Seating:
        _check_ready(stage, lineup)
        history = History(stage)
        chosen = _longest_waiting(stage, lineup, history)
        field = Field(replace(lineup, players=[p for p in lineup.players if p in chosen]), history)
        seat = swiss_pairs.seat if stage.table_size == 2 else swiss_tables.seat
        # As the last round of a Swiss, since nobody knows who will be free for the next.
        seating = seat(replace(stage, rounds_planned=stage.rounds_seated + 1), field)
        why = Note(seating_message("were_free"))
        tables = [table._replace(reasons=(why, *table.reasons)) for table in seating.tables]
        return with_warnings(stage, lineup, Seating(tables), history)

    def planned_rounds(self, stage: StageResults) -> int:
        return stage.rounds_seated + (not stage.closed)

    def plays_again(self, stage: StageResults, entry: EntryId) -> bool:
        return False

    def knocked_out(
        self, stage: StageResults, lineup: Lineup, seated: set[EntryId]
    ) -> set[EntryId]:
        return set(lineup.players) - seated

    def before_ranking(self, stage: StageResults) -> StageResults:
        """Going home is part of a drop-in, so nobody has withdrawn from it."""
        return replace(stage, withdrawn=stage.disqualified)

    def ranking_key(self, crosstable: Crosstable, entry: EntryId) -> tuple[Any, ...]:
        if not crosstable.stage.per_game:
            return bool(crosstable.cells[entry]), crosstable.points[entry], False
        return (
            _games(crosstable, entry) >= crosstable.stage.min_games,
            _per_game(crosstable, entry),
            True,
        )

    def row_values(self, crosstable: Crosstable, entry: EntryId) -> dict[str, Any]:
        enough, figure, per_game = self.ranking_key(crosstable, entry)
        if not per_game:
            return {}
        return {"per_game": figure, "too_few_games": not enough, "unplaced": not enough}

    def explain_order(self, upper: tuple[Any, ...], lower: tuple[Any, ...]) -> str | None:
        if upper[0] != lower[0]:
            return _("{0} is above {1}, who has played too few games for a place.")
        return _("{0} is above {1} on points per game.") if upper[2] else None

    def offered_tiebreaks(self, table_size: int) -> list[str]:
        return [key for key in super().offered_tiebreaks(table_size) if key != "progressive"]

    def plans(self, constraints: Constraints) -> Iterator[Plan]:
        tables = [constraints.tables]
        rounds = sizes.swiss_rounds(constraints.players, constraints.table_size)
        if constraints.minutes_available is not None:
            rounds = max(
                n for n in range(MOST_SUGGESTED + 1) if not n or constraints.fits(tables * n)
            )
        if rounds > 1 and constraints.players > constraints.table_size:
            why = _("People come and go, and nobody waits for a slow table. End it when you like.")
            yield Plan(tables * rounds, why, last_resort=True)


def _check_ready(stage: StageResults, lineup: Lineup) -> None:
    if stage.closed or stage.rounds_seated >= MOST_SEATINGS:
        message = _("This drop-in has ended, or has reached its limit of %(most)d rounds.")
        raise SeatingError(message % {"most": MOST_SEATINGS})
    if len(lineup.players) < 2:
        raise SeatingError(_("Fewer than two players are free. Enter a result, or add a player."))
    if lineup.free_tables is not None and lineup.free_tables < 1:
        raise SeatingError(_("Every game set is in use. Enter a result first."))


def _longest_waiting(stage: StageResults, lineup: Lineup, history: History) -> set[EntryId]:
    """As many as there are seats. Of two who are level, it is who has met the others least."""
    seats = sum(sizes.table_sizes(len(lineup.players), stage.table_size))
    if lineup.free_tables is not None:
        seats = min(seats, lineup.free_tables * stage.table_size)
    since = {player: lineup.waiting_since.get(player, 0) for player in lineup.players}
    last = sorted(since.values())[seats - 1]
    sure = {player for player in since if since[player] < last}

    def turn(player: EntryId) -> tuple[float, int, int]:
        met = history.met[player]
        return since[player], sum(other in sure for other in met), len(history.seats[player])

    return set(sorted(lineup.players, key=turn)[:seats])


def _games(crosstable: Crosstable, entry: EntryId) -> int:
    return sum(len(cell[1].finishes) for cell in crosstable.cells[entry])


def _per_game(crosstable: Crosstable, entry: EntryId) -> Fraction:
    """A match that was not played is left out. One that a forfeit cut short counts in full."""
    points, games = crosstable.points[entry], 0
    for _round, result, match, seat in crosstable.cells[entry]:
        if not result.finishes:
            points -= result.points
        elif len(match.seats) - len(match.absent) < 2 and match.seats[seat] not in match.absent:
            games += crosstable.stage.scoring.games_per_match
        else:
            games += len(result.finishes)
    return crosstable.exact(points) / (games or 1)
