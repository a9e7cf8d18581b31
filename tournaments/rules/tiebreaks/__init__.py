"""The tie-breaks, by key."""

from tournaments.rules.tiebreaks import last_round, opponents, own_results, scores
from tournaments.rules.tiebreaks.base import TieBreak

TIEBREAKS: dict[str, TieBreak] = {
    tiebreak.key: tiebreak
    for tiebreak in (
        own_results.HeadToHead(),
        scores.Spread(),
        scores.TotalSpread(),
        opponents.SonnebornBerger(),
        opponents.Buchholz(),
        opponents.BuchholzCut1(),
        opponents.BuchholzMedian(),
        own_results.Wins(),
        own_results.Progressive(),
        last_round.LastTable(),
        last_round.LastPlace(),
        scores.ScoreShare(),
        own_results.Placings(),
        opponents.OpponentsMean(),
    )
}
