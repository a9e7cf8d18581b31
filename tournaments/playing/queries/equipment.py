"""The equipment of an olympiad, such as pastures and decks, and who may see it."""

import re

from django.http import Http404

from games.parts import Kits
from tournaments.core.permissions import LARGEST_ID, Access, Right
from tournaments.models import Equipment, Event, Game
from tournaments.results.queries.setups import chosen_equipment, equipment_of

BUILT_IN = 0  # the id in URLs of a game's built-in equipment, which has no row


def equipment_rules(event: Event) -> Kits:
    if event.engine.kits is None:
        raise Http404
    return event.engine.kits


def built_in_equipment(event: Event) -> Equipment | None:
    rules = event.engine.kits
    if rules is None or rules.built_in is None:
        return None
    name, text = rules.built_in
    return Equipment(olympiad=event.olympiad, game=event.game, name=name, text=text, frozen=True)


def equipment_in_use(event: Event) -> Equipment | None:
    return chosen_equipment(event) or built_in_equipment(event)


def is_in_use(event: Event, equipment: Equipment) -> bool:
    in_use = equipment_in_use(event)
    return in_use is not None and in_use.pk == equipment.pk


def visible_equipment(event: Event, access: Access) -> list[Equipment]:
    """The public sees only the equipment in use, since the rest may be for a later event."""
    if Right.VIEW_ALL not in access.rights:
        return list(filter(None, [equipment_in_use(event)]))
    return list(filter(None, [built_in_equipment(event), *equipment_of(event)]))


def find_equipment(event: Event, pk: int, access: Access) -> Equipment:
    if pk == BUILT_IN:
        equipment = built_in_equipment(event)
    elif Right.VIEW_ALL in access.rights and pk <= LARGEST_ID:
        equipment = equipment_of(event).filter(pk=pk).first()
    else:
        equipment = chosen_equipment(event) if event.kit_id == pk else None
    if equipment is None or event.engine.kits is None:
        raise Http404
    return equipment


def is_named_in_records(event: Event, name: str) -> bool:
    """Whether any record in the olympiad names this equipment, and so needs it to replay."""
    word = max(re.findall("[A-Za-z0-9]+", name), key=len, default=" ")
    games = Game.objects.filter(
        match__round__stage__event__olympiad=event.olympiad_id,
        match__round__stage__event__game=event.game,
        record__icontains=word,
    )
    named_in = equipment_rules(event).named_in
    records = games.values_list("record", flat=True).iterator()
    return any(named_in(record).casefold() == name.casefold() for record in records)


def is_frozen(event: Event, equipment: Equipment) -> bool:
    return equipment.frozen or is_named_in_records(event, equipment.name)


def has_results(event: Event) -> bool:
    games = Game.objects.filter(match__round__stage__event=event)
    return games.exclude(record="").exists() or games.exclude(scores=None).exists()


def usual_players(event: Event) -> int:
    stage, seats = event.stages.last(), event.engine.seats
    return stage.table_size if stage and stage.table_size in seats else seats[0]
