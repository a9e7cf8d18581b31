"""What each game of an event is to be played with."""

import re
from dataclasses import replace
from functools import partial

from django.db.models import QuerySet
from django.http import Http404

from games.base import Setup
from games.parts import Kits
from tournaments.models import Event, Game, Kit, Match
from tournaments.queries.rights import LARGEST_ID, Access, Right

BUILT_IN = 0  # stands for a kit's id


def setup_for(match: Match, number: int, players: int) -> Setup:
    """It costs no query until the game asks for another kit or an earlier record."""
    stage = match.round.stage
    event, kit = stage.event, chosen_kit(stage.event)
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
    # No id and no table number goes into the seed: an import changes those, and so does a move.
    seed = f"{stage.seed}/{match.round.number}"
    return replace(setup, kit=kits.for_game(setup, seed, number))


def kits_part(event: Event) -> Kits:
    if event.engine.kits is None:
        raise Http404
    return event.engine.kits


def chosen_kit(event: Event) -> Kit | None:
    """The organiser's choice, unless the event's options say to play without it."""
    kits = event.engine.kits
    return event.kit if kits is None or kits.uses_chosen(event.options) else None


def built_in_kit(event: Event) -> Kit | None:
    kits = event.engine.kits
    if kits is None or kits.built_in is None:
        return None
    name, text = kits.built_in
    return Kit(olympiad=event.olympiad, game=event.game, name=name, text=text, frozen=True)


def kit_in_use(event: Event) -> Kit | None:
    return chosen_kit(event) or built_in_kit(event)


def shelf_of(event: Event) -> QuerySet[Kit]:
    """The olympiad's kits for this event's game."""
    return Kit.objects.filter(olympiad=event.olympiad_id, game=event.game).order_by("name", "id")


def visible_kits(event: Event, access: Access) -> list[Kit]:
    """The public sees only the kit in use: the rest may be meant for a later event."""
    if Right.INSIDE not in access.rights:
        return list(filter(None, [kit_in_use(event)]))
    return list(filter(None, [built_in_kit(event), *shelf_of(event)]))


def find_kit(event: Event, pk: int, access: Access) -> Kit:
    if pk == BUILT_IN:
        kit = built_in_kit(event)
    elif Right.INSIDE in access.rights and pk <= LARGEST_ID:
        kit = shelf_of(event).filter(pk=pk).first()
    else:
        kit = chosen_kit(event) if event.kit_id == pk else None
    if kit is None or event.engine.kits is None:
        raise Http404
    return kit


def kit_named(event: Event, name: str) -> Kit | None:
    kits = shelf_of(event).defer("text")
    return next((kit for kit in kits if kit.name.casefold() == name.casefold()), None)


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


def is_frozen(event: Event, kit: Kit) -> bool:
    return kit.frozen or is_cited(event, kit.name)


def has_results(event: Event) -> bool:
    games = Game.objects.filter(match__round__stage__event=event)
    return games.exclude(record="").exists() or games.exclude(scores=None).exists()


def _text_named(event: Event, name: str) -> str:
    kit = kit_named(event, name)
    return kit.text if kit else ""


def _earlier_record(match: Match, number: int) -> str:
    if number == 1:
        return ""
    earlier = match.games.filter(number__lt=number).exclude(record="")
    return earlier.values_list("record", flat=True).first() or ""
