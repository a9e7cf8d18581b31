"""Template tags for lists of tables and for the words "seat" and "pair"."""

from typing import Any

from django import template

from tournaments.core.cache import UNFILTERED, cached
from tournaments.models import Event
from tournaments.results.queries.matches import MatchDetail
from tournaments.results.queries.reports import open_reports
from tournaments.results.wording import wording

register = template.Library()
register.simple_tag(wording)


@register.simple_tag(takes_context=True)
def is_disputed(context: Any, detail: MatchDetail) -> bool:
    """The event's disputes are read once for a page, however many matches it lists."""
    known = vars(context["request"]).setdefault("disputed_matches", {})
    stage = detail.match.round.stage
    if stage.event_id not in known:
        known[stage.event_id] = _disputed_matches(stage.event)
    return detail.match.pk in known[stage.event_id]


@cached(UNFILTERED, worded=False)
def _disputed_matches(event: Event) -> set[int]:
    return {case.detail.match.pk for case in open_reports(event) if case.disputed}
