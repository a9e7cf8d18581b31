"""The tie-breaks, by key."""

from tournaments.rules.tiebreaks.base import TieBreak
from tournaments.rules.tiebreaks.last_round import LastPlace, LastTable
from tournaments.rules.tiebreaks.opponents import (
    Buchholz,
    BuchholzCut1,
    BuchholzMedian,
    OpponentsMean,
    SonnebornBerger,
)
from tournaments.rules.tiebreaks.own_results import HeadToHead, Placings, Progressive, Wins
from tournaments.rules.tiebreaks.scores import ScoreShare, Spread

TIEBREAKS: dict[str, TieBreak] = {
    tiebreak.key: tiebreak
    for tiebreak in (
        HeadToHead(),
        Spread(),
        SonnebornBerger(),
        Buchholz(),
        BuchholzCut1(),
        BuchholzMedian(),
        Wins(),
        Progressive(),
        LastTable(),
        LastPlace(),
        ScoreShare(),
        Placings(),
        OpponentsMean(),
    )
}
