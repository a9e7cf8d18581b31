"""What matches and byes are worth, and when a match is over."""

from dataclasses import replace
from fractions import Fraction

from tournaments.rules.formats.registry import format_of
from tournaments.rules.outcome import ZERO, MatchFacts, Outcome, outcome_of, points_by_place
from tournaments.rules.results import (
    ByeKind,
    EntryId,
    GameResult,
    MatchResult,
    PointSystem,
    StageResults,
)


def match_points(match: MatchResult, stage: StageResults) -> tuple[Fraction, ...]:
    """Return each seat's points so far. In a score list, that is the sum of its scores."""
    if format_of(stage).adds_scores:
        return tuple(
            sum(listed_scores(match, seat, stage), ZERO) for seat in range(len(match.seats))
        )
    return outcome(match, stage).points


def is_over(match: MatchResult, stage: StageResults) -> bool:
    return outcome(match, stage).over


def games_due(match: MatchResult, stage: StageResults) -> int:
    """The highest game number that may be entered now, deciding games included."""
    return 0 if format_of(stage).moves_players else outcome(match, stage).due


def first_mover(game_number: int, players: int) -> int:
    """The seat, counted from 0, that moves first in this game."""
    return (game_number - 1) % players


def bye_points(kind: ByeKind, stage: StageResults) -> Fraction:
    """A full bye is worth winning every game, and a half bye is worth a draw."""
    scoring = stage.scoring
    if kind in (ByeKind.ZERO, ByeKind.REST) or format_of(stage).adds_scores:
        return ZERO
    if scoring.system is PointSystem.MATCH:
        return scoring.match_points[0 if kind == ByeKind.FULL else 1]
    full = scoring.games_per_match * points_by_place(scoring)[0]
    return full if kind == ByeKind.FULL else Fraction(full, 2)


def still_playing(stage: StageResults) -> frozenset[EntryId]:
    unfinished = (match for match in stage.matches if not is_over(match, stage))
    return frozenset(e for match in unfinished for e in match.seats if e not in match.absent)


def with_missing_games_drawn(stage: StageResults) -> StageResults:
    """Return the stage with every missing game drawn, to seat a round without waiting."""

    def filled(match: MatchResult) -> MatchResult:
        if is_over(match, stage):
            return match
        places = tuple(None if entry in match.absent else 1 for entry in match.seats)
        scores = tuple(None if place is None else 0 for place in places)
        entered = {game.number for game in match.games}
        missing = (n for n in range(1, stage.scoring.games_per_match + 1) if n not in entered)
        return match._replace(
            games=(*match.games, *(GameResult(n, places, scores) for n in missing))
        )

    return replace(stage, matches=[filled(match) for match in stage.matches])


def listed_scores(match: MatchResult, seat: int, stage: StageResults) -> list[Fraction]:
    """Return the scores entered for one seat of a score list."""
    scheduled = stage.scoring.games_per_match
    scores = (game.scores[seat] for game in match.games if game.scores and game.number <= scheduled)
    return [Fraction(score) for score in scores if score is not None]


def outcome(match: MatchResult, stage: StageResults) -> Outcome:
    return outcome_of(match_facts(match, stage), stage.scoring)


def match_facts(match: MatchResult, stage: StageResults) -> MatchFacts:
    seats = match.seats
    return MatchFacts(
        len(seats),
        tuple([game[:2] for game in match.games]),
        tuple(i for i, entry in enumerate(seats) if entry in match.absent) if match.absent else (),
        match.ended,
        (1 if match.bronze else advancing(stage)) if format_of(stage).eliminates else 0,
    )


def advancing(stage: StageResults) -> int:
    """Return how many go through from a knockout table. A full table always loses at least one."""
    return max(1, min(stage.advance, stage.table_size - 1))
