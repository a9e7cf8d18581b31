"""Checks whether an action is legal. Each function returns the reason why not, or None."""

from collections.abc import Sequence

from games.birds.actions import Action
from games.birds.cards import Card
from games.birds.play import STRUCTURE_CARDS, Phase, Play
from games.birds.sentences import birds_message
from games.messages import joined


def fault(play: Play, action: Action, cards: Sequence[Card]) -> str | None:
    if play.phase is Phase.OVER:
        return birds_message("already_over")
    match action.verb:
        case "duel":
            return _pending_step(play) or _duel_fault(play, action) or _cards_fault(play, cards)
        case "sling":
            return _sling_fault(play) or _cards_fault(play, cards)
        case "build":
            return _pending_step(play) or _build_fault(play, cards)
        case "pig":
            return _pig_fault(play, cards[0], action.number)
        case "finale":
            return finale_fault(play)
        case "resign":
            return _resign_fault(play, action.number or 0)
    return None


def finale_fault(play: Play) -> str | None:
    if play.finale:
        return birds_message("finale_begun")
    if play.phase is not Phase.DUEL or play.unclaimed:
        return _pending_step(play) or birds_message("finale_in_duel")
    if len(play.still_in) != 2:
        return birds_message("finale_for_two")
    if any(seat.structures for seat in play.seats):
        return birds_message("finale_with_structure")
    return None


def _pending_step(play: Play) -> str | None:
    if play.phase is Phase.PIG:
        return birds_message("must_shelter", player=(play.winner or 0) + 1)
    if play.phase is Phase.SLING:
        return birds_message("must_sling")
    return None


def _duel_fault(play: Play, action: Action) -> str | None:
    return None if action.capacity in play.capacities else birds_message("height_in_duel")


def _sling_fault(play: Play) -> str | None:
    if play.phase is not Phase.SLING:
        return _pending_step(play) or birds_message("no_slingshot")
    return None


def _cards_fault(play: Play, cards: Sequence[Card]) -> str | None:
    expected = play.to_show
    if len(cards) != len(expected):
        return birds_message("one_card_each", players=", ".join(str(seat + 1) for seat in expected))
    for (seat, top), card in zip(expected.items(), cards, strict=True):
        if cards.count(card) > 1:
            return birds_message("shown_twice", card=card)
        if top is not None and card != top:
            return birds_message("not_top_card", player=seat + 1, top=top, card=card)
        if top is None and (place := _known_location(play, card)):
            return birds_message("card_elsewhere", player=seat + 1, card=card, place=place)
    return None


def _known_location(play: Play, card: Card) -> str | None:
    for number, seat in enumerate(play.seats, 1):
        if card in seat.heap:
            return birds_message("in_heap", player=number)
        if card in seat.won:
            return birds_message("in_won_cards", player=number)
        if card in seat.built:
            return birds_message("in_structure", player=number)
    if any(card == tied for _seat, tied in play.unclaimed):
        return birds_message("on_table")
    return birds_message("out_of_game") if card in play.seen or card in play.gone else None


def _build_fault(play: Play, cards: Sequence[Card]) -> str | None:
    if len(cards) != STRUCTURE_CARDS or len(set(cards)) != STRUCTURE_CARDS:
        return birds_message("three_cards")
    if len({card.material for card in cards}) > 1:
        materials = joined("comma", (birds_message(card.material, card=card) for card in cards))
        return birds_message("mixed_materials", cards=materials)
    if play.winner is not None and (missing := _not_won(play, play.winner, cards)):
        return missing
    if play.phase is not Phase.BUILD:
        return birds_message("cannot_build")
    return None


def _pig_fault(play: Play, card: Card, structure: int | None) -> str | None:
    if not card.is_pig:
        return birds_message("not_a_pig", card=card)
    if play.finale:
        return birds_message("pig_in_finale")
    if play.phase is not Phase.PIG or play.winner is None:
        return birds_message("pig_out_of_turn")
    if structure is not None and not 1 <= structure <= len(play.seats[play.winner].structures):
        return birds_message("no_such_structure", player=play.winner + 1, number=structure)
    return _not_won(play, play.winner, [card])


def _not_won(play: Play, seat: int, cards: Sequence[Card]) -> str | None:
    for card in cards:
        if card not in play.seats[seat].won:
            return birds_message("not_won", player=seat + 1, card=card)
    return None


def _resign_fault(play: Play, number: int) -> str | None:
    if not 1 <= number <= play.players:
        return birds_message("no_such_player", player=number)
    if play.seats[number - 1].out:
        return birds_message("already_out", player=number)
    return None
