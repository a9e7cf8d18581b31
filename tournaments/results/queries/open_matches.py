"""Unfinished matches, found without loading a whole stage."""

from collections.abc import Iterable

from django.db.models import Count, Exists, OuterRef, QuerySet

from tournaments.models import Entry, Match, Score, Seat, Stage
from tournaments.results.queries.stage_results import load_matches, settings_of
from tournaments.rules.points import is_over
from tournaments.rules.results import MatchResult


def published_matches(stage: Stage) -> QuerySet[Match]:
    return Match.objects.filter(round__stage=stage, round__published=True)


def maybe_unfinished(stage: Stage, matches: QuerySet[Match]) -> QuerySet[Match]:
    """Leave out the matches that have all their games. The rules must judge the rest."""
    if stage.format_rules.eliminates:  # a tied knockout match needs extra games
        return matches
    scores = Score.objects.filter(game__match=OuterRef("pk")).values("game__match")
    entered = scores.annotate(games=Count("game", distinct=True))
    return matches.exclude(Exists(entered.filter(games__gte=stage.games_per_match)))


def unfinished_matches(stage: Stage, among: QuerySet[Match]) -> list[MatchResult]:
    """Those of a stage's matches that are not over, the earliest round first."""
    among = maybe_unfinished(stage, among)
    rounds = dict(stage.rounds.values_list("id", "number"))
    matches, _byes = load_matches(Seat.objects.filter(match__in=among.values("id")), rounds)
    rules = settings_of(stage)
    return sorted((m for m in matches if not is_over(m, rules)), key=lambda match: match.round)


def unfinished_match_ids(stages: Iterable[Stage]) -> list[int]:
    return [
        match.id
        for stage in stages
        for match in unfinished_matches(stage, published_matches(stage))
    ]


def unfinished_by(entry: Entry, stage: Stage) -> list[Match]:
    theirs = entry.seats.filter(absent=False).values("match_id")
    ids = [m.id for m in unfinished_matches(stage, published_matches(stage).filter(pk__in=theirs))]
    found = Match.objects.filter(pk__in=ids).select_related("__".join(Match.path))
    return list(found.order_by("round__number"))
