"""A stage's standings, computed from its results."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tournaments.rules.crosstable import SeatResult, Status
from tournaments.rules.explanation import Explanation, explain
from tournaments.rules.figures import Figure, average_position
from tournaments.rules.ranking import Ranking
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
    unplaced: bool = False  # did not finish an external event


@dataclass(frozen=True)
class Standings:
    rows: list[Row]  # best first; those who share a place are in seed order


def standings(stage: StageResults) -> Standings:
    ranking = Ranking(stage)
    crosstable = ranking.crosstable
    rows: list[Row] = []
    for tied in ranking.score_groups:
        position = average_position(len(rows), sum(map(len, tied)))
        for group in tied:
            rank = len(rows) + 1
            for entry in group:
                results = [cell[1] for cell in crosstable.cells[entry]]
                rows.append(
                    Row(
                        entry,
                        rank,
                        crosstable.exact(crosstable.points[entry]),
                        ranking.figures[entry],
                        position,
                        played=sum([len(result.finishes) for result in results]),
                        wins=sum([result.wins for result in results]),
                        withdrawn=entry in stage.withdrawn,
                        disqualified=entry in stage.disqualified,
                        attended=_attended(results, left=entry in stage.withdrawn),
                    )
                )
    return Standings(rows)


def _attended(results: list[SeatResult], *, left: bool) -> bool:
    """A bye is no proof of attendance if the player also missed a match or withdrew."""
    statuses = [result.status for result in results]
    if Status.PLAYED in statuses or Status.UNOPPOSED in statuses:
        return True
    return Status.FULL_BYE in statuses and Status.ABSENT not in statuses and not left
