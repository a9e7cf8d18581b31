"""Why an action is not allowed, in a player's words. Each check answers None if it is."""

from collections.abc import Sequence

from games.birds.actions import Action
from games.birds.cards import Card
from games.birds.play import STRUCTURE_CARDS, Phase, Play
from games.messages import _


def fault(play: Play, action: Action, cards: Sequence[Card]) -> str | None:
    if play.phase is Phase.OVER:
        return _("the game is already over.")
    match action.verb:
        case "duel":
            return _owed(play) or _capacity(play, action.capacity) or _showing(play, cards)
        case "sling":
            return _slingshot(play) or _showing(play, cards)
        case "build":
            return _owed(play) or _building(play, cards)
        case "pig":
            return _sheltering(play, cards[0], action.number)
        case "finale":
            return finale_fault(play)
        case "resign":
            return _resigning(play, action.number or 0)
    return None


def finale_fault(play: Play) -> str | None:
    if play.finale:
        return _("the finale has already begun.")
    if play.phase is not Phase.DUEL or play.unclaimed:
        return _owed(play) or _("the finale can begin only between duels.")
    if len(play.still_in) != 2:
        return _("the finale is for the last two players.")
    if any(seat.structures for seat in play.seats):
        return _("the finale cannot begin while a structure stands.")
    return None


def _owed(play: Play) -> str | None:
    if play.phase is Phase.PIG:
        message = _("Player %(player)d has built and holds a pig, so must shelter it first.")
        return message % {"player": (play.winner or 0) + 1}
    if play.phase is Phase.SLING:
        return _("a pig has been placed, so the slingshot comes first.")
    return None


def _capacity(play: Play, capacity: str) -> str | None:
    if capacity not in play.capacities:
        return _("height is kept for the slingshot, and cannot be named in a duel.")
    return None


def _slingshot(play: Play) -> str | None:
    if play.phase is not Phase.SLING:
        return _owed(play) or _("there is a slingshot only just after a pig is placed.")
    return None


def _showing(play: Play, cards: Sequence[Card]) -> str | None:
    expected = play.to_show
    if len(cards) != len(expected):
        message = _("there must be one card from each of these players, in order: %(players)s.")
        return message % {"players": ", ".join(str(seat + 1) for seat in expected)}
    for (seat, top), card in zip(expected.items(), cards, strict=True):
        details = {"player": seat + 1, "card": card, "top": top}
        if cards.count(card) > 1:
            return _("two players cannot both show %(card)s.") % details
        if top is not None and card != top:
            return _("the top card of Player %(player)d is %(top)s, not %(card)s.") % details
        if top is None and (place := _whereabouts(play, card)):
            message = _("Player %(player)d cannot show %(card)s, which is %(place)s.")
            return message % {**details, "place": place}
    return None


def _whereabouts(play: Play, card: Card) -> str | None:
    for number, seat in enumerate(play.seats, 1):
        if card in seat.heap:
            return _("in the heap of Player %(player)d") % {"player": number}
        if card in seat.won:
            return _("among the won cards of Player %(player)d") % {"player": number}
        if card in seat.built:
            return _("in a structure of Player %(player)d") % {"player": number}
    if any(card == tied for _seat, tied in play.unclaimed):
        return _("on the table after a tie")
    return _("out of the game") if card in play.seen or card in play.gone else None


def _building(play: Play, cards: Sequence[Card]) -> str | None:
    if len(cards) != STRUCTURE_CARDS or len(set(cards)) != STRUCTURE_CARDS:
        return _("a structure takes exactly three different cards.")
    if len({card.material for card in cards}) > 1:
        materials = ", ".join(f"{card} {_(card.material)}" for card in cards)
        return _("a structure is of one material (%(cards)s).") % {"cards": materials}
    if play.winner is not None and (missing := _not_won(play, play.winner, cards)):
        return missing
    if play.phase is not Phase.BUILD:
        return _("only the player who has just won a duel may build, and only once.")
    return None


def _sheltering(play: Play, card: Card, structure: int | None) -> str | None:
    if not card.is_pig:
        return _("%(card)s is a bird, and only a pig can be sheltered.") % {"card": card}
    if play.finale:
        return _("no pigs are placed in the finale.")
    if play.phase is not Phase.PIG or play.winner is None:
        return _("one won pig is placed just after building, and at no other time.")
    if structure is not None and not 1 <= structure <= len(play.seats[play.winner].structures):
        message = _("Player %(player)d has no structure number %(number)d.")
        return message % {"player": play.winner + 1, "number": structure}
    return _not_won(play, play.winner, [card])


def _not_won(play: Play, seat: int, cards: Sequence[Card]) -> str | None:
    for card in cards:
        if card not in play.seats[seat].won:
            message = _(
                "Player %(player)d won the duel, and %(card)s is not among their won cards."
            )
            return message % {"player": seat + 1, "card": card}
    return None


def _resigning(play: Play, number: int) -> str | None:
    if not 1 <= number <= play.players:
        return _("there is no Player %(player)d.") % {"player": number}
    if play.seats[number - 1].out:
        return _("Player %(player)d is already out.") % {"player": number}
    return None
