"""The data for drawing a position in the card battle."""

from collections.abc import Iterable

from games.birds.actions import Action
from games.birds.cards import Card, Seat
from games.birds.odds import Duel
from games.birds.table import Table
from games.parts import Data
from games.record import RecordError
from games.viewer import RecordViewer


class TableViewer(RecordViewer[Table]):
    def picture(self, position: Table, refused: str, last: bool) -> Data:
        before = position.copy()
        action = _parse_or_none(refused) if refused else before.pop() if position.actions else None
        if action and action.verb == "duel":  # which implies that the last winner did not build
            before.end_turn()
        if last:
            position.end_turn()
        outcome = position.outcome()
        return {
            "seats": [
                {**_seat(seat), "score": outcome.scores[number] if outcome else None}
                for number, seat in enumerate(position.seats)
            ],
            "unclaimed": _cards(card for _seat, card in position.unclaimed),
            "move": action and _move(action, before, bool(refused)),
            "odds": _odds(action, before) if action and not refused else None,
            "finale": position.finale,
            "ending": position.ending and position.ending.value,
            "turn": position.turn,
        }


def _parse_or_none(action: str) -> Action | None:
    try:
        return Action.parse(action)
    except RecordError:
        return None


def _move(action: Action, before: Table, illegal: bool) -> Data:
    """Return the action's data. In a duel or slingshot, cards have a seat, a value and `best`."""
    capacity = "height" if action.verb == "sling" else action.capacity
    seats = list(before.to_show) if capacity else []
    cards = [before.deck.get(card_id) for card_id in action.cards]
    values = [card.value(capacity) if card and capacity else None for card in cards]
    best = None if illegal else max((v for v in values if v is not None), default=None)
    shown = [
        {
            **(card._asdict() if card else {"id": "?"}),
            "seat": seats[n] if len(seats) == len(cards) else None,
            "value": value,
            "best": best is not None and value == best,
        }
        for n, (card, value) in enumerate(zip(cards, values, strict=True))
    ]
    return {"verb": action.verb, "capacity": capacity, "cards": shown, "illegal": illegal}


def _odds(action: Action, before: Table) -> Data | None:
    if action.verb != "duel":
        return None
    duel = Duel(before, [card for card in map(before.deck.get, action.cards) if card])
    return {
        "leader": duel.leader,
        "opponents": [
            {"seat": seat, "cards": len(cards), "material": cards[0].material}
            for seat, cards in duel.possible.items()
        ],
        "capacities": [
            {
                "capacity": odds.capacity,
                "value": odds.value,
                "win": float(odds.win),
                "tie": float(odds.tie),
                "lose": float(odds.lose),
            }
            for odds in duel.odds()
        ],
    }


def _seat(seat: Seat) -> Data:
    return {
        "heap": [card and card.id for card in seat.heap],
        "won": _cards(seat.won),
        "structures": [
            {
                "material": built.roof.material,
                "base": [card.id for card in built.base],
                "roof": built.roof.id,
                "pigs": [card.id for card in built.pigs],
            }
            for built in seat.structures
        ],
        "out": seat.out,
        "resigned": seat.resigned,
    }


def _cards(cards: Iterable[Card]) -> list[Data]:
    return [{"id": card.id, "kind": card.kind, "material": card.material} for card in cards]
