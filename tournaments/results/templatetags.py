"""Template tags for lists of tables and for the words "seat" and "pair"."""

from typing import Any

from django import template

from tournaments.results.queries.matches import MatchDetail
from tournaments.results.queries.reports import disputed_games
from tournaments.results.wording import wording

register = template.Library()
register.simple_tag(wording)


@register.simple_tag(takes_context=True)
def is_disputed(context: Any, detail: MatchDetail) -> bool:
    """The event's disputes are read once for a page, however many matches it lists."""
    known = vars(context["request"]).setdefault("disputed_matches", {})
    stage = detail.match.round.stage
    if stage.event_id not in known:
        known[stage.event_id] = {match for _round, match in disputed_games(stage.event)}
    return detail.match.pk in known[stage.event_id]
