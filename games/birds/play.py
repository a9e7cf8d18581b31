"""The state of a card battle, and the effect of each action. `faults` checks legality."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from games.birds.cards import CAPACITIES, MATERIALS, Card, Seat, Structure
from games.birds.options import Options

STRUCTURE_CARDS = 3
FINALE_STRUCTURES = 2


class Phase(StrEnum):
    DUEL = "duel"
    BUILD = "build"  # the duel's winner may build; any other action ends their turn
    PIG = "pig"
    SLING = "sling"
    OVER = "over"


class Ending(StrEnum):
    FINALE = "finale"
    RUNNING_OUT = "running out"
    RESIGNATION = "resignation"
    TIME = "time"


class Play:
    """Every attribute is immutable, so a shallow copy is a complete snapshot."""

    def __init__(self, seats: Sequence[Seat], options: Options) -> None:
        self.options = options
        self.seats = tuple(seats)
        self.phase = Phase.DUEL
        self.ending: Ending | None = None
        self.leader = 0
        self.winner: int | None = None  # of the last duel: the one who builds and places a pig
        self.finale = False
        self.duels = 0  # including those played to break a tie
        self.unclaimed: tuple[tuple[int, Card], ...] = ()  # tied cards, and who showed each
        self.seen: frozenset[Card] = frozenset()
        self.gone: frozenset[Card] = frozenset()  # known cards from resigned players' heaps
        self._shooters: tuple[int, ...] = ()
        self._sheltering = 0  # the winner's structure with the pig that is being shot at

    @property
    def players(self) -> int:
        return len(self.seats)

    @property
    def still_in(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if not seat.out]

    @property
    def capacities(self) -> tuple[str, ...]:
        """The card values that may be named in a duel."""
        return CAPACITIES if self.options.height_in_duels else CAPACITIES[:-1]

    @property
    def to_show(self) -> dict[int, Card | None]:
        """Who must show a card now, in seat order, each with that card if it is known."""
        contestants = {Phase.DUEL: self.still_in, Phase.SLING: self._shooters}
        heaps = ((seat, self._refilled(seat).heap) for seat in contestants.get(self.phase, ()))
        return {seat: heap[0] for seat, heap in heaps if heap}

    @property
    def turn(self) -> int | None:
        """Who names the capacity, builds or places the pig. None in a slingshot and at the end."""
        if self.phase is Phase.DUEL:
            showing = self.to_show
            return next(seat for seat in self._seats_from(self.leader) if seat in showing)
        return self.winner if self.phase in (Phase.BUILD, Phase.PIG) else None

    @property
    def buildable(self) -> dict[str, list[Card]]:
        """The winner's won cards by material, for each material with enough cards to build."""
        if self.phase is not Phase.BUILD or self.winner is None:
            return {}
        won = self.seats[self.winner].won
        piles = {kind: [card for card in won if card.material == kind] for kind in MATERIALS}
        return {kind: pile for kind, pile in piles.items() if len(pile) >= STRUCTURE_CARDS}

    def end_turn(self) -> None:
        """Decline to build. Records have no action for this: the next action implies it."""
        if self.phase is Phase.BUILD:
            self._next_turn()

    def _duel(self, capacity: str, cards: Sequence[Card]) -> None:
        self.duels += 1
        self.winner = None
        best = self._show(capacity, cards)
        if len(best) == 1:
            self._win_duel(best[0])
        else:
            self._resolve_tie()

    def _sling(self, cards: Sequence[Card]) -> None:
        self._shooters = self._show("height", cards)
        if len(self._shooters) == 1:
            self._shoot(self._shooters[0])
        else:
            self._resolve_tie()

    def _build(self, builder: int, cards: Sequence[Card]) -> None:
        seat = self.seats[builder]
        won = tuple(card for card in seat.won if card not in cards)
        structures = (*seat.structures, Structure((cards[0], cards[1]), cards[2]))
        self._set_seat(builder, seat._replace(won=won, structures=structures))
        if self.finale and len(structures) == FINALE_STRUCTURES:
            self._end(Ending.FINALE)
        elif not self.finale and any(card.is_pig for card in won):
            self.phase = Phase.PIG
        else:
            self._next_turn()

    def _shelter(self, builder: int, pig: Card, structure: int) -> None:
        seat = self.seats[builder]
        self._set_seat(builder, seat._replace(won=tuple(card for card in seat.won if card != pig)))
        self._set_pigs(builder, structure, (*seat.structures[structure].pigs, pig))
        self._sheltering = structure
        self._shooters = tuple(other for other in self.still_in if other != builder)
        self.phase = Phase.SLING
        if not self.to_show:
            self._next_turn()

    def _resign(self, number: int) -> None:
        self.gone = self.gone.union(card for card in self.seats[number].heap if card)
        self._set_seat(number, Seat(out=True, resigned=True))
        if len(self.still_in) == 1:
            self._end(Ending.RESIGNATION)
        elif self.phase is not Phase.DUEL and number == self.winner:
            self._cancel_contest()
        elif self.unclaimed:
            self._resolve_tie()
        elif self.phase is Phase.SLING and not self.to_show:
            self._next_turn()
        elif self.phase is Phase.DUEL:
            self.leader = self._first_still_in(self.leader)

    def _show(self, capacity: str, cards: Sequence[Card]) -> tuple[int, ...]:
        """Put the cards on the table, and return the seats that showed the highest value."""
        shown = tuple(zip(self.to_show, cards, strict=True))
        for number, _card in shown:
            seat = self._refilled(number)
            self._set_seat(number, seat._replace(heap=seat.heap[1:]))
        self.unclaimed += shown
        self.seen = self.seen.union(cards)
        best = max(card.value(capacity) for card in cards)
        return tuple(number for number, card in shown if card.value(capacity) == best)

    def _resolve_tie(self) -> None:
        """Resolve a tie now, unless at least two players can show another card."""
        able = list(self.to_show)
        if not able:
            self._cancel_contest()
        elif len(able) == 1 and self.phase is Phase.DUEL:
            self._win_duel(able[0])
        elif len(able) == 1:
            self._shoot(able[0])

    def _win_duel(self, winner: int) -> None:
        seat = self.seats[winner]
        self._set_seat(winner, seat._replace(won=seat.won + self._claim()))
        self.winner = winner
        self.phase = Phase.BUILD
        if not self.buildable:
            self._next_turn()

    def _shoot(self, shooter: int) -> None:
        assert self.winner is not None
        last_shown = dict(self.unclaimed)[shooter]
        taken = self._claim()
        if last_shown.is_pig:
            taken += tuple(card for seat in self.seats for card in seat.built)
            self.seats = tuple(seat._replace(structures=()) for seat in self.seats)
            self._put_under_heap(shooter, taken)
        else:
            pigs = self.seats[self.winner].structures[self._sheltering].pigs
            self._set_pigs(self.winner, self._sheltering, pigs[:-1])
            seat = self.seats[shooter]
            self._set_seat(shooter, seat._replace(won=(*seat.won, *taken, pigs[-1])))
        self._next_turn()

    def _cancel_contest(self) -> None:
        for number, card in self.unclaimed:
            if not self.seats[number].resigned:
                self._put_under_heap(number, (card,))
        self.unclaimed = ()
        self._next_turn()

    def _next_turn(self) -> None:
        for number in self.still_in:
            if not self._refilled(number).heap:
                self._set_seat(number, self.seats[number]._replace(out=True))
        if len(self.still_in) <= 1:
            self._end(Ending.RUNNING_OUT)
            return
        self.phase = Phase.DUEL
        if self.options.winner_leads and self.winner is not None:
            self.leader = self._first_still_in(self.winner)
        else:
            self.leader = self._first_still_in(self.leader + 1)

    def _end(self, ending: Ending) -> None:
        self.phase, self.ending = Phase.OVER, ending

    def _claim(self) -> tuple[Card, ...]:
        cards = tuple(card for _seat, card in self.unclaimed)
        self.unclaimed = ()
        return cards

    def _refilled(self, number: int) -> Seat:
        return self.seats[number].refilled(self.options.turnover)

    def _seats_from(self, first: int) -> Iterator[int]:
        return ((first + step) % self.players for step in range(self.players))

    def _first_still_in(self, first: int) -> int:
        return next(number for number in self._seats_from(first) if not self.seats[number].out)

    def _set_seat(self, number: int, seat: Seat) -> None:
        self.seats = (*self.seats[:number], seat, *self.seats[number + 1 :])

    def _put_under_heap(self, number: int, cards: tuple[Card, ...]) -> None:
        seat = self.seats[number]
        self._set_seat(number, seat._replace(heap=seat.heap + cards))

    def _set_pigs(self, number: int, structure: int, pigs: tuple[Card, ...]) -> None:
        structures = list(self.seats[number].structures)
        structures[structure] = structures[structure]._replace(pigs=pigs)
        self._set_seat(number, self.seats[number]._replace(structures=tuple(structures)))
