"""Keeping checks true when what they rest on changes. Call these with the event's lock held."""

from collections.abc import Iterable

from django.db.models import F, Q, QuerySet

from tournaments.core.changes import organiser_lock, renew_version
from tournaments.models import Check, Event, Game, Match
from tournaments.results.queries.matches import MatchDetail, match_detail, match_details
from tournaments.results.services.checks import request_check

# Those that keep the arbiter waiting, or may come to, unless they were accepted.
OPEN = (Check.Status.PENDING, Check.Status.FLAGGED, Check.Status.FAILED)


def recheck_after(game: Game) -> None:
    """A match's later records are judged against this game's, which has come, changed or gone."""
    later = Check.objects.current().filter(game__match=game.match_id, game__number__gt=game.number)
    _again(later.filter(accepted_at=None).exclude(game__record="").select_related("game"))


def recheck_repeats(event: int, fingerprint: str) -> None:
    """A record with these moves has gone, so another may no longer be a repeat."""
    if fingerprint:
        _again(_open_checks(event).filter(game__fingerprint=fingerprint))


def before_removing(event: Event, matches: QuerySet[Match]) -> None:
    """Their records are about to go. The checks asked for here run once they have."""
    going = Game.objects.filter(match__in=matches).exclude(fingerprint="")
    repeats = _open_checks(event.pk).filter(game__fingerprint__in=going.values("fingerprint"))
    _again(repeats.exclude(game__match__in=matches))


def follow_match(match: Match) -> None:
    """A game that stops counting loses its open check, and gets a new one if it counts again."""
    _follow(match_detail(match))


def follow_event(event: Event) -> bool:
    """As `follow_match`, for all of its matches. Answers whether any check came or went."""
    changed = False
    for stage in event.stages.all():
        games = _games_that_may_not_count().filter(match__round__stage=stage)
        matches = Match.objects.filter(games__in=games).distinct().select_related("round__stage")
        for detail in match_details(stage, matches):
            changed |= _follow(detail)
    return changed


def follow_all() -> None:
    """For rows from a release that left flags on games that do not count. It takes the lock."""
    stale = Check.objects.flagged().filter(game__in=_games_that_may_not_count())
    events = Event.objects.filter(pk__in=stale.values("game__match__round__stage__event"))
    for event in events.select_related("olympiad"):
        with organiser_lock(event.olympiad):
            if follow_event(event):
                renew_version(event)


def _games_that_may_not_count() -> QuerySet[Game]:
    """Records without a score, and deciding games."""
    deciding = Q(number__gt=F("match__round__stage__games_per_match"))
    return Game.objects.filter(deciding | (Q(scores=None) & ~Q(record="")))


def _follow(detail: MatchDetail) -> bool:
    changed, event = False, detail.match.round.stage.event_id
    for played in detail.games:
        game, counts = played.game, detail.counts(played.game.number)
        if counts and played.check is None:
            request_check(game)
            changed = True
        elif not counts and _open_checks(event).filter(game=game).delete()[0]:
            recheck_repeats(event, game.fingerprint)
            changed = True
    return changed


def _open_checks(event: int) -> QuerySet[Check]:
    checks = Check.objects.current().filter(game__match__round__stage__event=event)
    return checks.filter(status__in=OPEN, accepted_at=None).select_related("game").order_by("id")


def _again(checks: Iterable[Check]) -> None:
    for check in checks:
        check.delete()  # so that a verdict on its way lands nowhere
        request_check(check.game)
