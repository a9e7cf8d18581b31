"""The arbiter's list: results that were flagged, or whose check could not run."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from tournaments.models import Check, Event
from tournaments.results.queries.matches import MatchCard, Played, cards_of


def checks_to_review(event: Event) -> QuerySet[Check]:
    waiting = Q(status=Check.Status.FLAGGED, accepted_at=None) | Q(status=Check.Status.FAILED)
    checks = Check.objects.current().filter(waiting, game__match__round__stage__event=event)
    return checks.select_related("game__match__round__stage").order_by("id")


def with_cards(event: Event, checks: Iterable[Check]) -> list[tuple[Check, MatchCard, Played]]:
    checks = list(checks)
    cards: dict[int, MatchCard] = {}
    for stage in event.stages.all() if checks else ():
        matches = [c.game.match for c in checks if c.game.match.round.stage_id == stage.pk]
        cards |= {card.match.pk: card for card in cards_of(stage, matches)}
    found = [(check, cards.get(check.game.match_id)) for check in checks]
    return [(check, card, card.saved[check.game.number]) for check, card in found if card]
