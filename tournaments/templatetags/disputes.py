"""Disputes, for the lists of tables."""

from typing import Any

from django import template

from tournaments.models import Event
from tournaments.queries.matches import MatchCard
from tournaments.queries.reports import open_cases
from tournaments.queries.standings import cached

register = template.Library()


@register.simple_tag(takes_context=True)
def is_disputed(context: Any, card: MatchCard) -> bool:
    """The event's disputes are read once for a page, however many matches it lists."""
    known = vars(context["request"]).setdefault("disputed_matches", {})
    stage = card.match.round.stage
    if stage.event_id not in known:
        event = stage.event
        known[event.pk] = cached(event, "disputed-matches", lambda: _disputed_matches(event))
    return card.match.pk in known[stage.event_id]


def _disputed_matches(event: Event) -> set[int]:
    return {case.card.match.pk for case in open_cases(event) if case.disputed}
