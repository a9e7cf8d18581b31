"""Finishing a stopped game, against exhaustive searches on the rules."""

from itertools import count, islice

import pytest

from benchmarks.plain_search import plain_margin
from games.sheep import Board, Pasture
from games.sheep.analysis import adjudicate
from games.sheep.search import adjudication
from tests.games.search.test_analysis import as_json, played
from tests.games.search.test_solver import small_positions
from tests.support.sheep_positions import before_the_end, by_places, minimax, most_hexes

LEVEL = "a1 d2 a1-d1:8 d2-a2:8 d1-b1:4 a2-c2:4 time"


@pytest.mark.parametrize("ending", ["", " time"])
def test_adjudication_plays_a_stopped_game_out(ending):
    for seed in range(8):
        board = before_the_end(seed, 5, tiles=5, most_empty=8)
        ruling, margin = adjudicate(board.record() + ending, 60), plain_margin(board)[0]
        assert ruling.hexes[0] - ruling.hexes[1] == margin
        assert (ruling.count_proven, ruling.proven) == (True, True)
        for move in as_json(ruling)["line"]:
            board.push(move)
        end = board.outcome()
        assert (ruling.hexes, ruling.herds, ruling.places) == (end.scores, end.herds, end.places)


def test_the_herds_of_a_level_game_are_proven():
    boards = (before_the_end(seed, 3 + seed % 2, tiles=3, most_empty=6) for seed in count())
    results = []
    for board in islice((one for one in boards if plain_margin(one)[0] == 0), 60):
        ruling = adjudicate(board.record(), 60)
        results.append(minimax(board, {}, by_places))
        assert (ruling.proven, ruling.hexes[0]) == (True, ruling.hexes[1])
        assert ruling.places[1] - ruling.places[0] == results[-1], board.record()
    assert set(results) == {-1, 0, 1}


def test_a_tie_is_not_called_proven_while_its_herds_are_not(monkeypatch):
    monkeypatch.setattr(adjudication, "herd_line", lambda workspace, board: None)
    ruling = adjudicate(played(LEVEL).record(), 60)
    assert (ruling.hexes, ruling.count_proven, ruling.proven) == ((4, 4), True, False)
    assert "tie-break is not" in ruling.note
    without = adjudicate(played(LEVEL).record(), 60, herd_rule=False)
    assert (without.places, without.proven) == ((1, 1), True)


def test_the_winner_can_be_proven_without_the_margin(monkeypatch):
    monkeypatch.setattr(adjudication, "prove", lambda workspace, board: None)
    monkeypatch.setattr("games.sheep.search.proof.prove", lambda workspace, board: None)
    for seed in range(12):
        board = before_the_end(seed, 5, tiles=5, most_empty=8)
        ruling, margin = adjudicate(board.record(), 60), plain_margin(board)[0]
        assert (ruling.proven, ruling.count_proven) == (margin != 0, False)
        assert not margin or ruling.places == ((1, 2) if margin > 0 else (2, 1))


@pytest.mark.parametrize("players", [3, 4])
def test_the_hexes_that_each_is_sure_of_and_could_get(players):
    exact, notes = 0, set()
    for board in small_positions(60, 300, tiles=5, players=players):
        ruling, seats = adjudicate(board.record(), 60), range(players)
        sure, most = ([most_hexes(board, seat, others) for seat in seats] for others in (min, max))
        for seat in seats:
            assert ruling.sure[seat] <= sure[seat] <= most[seat] <= ruling.most[seat]
            assert ruling.sure[seat] <= ruling.hexes[seat] <= ruling.most[seat]
            behind = [other for other in seats if ruling.places[other] > ruling.places[seat]]
            assert not ruling.proven or all(sure[seat] > most[other] for other in behind)
        exact += (list(ruling.sure), list(ruling.most)) == (sure, most)
        notes.add(ruling.note.key.removeprefix("sheep."))
    assert exact >= 55
    assert {"estimate_many_players", "tie_proven"} <= notes
    assert players == 4 or {"places_settled", "hexes_settled"} <= notes


@pytest.mark.parametrize("players", [2, 3, 4])
def test_an_early_adjudication_is_an_estimate_with_a_whole_line(players):
    board = Board(Pasture.random(3, 4 * players), players)
    ruling = adjudicate(board.record(), 0.1)
    assert not ruling.proven
    assert not ruling.count_proven
    assert "estimate" in ruling.note
    for move in ruling.line:
        board.push(move)
    assert board.outcome().scores == ruling.hexes
