"""The equipment of an olympiad, such as pastures and decks, and who may see it."""

import re

from django.http import Http404

from games.parts import Kits
from tournaments.core.permissions import LARGEST_ID, Access, Right
from tournaments.models import Equipment, Event, Game
from tournaments.results.queries.setups import chosen_equipment, equipment_of

BUILT_IN = 0  # stands for a kit's id


def kits_part(event: Event) -> Kits:
    if event.engine.kits is None:
        raise Http404
    return event.engine.kits


def built_in_kit(event: Event) -> Equipment | None:
    kits = event.engine.kits
    if kits is None or kits.built_in is None:
        return None
    name, text = kits.built_in
    return Equipment(olympiad=event.olympiad, game=event.game, name=name, text=text, frozen=True)


def kit_in_use(event: Event) -> Equipment | None:
    return chosen_equipment(event) or built_in_kit(event)


def visible_kits(event: Event, access: Access) -> list[Equipment]:
    """The public sees only the kit in use: the rest may be meant for a later event."""
    if Right.INSIDE not in access.rights:
        return list(filter(None, [kit_in_use(event)]))
    return list(filter(None, [built_in_kit(event), *equipment_of(event)]))


def find_kit(event: Event, pk: int, access: Access) -> Equipment:
    if pk == BUILT_IN:
        kit = built_in_kit(event)
    elif Right.INSIDE in access.rights and pk <= LARGEST_ID:
        kit = equipment_of(event).filter(pk=pk).first()
    else:
        kit = chosen_equipment(event) if event.kit_id == pk else None
    if kit is None or event.engine.kits is None:
        raise Http404
    return kit


def is_cited(event: Event, name: str) -> bool:
    """Whether a record anywhere in the olympiad needs the kit of this name."""
    word = max(re.findall("[A-Za-z0-9]+", name), key=len, default=" ")
    games = Game.objects.filter(
        match__round__stage__event__olympiad=event.olympiad_id,
        match__round__stage__event__game=event.game,
        record__icontains=word,
    )
    named_in = kits_part(event).named_in
    records = games.values_list("record", flat=True).iterator()
    return any(named_in(record).casefold() == name.casefold() for record in records)


def is_frozen(event: Event, kit: Equipment) -> bool:
    return kit.frozen or is_cited(event, kit.name)


def has_results(event: Event) -> bool:
    games = Game.objects.filter(match__round__stage__event=event)
    return games.exclude(record="").exists() or games.exclude(scores=None).exists()
