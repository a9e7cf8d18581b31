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
    """A whole game from a shuffled deal. Play can cycle, so `time` is called at the limit."""
    deck = deck or Deck.practice()
    chance = Random(seed)
    shuffled = chance.sample([card.id for card in deck], len(deck))
    share = len(deck) // players
    deal = [shuffled[seat * share : (seat + 1) * share] for seat in range(players)]
    table = Table(deck, players, options, deal)
    while table.phase is not Phase.OVER:
        if table.phase is Phase.DUEL and table.duels >= duel_limit:
            table.push("time")
        # Agreeing any sooner, two players would never see a pig.
        elif (
            table.phase is Phase.DUEL
            and 2 * len(table.seen) >= share * players
            and table.finale_allowed
        ):
            table.push("finale")
        else:
            table.push(_choice(table, chance))
    return table


def _choice(table: Table, chance: Random) -> Action:
    if table.phase is Phase.BUILD:
        pile = chance.choice(list(table.buildable.values()))
        return Action("build", tuple(card.id for card in chance.sample(pile, STRUCTURE_CARDS)))
    if table.phase is Phase.PIG:
        return chance.choice(table.legal_pigs)
    tops = {seat: card for seat, card in table.to_show.items() if card}
    shown = tuple(card.id for card in tops.values())
    leader = table.turn
    if leader is None:
        return Action("sling", shown)
    beaten = _cards_beaten(table.deck.cards)[tops[leader]]
    return Action("duel", shown, max(table.capacities, key=beaten.__getitem__))


@lru_cache(maxsize=4)
def _cards_beaten(cards: tuple[Card, ...]) -> dict[Card, dict[str, int]]:
    """How many of the deck each card beats in each capacity. A leader names their best."""
    return {
        card: {
            capacity: sum(card.value(capacity) > other.value(capacity) for other in cards)
            for capacity in CAPACITIES
        }
        for card in cards
    }
