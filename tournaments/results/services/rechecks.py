"""Redoing checks when what they depend on changes. Call these with the event's lock held."""

from collections.abc import Iterable

from django.db.models import F, Q, QuerySet

from tournaments.core.changes import renew_version
from tournaments.core.locks import event_lock
from tournaments.models import Check, Event, Game, Match
from tournaments.results.queries.matches import MatchDetail, details_by_id, match_detail
from tournaments.results.services.checks import request_check

# The statuses that need, or may come to need, the arbiter's decision.
OPEN = (Check.Status.PENDING, Check.Status.FLAGGED, Check.Status.FAILED)


def recheck_after(game: Game) -> None:
    """Recheck the match's later records, which are checked against this game's record."""
    later = Check.objects.current().filter(game__match=game.match_id, game__number__gt=game.number)
    _recheck(later.filter(accepted_at=None).exclude(game__record="").select_related("game"))


def recheck_repeats(event: int, fingerprint: str) -> None:
    """A record with these moves has gone, so another may no longer be a repeat."""
    if fingerprint:
        _recheck(_open_checks(event).filter(game__fingerprint=fingerprint))


def before_removing(event: Event, matches: QuerySet[Match]) -> None:
    """Recheck the repeats of these matches' records. The checks run after the deletion commits."""
    going = Game.objects.filter(match__in=matches).exclude(fingerprint="")
    repeats = _open_checks(event.pk).filter(game__fingerprint__in=going.values("fingerprint"))
    _recheck(repeats.exclude(game__match__in=matches))


def update_match_checks(match: Match) -> None:
    """A game that stops counting loses its open check, and gets a new one if it counts again."""
    _update_checks(match_detail(match))


def update_event_checks(event: Event) -> bool:
    """Like `update_match_checks`, for every match. Returns whether any check changed."""
    games = _games_that_may_not_count().filter(match__round__stage__event=event)
    details = details_by_id(event, games.values_list("match_id", flat=True))
    return sum(map(_update_checks, details)) > 0


def remove_outdated_flags() -> None:
    """Remove the flags that version 1.0 left on games that do not count. Takes the lock itself."""
    stale = Check.objects.flagged().filter(game__in=_games_that_may_not_count())
    events = Event.objects.filter(pk__in=stale.values("game__match__round__stage__event"))
    for event in events.select_related("olympiad"):
        with event_lock(event):
            if update_event_checks(event):
                renew_version(event)


def _games_that_may_not_count() -> QuerySet[Game]:
    """Records without a score, and deciding games."""
    deciding = Q(number__gt=F("match__round__stage__games_per_match"))
    return Game.objects.filter(deciding | (Q(scores=None) & ~Q(record="")))


def _update_checks(detail: MatchDetail) -> bool:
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


def _recheck(checks: Iterable[Check]) -> None:
    for check in checks:
        check.delete()  # so that a verdict on its way is discarded
        request_check(check.game)
