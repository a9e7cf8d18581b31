"""Computer players, who know only their own top card."""

from functools import lru_cache
from random import Random

from games.birds.actions import Action
from games.birds.cards import CAPACITIES, Card
from games.birds.deck import Deck
from games.birds.options import Options
from games.birds.play import STRUCTURE_CARDS, Phase
from games.birds.table import Table

DUEL_LIMIT = 500


def self_play(
    deck: Deck | None = None,
    players: int = 2,
    options: Options | None = None,
    *,
    seed: int | str = 0,
    duel_limit: int = DUEL_LIMIT,
) -> Table:
    """Play a whole game from a shuffled deal. Games can loop, so time is called at `duel_limit`."""
    deck = deck or Deck.practice()
    rng = Random(seed)
    shuffled = rng.sample([card.id for card in deck], len(deck))
    heap_size = len(deck) // players
    deal = [shuffled[seat * heap_size : (seat + 1) * heap_size] for seat in range(players)]
    table = Table(deck, players, options, deal)
    while table.phase is not Phase.OVER:
        if table.phase is Phase.DUEL and table.duels >= duel_limit:
            table.push("time")
        # Wait until half the cards are seen, or a two-player game would never place a pig.
        elif (
            table.phase is Phase.DUEL
            and 2 * len(table.seen) >= heap_size * players
            and table.finale_allowed
        ):
            table.push("finale")
        else:
            table.push(_choose_action(table, rng))
    return table


def _choose_action(table: Table, rng: Random) -> Action:
    if table.phase is Phase.BUILD:
        pile = rng.choice(list(table.buildable.values()))
        return Action("build", tuple(card.id for card in rng.sample(pile, STRUCTURE_CARDS)))
    if table.phase is Phase.PIG:
        return rng.choice(table.legal_pigs)
    tops = {seat: card for seat, card in table.to_show.items() if card}
    shown = tuple(card.id for card in tops.values())
    leader = table.turn
    if leader is None:
        return Action("sling", shown)
    beaten = _cards_beaten(table.deck.cards)[tops[leader]]
    return Action("duel", shown, max(table.capacities, key=beaten.__getitem__))


@lru_cache(maxsize=4)
def _cards_beaten(cards: tuple[Card, ...]) -> dict[Card, dict[str, int]]:
    """Count the cards that each card beats in each capacity. The leader names their best."""
    return {
        card: {
            capacity: sum(card.value(capacity) > other.value(capacity) for other in cards)
            for capacity in CAPACITIES
        }
        for card in cards
    }
