"""Checks of a score that has no record."""

from decimal import Decimal

import pytest

from games import registry
from games.base import ScoreError, Setup, Tally
from games.birds import Deck
from tests.games.samples import STRIP

SHEEP, BIRDS, ANY = "battle-sheep", "angry-birds", "generic"
TEN_CARDS = Deck(Deck.practice().cards[:10]).text


def judge(key, scores, herds=None, marks=(), kit="", players=None, **options):
    values = tuple(map(Decimal, scores.split()))
    tally = Tally(values, {"herds": herds} if herds else {}, marks)
    return registry.get(key).judge(tally, Setup(players or len(values), options, kit))


@pytest.mark.parametrize(
    ("key", "scores", "more", "places"),
    [
        (SHEEP, "14 16", {}, (2, 1)),
        (SHEEP, "9 9 12 3", {"herds": (4, 5, None, None)}, (3, 2, 1, 4)),
        (SHEEP, "9 9 12 3", {"herds": (4, 4, None, None)}, (2, 2, 1, 4)),
        (SHEEP, "9 9", {"herd_rule": False, "herds": (1, 9)}, (1, 1)),
        (SHEEP, "9 9", {"marks": ("resigned", "")}, (2, 1)),
        (BIRDS, "18 18", {}, (1, 1)),
        (BIRDS, "20 9 7 0", {"marks": ("resigned", "out", "out", "")}, (4, 2, 3, 1)),
        (BIRDS, "30 20", {"deck_size": 50}, (1, 2)),
        (ANY, "-1.5 -1.25 -1.50", {}, (2, 1, 2)),
        (ANY, "3 2 1", {"lowest_wins": True, "marks": ("", "", "resigned")}, (2, 1, 3)),
        (ANY, "7", {}, (1,)),
        (ANY, "4 5", {"target": 5}, (2, 1)),
        (ANY, "8 0", {"target": 5}, (1, 2)),
        (ANY, "3 2", {"target": 5, "marks": ("resigned", "")}, (2, 1)),
        (ANY, "15 16 9", {"target": 15}, (2, 1, 3)),
        (ANY, "3", {"target": 5}, (1,)),
    ],
)
def test_places_follow_from_the_score(key, scores, more, places):
    assert judge(key, scores, **more) == places


@pytest.mark.parametrize(
    ("key", "scores", "more", "field", "player", "words"),
    [
        (ANY, "4 3", {"target": 5}, "scores", None, "to 5, and nobody"),
        (ANY, "5 6", {"target": 5}, "scores", None, "to 5, so only one"),
        (ANY, "4 3 1", {"target": 5, "marks": ("", "", "resigned")}, "scores", None, "nobody"),
        (SHEEP, "17 3", {}, "scores", 0, "1 to 16"),
        (SHEEP, "3 0", {}, "scores", 1, "1 to 16"),
        (SHEEP, "3 2.5", {}, "scores", 1, "whole number"),
        (SHEEP, "3 1e999999", {}, "scores", 1, "1 to 16"),
        (SHEEP, "9 8", {"tiles": 4}, "scores", None, "only 16"),
        (SHEEP, "5 4", {"kit": STRIP}, "scores", None, "only 8"),
        (SHEEP, "9 9", {"herds": (3, None)}, "herds", 1, "enter the largest herd"),
        (SHEEP, "9 8", {"herds": (3, 9)}, "herds", 1, "between 1 and"),
        (SHEEP, "9 8", {"herds": (3,)}, "herds", None, "each player"),
        (SHEEP, "9 8", {"marks": ("out", "")}, "out", 0, "no such mark"),
        (SHEEP, "9 8", {"marks": ("resigned",) * 2}, "resigned", None, "cannot all"),
        (BIRDS, "-1 3", {}, "scores", 0, "0 to 36"),
        (BIRDS, "19 18", {}, "scores", None, "only 36"),
        (BIRDS, "4 3 3", {"kit": TEN_CARDS}, "scores", None, "only 9"),
        (ANY, "NaN 1", {}, "scores", 0, "a number"),
        (ANY, "1 2", {"players": 3}, "scores", None, "3 players"),
    ],
)
def test_an_impossible_score_names_its_field_and_player(key, scores, more, field, player, words):
    with pytest.raises(ScoreError, match=words) as caught:
        judge(key, scores, **more)
    assert (caught.value.field, caught.value.player) == (field, player)
