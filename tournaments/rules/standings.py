"""A stage's standings, worked out afresh from its results."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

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
    position: Fraction  # averaged over those level before tie-breaks
    played: int  # games really played
    wins: int  # games won outright
    withdrawn: bool = False
    disqualified: bool = False
    struck_out: bool = False  # left an all-play-all early, so their results count for nobody else


@dataclass(frozen=True)
class Standings:
    rows: list[Row]  # best first; those who share a place are in seed order


def standings(stage: StageResults) -> Standings:
    ranking = Ranking(stage)
    ledger = ranking.ledger
    rows: list[Row] = []
    for level in ranking.levels:
        position = average_position(len(rows), sum(map(len, level)))
        for group in level:
            rank = len(rows) + 1
            for entry in group:
                tallies = [outing[1] for outing in ledger.outings[entry]]
                rows.append(
                    Row(
                        entry,
                        rank,
                        ledger.exact(ledger.points[entry]),
                        ranking.figures[entry],
                        position,
                        played=sum([len(tally.finishes) for tally in tallies]),
                        wins=sum([tally.wins for tally in tallies]),
                        withdrawn=entry in stage.withdrawn,
                        disqualified=entry in stage.disqualified,
                        struck_out=entry in ledger.struck_out,
                    )
                )
    return Standings(rows)
