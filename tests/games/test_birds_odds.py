"""The chances of each capacity in a duel, worked out by hand and by listing every deal."""

from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

from games import registry
from games.base import Setup
from games.birds import Deck, Table
from games.birds.odds import Duel

DECK = """id,name,kind,material,power,distance,precision,rarity,height
w1,One,bird,wood,1,6,1,1,1
w2,Two,bird,wood,2,5,1,2,2
w3,Three,bird,wood,3,4,1,3,3
w4,Four,bird,wood,4,3,1,4,4
w5,Five,bird,wood,3,2,1,5,5
s1,Six,bird,stone,9,1,1,6,6
"""


def odds(*actions, players=2, tags=""):
    """Of the last action: by capacity, the chances to win, tie and lose."""
    names = "".join(f'[Player{n + 1} "P{n}"]' for n in range(players))
    record = f'[Game "Angry Birds"][Deck "ours"]{names}{tags}\n' + "\n".join(actions)
    frame = registry.get("angry-birds").viewer.frame(record, Setup(players, kit=DECK))
    assert frame.fault is None
    found = frame.position["odds"]
    return found and {c["capacity"]: (c["win"], c["tie"], c["lose"]) for c in found["capacities"]}


@pytest.mark.parametrize("deal", ["", '[Deal1 "w3 w2 s1"][Deal2 "w1 w4 w5"]'])
def test_the_opponent_may_hold_any_unseen_card_with_that_back(deal):
    # w3 against w1, w2, w4 or w5. A written deal tells the player nothing.
    assert odds("duel power w3 w1", tags=deal) == {
        "power": (2 / 4, 1 / 4, 1 / 4),
        "distance": (2 / 4, 0, 2 / 4),
        "precision": (0, 1, 0),
        "rarity": (2 / 4, 0, 2 / 4),
    }


def test_a_back_can_give_the_card_away():
    found = odds("duel power w3 s1")
    assert (found["power"], found["distance"]) == ((0, 0, 1), (1, 0, 0))


def test_the_second_leader_rules_out_the_cards_that_were_shown():
    # Now the second seat's w5 meets w2 or w4.
    found = odds("duel power w3 w1", "duel power w2 w5")
    assert (found["power"], found["rarity"]) == ((1 / 2, 0, 1 / 2), (1, 0, 0))


def test_two_opponents_cannot_hold_the_same_card():
    # Of six pairs from w1, w2, w4 and w5, one is lower, and two more have w5 but not w4.
    assert odds("duel power w3 w1 w2", players=3)["power"] == (1 / 6, 2 / 6, 3 / 6)


def test_height_is_listed_only_if_it_can_be_named_and_other_actions_have_no_odds():
    assert "height" in odds("duel power w3 w1", tags='[Options "height_in_duels"]')
    assert odds("duel power w3 w1", "time") is None


def test_a_card_that_comes_round_again_is_known():
    # Both turn their won cards over, so the second seat knows that its w2 meets w3.
    duels = ["duel power w3 w1", "duel power w2 w4", "duel power s1 w5", "duel power w3 w2"]
    found = odds(*duels, tags='[Options "turnover"]')
    assert (found["power"], found["distance"]) == ((0, 0, 1), (1, 0, 0))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_first_duel_agrees_with_listing_every_deal(players):
    deck = Deck.practice()
    for seed in range(3):
        own, *others = cards = Random(seed).sample(list(deck), players)
        backs = [card.material for card in others]
        deals = [
            deal
            for deal in permutations((card for card in deck if card != own), players - 1)
            if [card.material for card in deal] == backs
        ]
        for row in Duel(Table(deck, players), cards).odds():
            best = [max(card.value(row.capacity) for card in deal) for deal in deals]
            wins, ties = sum(value < row.value for value in best), best.count(row.value)
            assert (row.win, row.tie) == (Fraction(wins, len(deals)), Fraction(ties, len(deals)))
