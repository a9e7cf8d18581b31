"""Disputes, for the lists of tables."""

from typing import Any

from django import template

from tournaments.queries.matches import MatchCard
from tournaments.queries.reports import open_cases

register = template.Library()


@register.simple_tag(takes_context=True)
def is_disputed(context: Any, card: MatchCard) -> bool:
    """The event's disputes are read once for a page, however many matches it lists."""
    known = vars(context["request"]).setdefault("disputed_matches", {})
    event = card.match.round.stage.event_id
    if event not in known:
        cases = open_cases(card.match.round.stage.event)
        known[event] = {case.card.match.pk for case in cases if case.disputed}
    return card.match.pk in known[event]
