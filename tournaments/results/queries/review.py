"""The arbiter's list: results that were flagged, or whose check could not run."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from tournaments.models import Check, Event
from tournaments.results.queries.matches import MatchDetail, SavedGame, details_by_id


def checks_to_review(event: Event) -> QuerySet[Check]:
    waiting = Q(status=Check.Status.FLAGGED, accepted_at=None) | Q(status=Check.Status.FAILED)
    checks = Check.objects.current().filter(waiting, game__match__round__stage__event=event)
    return checks.select_related("game").order_by("id")


def with_match_details(
    event: Event, checks: Iterable[Check]
) -> list[tuple[Check, MatchDetail, SavedGame]]:
    checks = list(checks)
    ids = [check.game.match_id for check in checks]
    details = {detail.match.pk: detail for detail in details_by_id(event, ids)}
    found = [(check, details.get(check.game.match_id)) for check in checks]
    return [(check, detail, detail.saved[check.game.number]) for check, detail in found if detail]
