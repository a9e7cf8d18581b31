"""A stage's standings, computed from its results."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tournaments.rules.crosstable import SeatResult, Status
from tournaments.rules.explanation import Explanation, explain
from tournaments.rules.figures import Figure
from tournaments.rules.pool_ranking import ranking_of
from tournaments.rules.results import EntryId, StageResults

__all__ = ["Explanation", "Row", "Standings", "explain", "standings"]


class Row(NamedTuple):
    entry: EntryId
    rank: int
    points: Fraction
    tiebreaks: dict[str, Figure]
    position: Fraction  # averaged over those tied before tie-breaks
    played: int  # games played, without byes and forfeits
    wins: int  # games won outright
    withdrawn: bool = False
    disqualified: bool = False
    attended: bool = False  # was present, even if they never had a game
    unplaced: bool = False  # did not finish an external event, or has too few games
    pool: int = 0  # from 1, in a stage that has pools
    pool_rank: int = 0
    per_match: Fraction | None = None  # the points by which pools are compared
    per_game: Fraction | None = None  # in a drop-in that is ranked by it
    too_few_games: bool = False  # for a place among those ranked per game
    still_in: bool = False  # in poker, until it is over

    @property
    def level(self) -> tuple[Fraction, Fraction | None]:
        """It is equal for those who are level before tie-breaks."""
        return self.position, self.per_match


@dataclass(frozen=True)
class Standings:
    rows: list[Row]  # best first; those who share a place are in seed order


def standings(stage: StageResults) -> Standings:
    ranking = ranking_of(stage)
    crosstable = ranking.crosstable
    rows: list[Row] = []
    for entry, rank, position in ranking.places():
        results = [cell[1] for cell in crosstable.cells[entry]]
        row = Row(
            entry,
            rank,
            crosstable.exact(crosstable.points[entry]),
            ranking.figures[entry],
            position,
            played=sum([len(result.finishes) for result in results]),
            wins=sum([result.wins for result in results]),
            withdrawn=entry in ranking.stage.withdrawn,
            disqualified=entry in stage.disqualified,
            attended=_attended(results, left=entry in stage.withdrawn),
        )
        rows.append(row._replace(**values) if (values := ranking.row_values(entry)) else row)
    return Standings(rows)


def _attended(results: list[SeatResult], *, left: bool) -> bool:
    """A bye is no proof of attendance if the player also missed a match or withdrew."""
    statuses = [result.status for result in results]
    if Status.PLAYED in statuses or Status.UNOPPOSED in statuses:
        return True
    return Status.FULL_BYE in statuses and Status.ABSENT not in statuses and not left
