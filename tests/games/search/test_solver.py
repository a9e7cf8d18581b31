"""The compiled search against the rules engine, and against outside reference cases."""

from itertools import count, islice

import pytest

from benchmarks.plain_search import plain_margin
from games.sheep import Board, Pasture
from games.sheep.analysis import analyse, perft
from games.sheep.search import table
from games.sheep.search.margin import best_lead, question
from games.sheep.search.solver import Zugzwang, conclude, solve
from games.sheep.search.workspace import Workspace
from tests.support.cases import cases
from tests.support.events import TWO_TILES
from tests.support.sheep_positions import before_the_end, minimax, most_hexes, slow_perft

LADDER = " ".join(f"{column}{row}" for column in "ab" for row in range(1, 33))


def small_positions(number, most_games, **kind):
    """Positions small enough for the rules engine to try every way of finishing them."""
    boards = (before_the_end(seed, 3 + seed % 3, most_empty=9, **kind) for seed in count())
    small = (b for b in boards if all(perft(b, depth) < most_games for depth in range(2, 8)))
    return islice(small, number)


def test_perft_gives_every_reference_count():
    for case in cases("sheep/perft.jsonl"):
        board = Board.from_record(case["record"])
        assert [perft(board, depth) for depth in (1, 2, 3, 4)] == case["perft"]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_perft_agrees_with_the_rules_from_the_first_start_to_the_end(players):
    board = before_the_end(players, 0, tiles=4 * players, players=players)
    assert perft(board, 1) == 0
    while board.moves:
        board.pop()
        assert perft(board, 2) == slow_perft(board, 2), board.record()


def test_perft_on_one_tile_by_hand():
    board = Board("a1 b1 a2 b2")
    assert [perft(board, depth) for depth in (0, 1, 2, 5, 10**30)] == [1, 4, 12, 0, 0]
    # Only a1 and b2 do not touch, so the first stack has two free sides in eight of the twelve
    # starts, and one in the four where it is on a1 or b2 with the other stack beside it.
    assert perft(board, 3) == 15 * (8 * 2 + 4 * 1)
    with pytest.raises(ValueError, match="zero or more"):
        perft(board, -1)


def test_perft_reaches_the_last_hex_of_a_long_pasture():
    board = Board(LADDER)
    for cell in ("a1", "b32"):
        board.push(cell)
    assert perft(board, 3) == slow_perft(board, 3)


def test_perft_skips_a_player_who_resigned():
    board = before_the_end(0, 12, tiles=6, players=3)
    board.push("resign")
    assert perft(board, 3) == slow_perft(board, 3) > 0


def test_every_reference_endgame_is_proven():
    for case in cases("sheep/endgames.jsonl"):
        board = Board.from_record(case["record"])
        found = analyse(board, 60)
        assert (found.exact, found.margin) == (True, case["margin"])
        board.push(found.best)
        assert analyse(board, 60).margin == case["margin"]


@pytest.mark.parametrize("tiles", [3, 4, 5])
def test_the_margin_and_the_best_move_agree_with_minimax_on_the_rules(tiles):
    for board in small_positions(30, 2000, tiles=tiles):
        found, known = analyse(board, 60), {}
        assert (found.exact, found.margin) == (True, minimax(board, known)), board.record()
        board.push(found.best)
        assert minimax(board, known) == found.margin


def margin_of(workspace, board):
    return best_lead(workspace, board) * (-1 if board.turn else 1)


@pytest.mark.parametrize(("tiles", "most_empty"), [(4, 7), (5, 8), (6, 10), (8, 12)])
def test_deeper_margins_agree_with_plain_alpha_beta(tiles, most_empty):
    for seed in range(30):
        board = before_the_end(seed, 6 + seed % 2, tiles=tiles, most_empty=most_empty)
        expected = plain_margin(board)[0]
        for every_split in (0, 1):
            workspace = Workspace(board.pasture)
            workspace.state.every_split = every_split
            assert margin_of(workspace, board) == expected, board.record()


def test_a_failure_that_never_moving_would_avoid_is_a_zugzwang():
    # Each has three hexes. If seat 1 never moves again, seat 2 takes both free ones and leads by 2.
    board = Board.from_record(TWO_TILES.format("A", "B") + "a1-d1:8 d2-a2:15 d1-b1:4 a2-c2:2")
    workspace = Workspace(board.pasture)

    def failed_to_reach(lead):
        position = question(workspace, board, 0, lead)
        return conclude(workspace.state, 0, position, (0, 0, 0, 0), -1, 0)

    assert failed_to_reach(-1) == -1
    with pytest.raises(Zugzwang):
        failed_to_reach(-2)


def test_every_split_is_tried_after_a_zugzwang(monkeypatch):
    def zugzwang(state, *position):
        if not state.every_split:
            raise Zugzwang
        return solve(state, *position)

    monkeypatch.setattr("games.sheep.search.margin.solve", zugzwang)
    board = before_the_end(1, 6, most_empty=10)
    found = analyse(board, 60)
    assert (found.exact, found.margin) == (True, plain_margin(board)[0])


def test_a_full_transposition_table_gives_the_same_margins():
    for case in cases("sheep/endgames.jsonl")[:8]:
        board = Board.from_record(case["record"])
        workspace = Workspace(board.pasture)
        workspace.state.slots_open, workspace.state.slots_taken = 16 * table.BUCKET, -(10**15)
        assert margin_of(workspace, board) == case["margin"]


def test_starting_hexes_are_proven_on_a_small_pasture():
    board = Board("a1 b1 a2 b2")
    found = analyse(board, 60)
    assert (found.exact, found.margin) == (True, minimax(board, {}))
    board = Board(Pasture.random(1, 2))
    assert analyse(board, 60).margin == plain_margin(board)[0]


@pytest.mark.parametrize("players", [3, 4])
def test_proven_hexes_for_three_or_four_players_do_not_depend_on_the_opponents(players):
    proofs = 0
    for board in small_positions(30, 150, tiles=5, players=players):
        found = analyse(board, 0.5)
        if found.exact:
            proofs += 1
            for seat, hexes in enumerate(found.hexes):
                assert most_hexes(board, seat, min) == hexes == most_hexes(board, seat, max)
    assert 0 < proofs < 30
