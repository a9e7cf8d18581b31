"""The equipment and options for each game of an event."""

from dataclasses import replace
from functools import partial

from django.db.models import QuerySet

from games.base import Setup
from tournaments.models import Equipment, Event, Match


def setup_for(match: Match, number: int, players: int) -> Setup:
    """Runs no query unless the game asks for other equipment or an earlier record."""
    stage = match.round.stage
    event, kit = stage.event, chosen_equipment(stage.event)
    setup = Setup(
        players,
        event.options,
        kit.text if kit else "",
        kit.name if kit else "",
        kit_named=partial(_text_named, event),
        earlier=partial(_earlier_record, match, number),
    )
    if (kits := event.engine.kits) is None:
        return setup
    # The seed leaves out ids and table numbers, because importing or moving a match changes them.
    seed = f"{stage.seed}/{match.round.number}"
    return replace(setup, kit=kits.for_game(setup, seed, number))


def chosen_equipment(event: Event) -> Equipment | None:
    """The organiser's choice, unless the event's options say to play without it."""
    kits = event.engine.kits
    return event.kit if kits is None or kits.uses_chosen(event.options) else None


def equipment_of(event: Event) -> QuerySet[Equipment]:
    """The olympiad's equipment for this event's game."""
    equipment = Equipment.objects.filter(olympiad=event.olympiad_id, game=event.game)
    return equipment.order_by("name", "id")


def kit_named(event: Event, name: str) -> Equipment | None:
    kits = equipment_of(event).defer("text")
    return next((kit for kit in kits if kit.name.casefold() == name.casefold()), None)


def _text_named(event: Event, name: str) -> str:
    kit = kit_named(event, name)
    return kit.text if kit else ""


def _earlier_record(match: Match, number: int) -> str:
    if number == 1:
        return ""
    earlier = match.games.filter(number__lt=number).exclude(record="")
    return earlier.values_list("record", flat=True).first() or ""
