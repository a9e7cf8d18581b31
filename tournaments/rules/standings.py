"""A stage's standings, worked out afresh from its results."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tournaments.rules.explanation import Explanation, explain
from tournaments.rules.figures import Figure, average_position
from tournaments.rules.ledger import Kind, Tally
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
    came: bool = False  # was there to play, even if never given a game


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
                        came=_came(tallies, left=entry in stage.withdrawn),
                    )
                )
    return Standings(rows)


def _came(tallies: list[Tally], *, left: bool) -> bool:
    """A bye is handed out unseen, so it shows nothing of someone who then stays away."""
    kinds = [tally.kind for tally in tallies]
    if Kind.PLAYED in kinds or Kind.UNOPPOSED in kinds:
        return True
    return Kind.FULL_BYE in kinds and Kind.ABSENT not in kinds and not left
