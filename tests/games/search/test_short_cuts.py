"""Each way of searching against the plain search, on thousands of small random positions."""

from collections import Counter
from functools import cache, partial
from itertools import count, islice
from random import Random

import numpy as np
import pytest

from benchmarks.plain_search import plain_margin, plain_value
from games.sheep import Pasture
from games.sheep.search import cores, margin
from games.sheep.search.best_first import go_on, start
from games.sheep.search.features import CONSTANT
from games.sheep.search.hex_ranges import gets_hexes
from games.sheep.search.margin import best_lead, played, question
from games.sheep.search.state import TREE_NODES, UNKNOWN
from games.sheep.search.tie_break import herd_line
from games.sheep.search.workspace import Workspace
from tests.support.plain_searches import plain_hexes, plain_places
from tests.support.sheep_positions import before_the_end, by_places, scattered

PASTURES, EACH = 20, 200
# Seeds for the first pasture at which having to move hurts. That is so at one in 1,500 or so.
MOVING_HURTS = (
    *(4407, 7491, 8771, 8823, 8888, 12171, 15225, 17277, 18288, 18646, 19996, 24471, 25525),
    *(26375, 26390, 27702, 28926, 32864, 36257, 36639, 36709, 36760, 37106, 37888, 38036),
    *(39273, 41452, 41540, 44649, 45427, 47847, 48812, 49167, 50176, 51010, 51448, 54899),
)


@cache
def small_positions():
    """By pasture: boards with seat 1 to move, its margin, and its margin if seat 2 had to move."""
    found = {}
    for seed in range(PASTURES):
        workspace, chance = Workspace(Pasture.random(seed)), Random(seed)
        chances = [chance] * EACH + [Random(one) for one in MOVING_HURTS if seed == 0]
        found[workspace.pasture] = [
            (board, *(plain_value(workspace.state, workspace.load(board), s) for s in (0, 1)))
            for board in (scattered(workspace, one) for one in chances)
        ]
    return found


@pytest.fixture(autouse=True)
def through_the_tree(monkeypatch):
    """Positions this small would otherwise never reach the best-first search."""
    monkeypatch.setattr(margin, "_NODES_DEPTH_FIRST", 0)


def as_usual(s):
    pass


def with_every_split(s):
    s.every_split = 1


def predicting(s, log_nodes):
    s.input_weights[:] = s.output_weights[:] = 0
    s.input_weights[CONSTANT, 0], s.output_weights[1, 0] = 1, log_nodes


def best_first_to_the_end(s):
    predicting(s, 20)


def depth_first_from_the_top(s):
    predicting(s, 0)


def with_a_network_of_noise(s):
    chance = np.random.default_rng(0)
    s.input_weights[:] = chance.normal(size=s.input_weights.shape)
    s.output_weights[:] = chance.normal(size=s.output_weights.shape)


def with_a_tiny_table(s):
    s.slots_open, s.slots_taken = 8, -(10**15)


@pytest.mark.parametrize(
    "set_up",
    [
        *(as_usual, with_every_split, best_first_to_the_end, depth_first_from_the_top),
        *(with_a_network_of_noise, with_a_tiny_table),
    ],
)
def test_the_margin_is_the_plain_searchs(set_up):
    for pasture, positions in small_positions().items():
        workspace = Workspace(pasture)
        set_up(workspace.state)
        every_split = workspace.state.every_split
        for board, expected, _if_passing in positions:
            workspace.state.every_split = every_split
            assert best_lead(workspace, board) == expected, board


def test_some_positions_are_ones_where_having_to_move_hurts():
    positions = [one for positions in small_positions().values() for one in positions]
    assert sum(if_passing > value for _board, value, if_passing in positions) >= len(MOVING_HURTS)


@pytest.mark.parametrize("number", [2, 3])
def test_several_cores_agree_with_the_plain_search(monkeypatch, number):
    monkeypatch.setattr(cores, "SLICE", 5)
    monkeypatch.setattr(margin, "_NODES_ALONE", 1)
    helped = 0
    for pasture, positions in list(small_positions().items())[:5]:
        workspace = Workspace(pasture, number)
        for s in workspace.states:
            best_first_to_the_end(s)
        for board, expected, _if_passing in positions:
            assert best_lead(workspace, board) == expected, board
        helped += workspace.nodes - workspace.state.nodes
    assert helped > 1000


def test_a_search_whose_tree_is_full_goes_on_depth_first():
    for seed in range(20):
        board = before_the_end(seed, 7, most_empty=12)
        lead = plain_margin(board)[0] * (-1 if board.turn else 1)
        for goal in (lead, lead + 1):
            workspace = Workspace(board.pasture)
            best_first_to_the_end(s := workspace.state)
            position = question(workspace, board, board.turn, goal)
            if (surplus := start(s, position)) == UNKNOWN:
                surplus = go_on(s, position, 1)
            if surplus == UNKNOWN:
                s.tree_size = TREE_NODES - 1
                surplus = go_on(s, position, 10**9)
            assert (surplus >= 0) == (goal == lead)


def test_the_herds_of_two_thousand_level_positions_are_the_plain_searchs():
    results = Counter()
    for seed in range(PASTURES):
        workspace, chance = Workspace(Pasture.random(seed, tiles=3)), Random(seed)
        boards = (scattered(workspace, chance, most_empty=6) for _ in count())
        level = (b for b in boards if plain_value(workspace.state, workspace.load(b), 0) == 0)
        for board in islice(level, 100):
            expected = plain_places(workspace, board)
            results[expected] += 1
            assert by_places(played(board, *herd_line(workspace, board)).outcome()) == expected, (
                board
            )
    assert min(results[place] for place in (-1, 0, 1)) > 200


@pytest.mark.parametrize("players", [3, 4])
def test_two_thousand_positions_for_many_are_within_the_proven_ranges(players):
    exact = Counter()
    for seed in range(PASTURES):
        workspace, chance = Workspace(Pasture.random(seed, tiles=4)), Random(seed)
        for _each in range(100):
            board, seat = scattered(workspace, chance, 6, players), chance.randrange(players)
            sure, most = (plain_hexes(workspace, board, seat, helped) for helped in (False, True))
            gets = partial(gets_hexes, workspace, board, seat)
            assert not gets(sure + 1, helped=False), board
            assert gets(most, helped=True), board
            exact[gets(sure, helped=False) and not gets(most + 1, helped=True)] += 1
    assert exact[True] > 1900
