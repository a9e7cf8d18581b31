"""A card battle in progress, with legality checks, undo and its record."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import permutations

from games.birds.actions import VERBS, Action
from games.birds.cards import Card, Seat
from games.birds.deck import PRACTICE, Deck
from games.birds.faults import fault, finale_fault
from games.birds.options import Options
from games.birds.play import STRUCTURE_CARDS, Ending, Phase, Play
from games.birds.sentences import birds_message
from games.messages import gettext_noop
from games.record import Record, RecordError, RuleError, plain_dashes, player_tags, write
from games.referee import blaming, check_game, count_players, play
from games.scoring import places
from games.text import quoted

RECORD_NAME = "Angry Birds"
NAME = gettext_noop("Angry Birds card battle")
SEATS = range(2, 5)
DEAL_TAGS = tuple(f"Deal{number}" for number in range(1, SEATS[-1] + 1))


@dataclass(frozen=True)
class Outcome:
    scores: tuple[int, ...]
    places: tuple[int, ...]
    ending: Ending


def rank(scores: Sequence[int], out: Sequence[bool], resigned: Sequence[bool]) -> tuple[int, ...]:
    standings = zip(resigned, out, scores, strict=True)
    return places([(not gave_up, not is_out, score) for gave_up, is_out, score in standings])


class Table(Play):
    """Seats are counted from 0. `push` refuses an illegal action with a `RuleError`.

    `deck` defaults to the practice deck. `deal` lists the known card ids of each heap, from the
    top. In a real game none are known.
    """

    def __init__(
        self,
        deck: Deck | None = None,
        players: int = 2,
        options: Options | None = None,
        deal: Sequence[Sequence[str]] = (),
    ) -> None:
        if players not in SEATS:
            raise RuleError(birds_message("player_count"))
        self.deck = deck or Deck.practice()
        heap = (None,) * (len(self.deck) // players)
        super().__init__([Seat(heap)] * players, options or Options())
        self.deck_name = PRACTICE if self.deck == Deck.practice() else "deck"
        self.names: tuple[str, ...] = ()
        self._deal_tags: tuple[tuple[str, str], ...] = ()
        self._other_tags: tuple[tuple[str, str], ...] = ()
        self._last: tuple[Action, Table] | None = None  # with the table as it was before
        for number, card_ids in enumerate(deal):
            self._deal(number, card_ids)

    @classmethod
    def from_record(
        cls, record: str | Record, deck: Deck | None = None, upto: int | None = None
    ) -> "Table":
        """Return the table after all actions, or the first `upto`. Raises `RecordError`.

        `deck` replaces the deck named. If the last winner may still build, `end_turn` declines.
        """
        if isinstance(record, str):
            record = Record.parse(record, VERBS)
        check_game(record, RECORD_NAME, NAME)
        table = cls(deck or _deck_of(record), count_players(record, SEATS), _options_of(record))
        for number, name in enumerate(DEAL_TAGS):
            if tag := record.tag(name):
                with blaming(tag):
                    table._deal(number, plain_dashes(tag.value.replace(",", " ")).split())
        if tag := record.tag("Deck"):
            table.deck_name = tag.value
        table.names = record.players
        table._other_tags = record.other_tags("Deck", "Options", *DEAL_TAGS)
        play(record, table.push, upto)
        return table

    @property
    def actions(self) -> list[Action]:
        """The actions so far."""
        actions, last = [], self._last
        while last:
            actions.append(last[0])
            last = last[1]._last
        return actions[::-1]

    @property
    def unknown_cards(self) -> list[Card]:
        """The cards that an unknown top card may turn out to be."""
        known = self.seen.union(self.gone, *(seat.heap for seat in self.seats))
        return [card for card in self.deck if card not in known]

    @property
    def legal_builds(self) -> Iterator[Action]:
        """Every legal build, in every order of its cards. `buildable` is the compact form."""
        for cards in self.buildable.values():
            for chosen in permutations(cards, STRUCTURE_CARDS):
                yield Action("build", tuple(card.id for card in chosen))

    @property
    def legal_pigs(self) -> list[Action]:
        """Each won pig under each structure, the newest structure first."""
        if self.phase is not Phase.PIG or self.winner is None:
            return []
        seat = self.seats[self.winner]
        return [
            Action("pig", (card.id,), number=number)
            for number in (None, *range(len(seat.structures) - 1, 0, -1))
            for card in seat.won
            if card.is_pig
        ]

    @property
    def finale_allowed(self) -> bool:
        table = self.copy()
        table.end_turn()
        return finale_fault(table) is None

    def push(self, action: Action | str) -> Action:
        action = Action.parse(str(action))
        cards = [self._card(card_id) for card_id in action.cards]
        action = action._replace(cards=tuple(card.id for card in cards))
        before = self.copy()
        if action.verb in ("duel", "finale"):
            self.end_turn()
        if reason := fault(self, action, cards):
            vars(self).update(vars(before))
            raise RuleError(
                birds_message("illegal_action", action=quoted(str(action)), reason=reason)
            )
        self._apply(action, cards)
        self._last = action, before
        return action

    def pop(self) -> Action:
        """Take back the last action. Raises `IndexError` if there is none."""
        if self._last is None:
            raise IndexError("no action to take back")
        action, before = self._last
        vars(self).update(vars(before))
        return action

    def copy(self) -> "Table":
        return copy(self)

    def outcome(self) -> Outcome | None:
        """Return the final scores and places, or None if the game is not over."""
        if self.ending is None:
            return None
        heaps_count = self.ending is not Ending.FINALE or self.options.turnover
        scores = tuple(
            len(seat.won) + len(seat.built) + (len(seat.heap) if heaps_count else 0)
            for seat in self.seats
        )
        out, resigned = [s.out for s in self.seats], [s.resigned for s in self.seats]
        return Outcome(scores, rank(scores, out, resigned), self.ending)

    def record(self, names: Sequence[str] = (), deck_name: str = "") -> str:
        tags = [("Game", RECORD_NAME), ("Deck", deck_name or self.deck_name)]
        tags += player_tags(names or self.names, self.players)
        if self.options.text:
            tags.append(("Options", self.options.text))
        tags += self._deal_tags
        if outcome := self.outcome():
            tags.append(("Result", "-".join(map(str, outcome.scores))))
        return write([*tags, *self._other_tags], map(str, self.actions))

    def _apply(self, action: Action, cards: list[Card]) -> None:
        match action.verb, self.winner:
            case "duel", _:
                self._duel(action.capacity, cards)
            case "sling", _:
                self._sling(cards)
            case "build", int(builder):
                self._build(builder, cards)
            case "pig", int(builder):
                number = action.number or len(self.seats[builder].structures)
                self._shelter(builder, cards[0], number - 1)
            case "finale", _:
                self.finale = True
            case "resign", _ if action.number:
                self._resign(action.number - 1)
            case "time", _:
                self.end_turn()
                self._end(self.ending or Ending.TIME)

    def _card(self, card_id: str) -> Card:
        card = self.deck.get(card_id)
        if card is None:
            raise RuleError(birds_message("unknown_card", id=quoted(card_id)))
        return card

    def _deal(self, number: int, card_ids: Sequence[str]) -> None:
        if number >= self.players:
            raise RuleError(birds_message("deal_to_nobody", player=number + 1))
        heap = self.seats[number].heap
        if len(card_ids) > len(heap):
            raise RuleError(birds_message("deal_size", share=len(heap), found=len(card_ids)))
        cards = tuple(map(self._card, card_ids))
        for card in cards:
            if cards.count(card) > 1 or any(card in seat.heap for seat in self.seats):
                raise RuleError(birds_message("dealt_twice", card=card))
        self._set_seat(number, Seat(cards + heap[len(cards) :]))
        self._deal_tags += ((DEAL_TAGS[number], " ".join(map(str, cards))),)


def _deck_of(record: Record) -> Deck:
    tag = record.tag("Deck")
    if tag is None:
        raise RecordError(birds_message("no_deck_tag"), 1)
    if tag.value.lower() != PRACTICE:
        raise RecordError(birds_message("unknown_deck", name=quoted(tag.value)), tag.line)
    return Deck.practice()


def _options_of(record: Record) -> Options:
    tag = record.tag("Options")
    if tag is None:
        return Options()
    with blaming(tag):
        return Options.parse(tag.value)
