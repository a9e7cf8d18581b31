"""How each capacity would have fared in a duel, judged by what its leader could know.

The leader sees their own card, remembers every card that has been shown, and sees the material on
the back of each opponent's card. A record's `Deal` tags tell them nothing.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import comb, prod
from operator import le, lt
from typing import NamedTuple

from games.birds.cards import Card
from games.birds.table import Table


class Odds(NamedTuple):
    capacity: str
    value: int
    win: Fraction
    tie: Fraction
    lose: Fraction


class Duel:
    """`table` is as it stood before the duel, and `cards` are those shown, in seat order."""

    def __init__(self, table: Table, cards: Sequence[Card]) -> None:
        assert table.turn is not None
        self.leader, self.capacities = table.turn, table.capacities
        shown = dict(zip(table.to_show, cards, strict=True))
        self.card = shown.pop(self.leader)
        unseen = [card for card in table.deck if card not in table.seen and card != self.card]
        # By opponent's seat, the cards that the leader cannot rule out.
        self.possible = {
            seat: tuple(c for c in unseen if c.material == card.material)
            if card in unseen
            else (card,)
            for seat, card in shown.items()
        }

    def odds(self) -> list[Odds]:
        found = []
        for capacity in self.capacities:
            win, not_lose = self._chance_that_all(lt, capacity), self._chance_that_all(le, capacity)
            found.append(
                Odds(capacity, self.card.value(capacity), win, not_lose - win, 1 - not_lose)
            )
        return found

    def _chance_that_all(self, compare: Callable[[int, int], bool], capacity: str) -> Fraction:
        """Opponents with the same possible cards each hold a different one of them."""
        own = self.card.value(capacity)
        chances = (
            Fraction(
                comb(sum(compare(card.value(capacity), own) for card in cards), opponents),
                comb(len(cards), opponents),
            )
            for cards, opponents in Counter(self.possible.values()).items()
        )
        return prod(chances, start=Fraction(1))
