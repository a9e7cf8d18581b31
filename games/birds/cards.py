"""Cards, and the piles that a player keeps them in."""

from typing import NamedTuple

from games.messages import gettext_noop

KINDS = (gettext_noop("bird"), gettext_noop("pig"))
MATERIALS = (gettext_noop("wood"), gettext_noop("stone"), gettext_noop("ice"))
CAPACITIES = (
    gettext_noop("power"),
    gettext_noop("distance"),
    gettext_noop("precision"),
    gettext_noop("rarity"),
    gettext_noop("height"),
)


class Card(NamedTuple):
    id: str
    name: str
    kind: str
    material: str
    power: int
    distance: int
    precision: int
    rarity: int
    height: int

    @property
    def is_pig(self) -> bool:
        return self.kind == "pig"

    def value(self, capacity: str) -> int:
        return int(getattr(self, capacity))

    def __str__(self) -> str:
        return self.id


class Structure(NamedTuple):
    base: tuple[Card, Card]
    roof: Card
    pigs: tuple[Card, ...] = ()

    @property
    def cards(self) -> tuple[Card, ...]:
        return (*self.base, self.roof, *self.pigs)


class Seat(NamedTuple):
    """A player's cards. `heap` is listed from the top, with None for a card not yet seen."""

    heap: tuple[Card | None, ...] = ()
    won: tuple[Card, ...] = ()
    structures: tuple[Structure, ...] = ()  # the oldest first
    out: bool = False
    resigned: bool = False  # implies `out`

    @property
    def built(self) -> tuple[Card, ...]:
        """The cards in structures, with the pigs that they shelter."""
        return tuple(card for structure in self.structures for card in structure.cards)

    def refilled(self, turnover: bool) -> "Seat":
        """Return the seat with an empty heap refilled from won cards or a structure, if any."""
        if self.heap or self.out:
            return self
        if turnover and self.won:
            return self._replace(heap=self.won, won=())
        if not self.structures:
            return self
        newest = self.structures[-1]
        heap = (newest.roof, *newest.base, *newest.pigs)
        return self._replace(heap=heap, structures=self.structures[:-1])
