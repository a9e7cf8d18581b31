"""The tie-breaks, by key, and which of them suit which stage."""

from tournaments.rules.results import Format
from tournaments.rules.tiebreaks.base import TieBreak
from tournaments.rules.tiebreaks.last_round import LastPlace, LastTable
from tournaments.rules.tiebreaks.opponents import (
    Buchholz,
    BuchholzCut1,
    BuchholzMedian,
    OpponentsMean,
    SonnebornBerger,
)
from tournaments.rules.tiebreaks.record import HeadToHead, Placings, Progressive, Wins
from tournaments.rules.tiebreaks.scores import ScoreShare, Spread

__all__ = ["TIEBREAKS", "TieBreak", "defaults", "offered"]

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


def defaults(table_size: int, format: Format | str) -> list[str]:
    """The keys of the order that the Mind Sports Olympiad has published."""
    if format in (Format.KNOCKOUT, Format.SCORE_LIST):
        return []
    if table_size <= 2:
        return [HeadToHead.key, Spread.key, SonnebornBerger.key]
    last_round = [LastTable.key, LastPlace.key] if format == Format.SWISS else []
    return [*last_round, ScoreShare.key, Placings.key, HeadToHead.key, OpponentsMean.key]


def offered(table_size: int, format: Format | str) -> list[str]:
    """The keys worth choosing from, the defaults first."""
    if format == Format.KNOCKOUT:
        return []
    if format == Format.SCORE_LIST:
        return [Progressive.key]
    extras = [Spread, SonnebornBerger, Buchholz, BuchholzCut1, BuchholzMedian, Wins, Progressive]
    return list(dict.fromkeys(defaults(table_size, format) + [extra.key for extra in extras]))
