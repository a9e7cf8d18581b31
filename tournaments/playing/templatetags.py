"""What other pages show of an event's kits, sheets and replays."""

from collections.abc import Sequence
from typing import Any

from django import template

from tournaments.models import Event
from tournaments.playing.queries import equipment
from tournaments.playing.queries.score_sheets import sheet_of
from tournaments.results.queries.matches import MatchDetail
from tournaments.results.queries.setups import equipment_of

register = template.Library()

register.filter("kit_in_use", equipment.kit_in_use)
register.filter("has_results", equipment.has_results)


@register.filter
def shelf(event: Event) -> list:
    return list(filter(None, [equipment.built_in_kit(event), *equipment_of(event).defer("text")]))


@register.filter
def has_sheet(event: Event) -> bool:
    return sheet_of(event) is not None


@register.filter
def games_with_kits(detail: MatchDetail) -> list[int]:
    """The games that start on something new, of those that have been set."""
    part, found, before = detail.match.round.stage.event.engine.kits, [], ""
    for number in range(1, detail.due + 1) if part else ():
        setup = detail.game_context(number).setup
        if setup.kit and setup.kit != before:
            found.append(number)
        before = setup.kit
    return found


@register.filter
def game_template(event: Event, name: str) -> str:
    return f"games/{event.game}/{name}.html"


@register.filter
def at(items: Sequence[Any], index: int | None) -> Any:
    return items[index] if isinstance(index, int) and index < len(items) else ""


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"
