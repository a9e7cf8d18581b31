"""Template filters for equipment, score sheets and replays."""

from collections.abc import Sequence
from typing import Any

from django import template

from tournaments.models import Event
from tournaments.playing.queries.equipment import built_in_equipment, equipment_in_use, has_results
from tournaments.playing.queries.score_sheets import has_sheet
from tournaments.playing.queries.stopped_games import stopped_games
from tournaments.results.queries.matches import MatchDetail
from tournaments.results.queries.setups import equipment_of

register = template.Library()

register.filter(equipment_in_use)
register.filter(has_results)
register.filter(has_sheet)


@register.filter
def available_equipment(event: Event) -> list:
    return list(filter(None, [built_in_equipment(event), *equipment_of(event).defer("text")]))


@register.filter
def games_with_equipment(detail: MatchDetail) -> list[int]:
    """Returns the numbers of the games whose equipment is set and differs from the last game's."""
    if not detail.match.round.stage.event.engine.kits:
        return []
    texts = ["", *(detail.game_context(n).setup.kit for n in range(1, detail.due + 1))]
    return [n for n in range(1, len(texts)) if texts[n] not in ("", texts[n - 1])]


@register.filter
def count_stopped_games(event: Event) -> int:
    return stopped_games(event).count()


@register.filter
def game_template(event: Event, name: str) -> str:
    return f"games/{event.game}/{name}.html"


@register.filter
def at(items: Sequence[Any], index: int | None) -> Any:
    return items[index] if isinstance(index, int) and index < len(items) else ""


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def chance(share: float) -> str:
    """Like `percent`, but only a certainty is 0% or 100%."""
    if share in (0, 1):
        return percent(share)
    return "<1%" if share < 0.01 else ">99%" if share > 0.99 else percent(share)
