"""The arbiter's list: results that were flagged, or whose check could not run."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from tournaments.models import Check, Event
from tournaments.results.queries.matches import MatchDetail, SavedGame, match_details


def checks_to_review(event: Event) -> QuerySet[Check]:
    waiting = Q(status=Check.Status.FLAGGED, accepted_at=None) | Q(status=Check.Status.FAILED)
    checks = Check.objects.current().filter(waiting, game__match__round__stage__event=event)
    return checks.select_related("game__match__round__stage").order_by("id")


def with_match_details(
    event: Event, checks: Iterable[Check]
) -> list[tuple[Check, MatchDetail, SavedGame]]:
    checks = list(checks)
    details: dict[int, MatchDetail] = {}
    for stage in event.stages.all() if checks else ():
        matches = [c.game.match for c in checks if c.game.match.round.stage_id == stage.pk]
        details |= {detail.match.pk: detail for detail in match_details(stage, matches)}
    found = [(check, details.get(check.game.match_id)) for check in checks]
    return [(check, detail, detail.saved[check.game.number]) for check, detail in found if detail]
