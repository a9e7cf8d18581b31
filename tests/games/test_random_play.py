"""Every registered game with records, played at random, with its invariants checked throughout."""

from collections import Counter
from random import Random

import pytest

from games import registry
from games.base import Setup, Verdict
from games.birds import Action, Deck, Options, Phase, Table
from games.sheep import Board, Pasture


class SheepTable:
    def __init__(self, players, chance):
        pasture = Pasture.random(chance.random(), chance.randint(1, 4 * players))
        self.position = Board(pasture, players)
        self.setup = Setup(players, kit=pasture.text)

    def choose(self, chance):
        if not self.position.starting and chance.random() < 0.02:
            return chance.choice(["resign", "resign", "time"])
        return chance.choice(self.position.legal_moves)

    def check(self):
        flocks = Counter()
        for cell, (seat, sheep) in self.position.stacks.items():
            assert cell in self.position.pasture.hexes and sheep > 0
            flocks[seat] += sheep
        assert set(flocks.values()) == {16}

    def state(self, board):
        return dict(board.stacks), board.turn, board.resigned

    def read(self, text):
        return Board.from_record(text)


class BirdsTable:
    def __init__(self, players, chance):
        # Few different values, so that ties are common.
        cards = chance.sample(Deck.practice().cards, chance.randint(4, 36))
        deck = Deck(c._replace(power=c.power % 2, height=c.height % 2) for c in cards)
        options = Options(*(chance.random() < 0.4 for _ in range(3)))
        self.position = Table(deck, players, options)
        self.setup = Setup(players, options._asdict(), deck.text)
        self.dealt = len(deck) // players * players
        self.abandoned = set()  # shown in a tie before resigning; gone if nobody wins them

    def choose(self, chance):
        table = self.position
        if chance.random() < 0.01 or table.duels > 60:
            return "time"
        if chance.random() < 0.02:
            seat = chance.choice(table.still_in)
            held = table.seats[seat]
            self.dealt -= len(held.heap + held.won + held.built)
            self.abandoned.difference_update(held.heap + held.won + held.built)
            self.abandoned.update(card for owner, card in table.unclaimed if owner == seat)
            return f"resign {seat + 1}"
        if table.finale_allowed and chance.random() < 0.1:
            return "finale"
        if table.phase is Phase.PIG:
            return chance.choice(table.legal_pigs)
        if table.phase is Phase.BUILD:
            table = table.copy()
            table.end_turn()
            if table.phase is Phase.OVER or chance.random() < 0.8:
                return chance.choice(list(self.position.legal_builds))
        unknown = chance.sample(table.unknown_cards, len(table.unknown_cards))
        shown = tuple((top or unknown.pop()).id for top in table.to_show.values())
        if table.phase is Phase.SLING:
            return Action("sling", shown)
        return Action("duel", shown, chance.choice(["power", *table.capacities]))

    def check(self):
        table = self.position
        cards = [card for seat in table.seats for card in seat.heap + seat.won + seat.built]
        cards += [card for _seat, card in table.unclaimed]
        known = [card for card in cards if card]
        assert len(known) == len(set(known))
        assert len(cards) + len(self.abandoned.difference(known)) == self.dealt
        for seat in table.seats:
            assert not (seat.out and (seat.heap or seat.structures))
            for structure in seat.structures:
                assert len({card.material for card in (*structure.base, structure.roof)}) == 1
                assert all(card.is_pig for card in structure.pigs)

    def state(self, table):
        return table.seats, table.unclaimed, table.phase, table.turn, table.finale

    def read(self, text):
        return Table.from_record(text, self.position.deck)


TABLES = {"battle-sheep": SheepTable, "angry-birds": BirdsTable}
SEATINGS = [(g.key, n) for g in registry.all_games() if g.takes_records for n in g.seats]


@pytest.mark.parametrize(("key", "players"), SEATINGS)
def test_random_play_keeps_the_invariants(key, players):
    game = registry.get(key)
    for seed in range(60):
        chance = Random(seed)
        table = TABLES[key](players, chance)
        position, states = table.position, []
        while position.outcome() is None:
            states.append(table.state(position))
            position.push(table.choose(chance))
            table.check()
        text, outcome, end = position.record(), position.outcome(), table.state(position)
        again = table.read(text)
        assert (table.state(again), again.record()) == (end, text)

        replay = game.replay(text, table.setup)
        assert (replay.verdict, replay.departures) == (Verdict.VERIFIED, ())
        assert (replay.tally.scores, replay.places) == (outcome.scores, outcome.places)
        assert game.judge(replay.tally, table.setup) == replay.places

        twin = position.copy()
        while states:
            twin.pop()
            assert table.state(twin) == states.pop()
        assert table.state(position) == end
