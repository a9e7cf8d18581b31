import json
from dataclasses import asdict
from threading import active_count, get_ident

import pytest

from benchmarks.plain_search import plain_margin
from games.chance import wilson
from games.record import RecordError
from games.sheep import Board, Pasture, studies
from games.sheep.analysis import Ending, Step, adjudicate, analyse, fairness, reply, review
from games.sheep.losing_move import losing_move
from games.sheep.search.estimate import search_to_depth
from games.sheep.search.workspace import Workspace
from tests.support.sheep_positions import before_the_end

STRIP = "a1 b1 c1 d1 a2 b2 c2 d2"


def played(actions, pasture=STRIP, players=2):
    board = Board(pasture, players)
    for action in actions.split():
        board.push(action)
    return board


def as_json(result):
    return json.loads(json.dumps(asdict(result), allow_nan=False))


def test_a_finished_game_has_final_scores_and_no_best_move():
    board = played("a1 d2 a1-d1:8 d2-a2:8 d1-b1:4 a2-c2:4 d1-c1:2 a2-b2:2")
    expected = {"best": None, "exact": True, "margin": 0, "nodes": 0, "hexes": [4, 4]}
    assert as_json(analyse(board, 1)) == expected


def test_a_resignation_ends_a_two_player_game_with_the_current_scores():
    found = analyse(played("a1 d2 a1-d1:8 resign"), 1)
    assert (found.best, found.hexes) == (None, (2, 1))


@pytest.mark.parametrize("seconds", [0, 0.01])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_there_is_a_legal_move_at_every_stage_however_short_the_time(players, seconds):
    board = Board(Pasture.random(players, 4 * players), players)
    assert not analyse(board, seconds).exact
    while board.turn is not None:
        before = board.record()
        found = analyse(board, seconds)
        assert board.record() == before
        assert (as_json(found)["margin"] is None) == (players > 2)
        assert all(1 <= hexes <= 16 for hexes in found.hexes)
        board.push(found.best)


def test_a_player_who_resigned_gains_no_hexes():
    board = played("a1 d2 c1 resign", players=3)
    assert analyse(board, 0.1).hexes[0] == 1
    assert adjudicate(board.record(), 0.1).places[0] == 3


def test_the_estimate_blocks_a_stack_that_has_one_exit():
    board = played("d1 a1 d1-b1:8 a1-a2:15", "a1 b1 c1 d1 e1 f1 a2 b2 c2 d2 e2 f2")
    assert search_to_depth(Workspace(board.pasture), board, 2).line[0].target == (1, 1)


@pytest.mark.parametrize("seconds", [-1, float("nan")])
def test_an_impossible_time_is_refused(seconds):
    with pytest.raises(ValueError, match="zero seconds or more"):
        analyse(Board(STRIP), seconds)


@pytest.mark.parametrize("work", [review, adjudicate])
def test_a_faulty_record_is_refused(work):
    with pytest.raises(RecordError):
        work(played("a1 d2").record() + " a1-c1:3", 1)


def test_progress_rises_to_one_on_the_callers_thread():
    calls = []
    analyse(Board(Pasture.random(0)), 0.8, lambda done: calls.append((done, get_ident())))
    fractions = [done for done, _ in calls]
    assert fractions == sorted(fractions)
    assert len(fractions) > 1
    assert fractions[-1] == 1
    assert {thread for _, thread in calls} == {get_ident()}


def test_an_error_in_progress_stops_the_search():
    def cancel(_done):
        raise InterruptedError

    threads = active_count()
    with pytest.raises(InterruptedError):
        fairness(Pasture.random(0), 2, 10**6, 0, cancel)
    assert active_count() == threads


def test_a_review_matches_plain_search_and_finds_the_move_that_lost():
    found_one = 0
    for seed in range(12):
        board = before_the_end(seed, 0, tiles=2)
        report = review(board.record(), 60)
        assert [step["move"] for step in as_json(report)["steps"]] == list(map(str, board.moves))
        assert report.proven_from == 0
        places, thrown_away = board.outcome().places, []
        for step in report.steps[:2:-1]:
            assert (step.proven, step.margin) == (True, plain_margin(board)[0])
            board.pop()
            sign = -1 if board.turn else 1
            had = sign * plain_margin(board)[0]
            assert (step.seat, step.loss) == (board.turn, had - sign * step.margin)
            stayed_behind = all(sign * one.margin < 0 for one in report.steps[step.action - 1 :])
            if places[step.seat] == 2 and had >= 0 and stayed_behind:
                thrown_away.append((step.action, board.copy(), had))
        if thrown_away:
            found_one += 1
            action, before, had = thrown_away[0]
            mistake = report.losing_move
            assert (mistake.action, mistake.proven) == (action, True)
            before.push(mistake.better)
            assert plain_margin(before)[0] == (-had if mistake.seat else had)
    assert found_one


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_review_short_of_time_proves_the_end_and_estimates_the_start(players):
    board = before_the_end(5, 0, tiles=4 * players, players=players)
    report = review(board.record(), 0.2)
    proven = [step["proven"] for step in as_json(report)["steps"]]
    assert proven == sorted(proven)
    assert proven.index(True) + 1 == report.proven_from > 1
    assert report.steps[-1].hexes == board.outcome().scores
    assert board.outcome().places[report.losing_move.seat] > 1


@pytest.mark.parametrize("actions", ["", "a1", "a1 d2 time", "a1 d2 resign"])
def test_a_very_short_game_can_be_reviewed(actions):
    steps = review(played(actions).record(), 0.2).steps
    assert [step.move for step in steps] == actions.split()
    assert all(step.best is None for step in steps[2:])


def review_of(actions):
    return review(played(actions, "a1 b1 a2 b2 c1 d1 c2 d2 a3 b3 a4 b4").record(), 60)


@pytest.mark.parametrize(("how", "seat"), [("resign", 0), ("time", None)])
def test_a_mistake_that_was_made_good_did_not_lose_a_game_that_was_then_stopped(how, seat):
    report = review_of(f"b4 c1 b4-a4:2 c1-c2:2 {how}")
    assert report.losing_move is None
    assert report.ending == Ending(how, seat, (6, 6), proven=True)


def test_resigning_a_lost_game_does_not_hide_the_move_that_lost_it():
    report = review_of("b4 c1 b4-a4:2 c1-c2:8 resign")
    assert (report.losing_move.action, report.losing_move.proven) == (3, True)
    assert report.ending == Ending("resign", 0, (5, 7), proven=True)


def test_no_move_is_blamed_unless_its_player_stayed_behind_to_the_end():
    endings = set()
    for seed in range(60):
        board = before_the_end(seed, seed % 3, tiles=2)
        margins = [plain_margin(board)[0]]
        if board.turn is not None:
            board.push(["time", "resign"][seed % 2])
        report = review(board.record(), 60)
        endings.add(report.ending and report.ending.how)
        if report.ending:
            assert report.ending.hexes[0] - report.ending.hexes[1] == margins[0]
        if mistake := report.losing_move:
            while len(board.moves) > mistake.action:
                board.pop()
                margins.append(plain_margin(board)[0])
            assert all((margin > 0) == mistake.seat and margin for margin in margins)
    assert endings == {None, "level", "resign", "time"}


@pytest.mark.parametrize(("recovered", "blamed"), [(1, 1), (4, 3)])
def test_a_mistake_is_not_blamed_if_a_later_estimate_has_its_player_clearly_ahead(
    recovered, blamed
):
    leads_and_losses = [(-9, 9), (recovered, 9 + recovered), (-2, recovered + 2), (-2, 0)]
    steps = [
        Step(action, 1 - action % 2, "a1-b1:1", (10 + lead, 10), lead, action == 4, "a1-b1:2", loss)
        for action, (lead, loss) in enumerate(leads_and_losses, 1)
    ]
    assert losing_move(steps, proven_from=4).action == blamed


def test_an_older_stored_review_no_longer_blames_such_a_move():
    found = as_json(review_of("b4 c1 b4-a4:2 c1-c2:2 resign"))
    del found["ending"]
    found["losing_move"] = {"action": 3, "seat": 0, "proven": True}
    picture = studies.Review().picture(found)
    assert (picture["mistake"], picture["ending"]["how"]) == (None, "resign")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_fairness_wins_add_up_to_the_number_of_games(players):
    report = fairness(Pasture.random(0), players, 0.5, 1)
    assert sum(seat["wins"] for seat in as_json(report)["seats"]) == pytest.approx(report.games)
    assert report.different_games > 0.8 * report.games > 0
    for seat in report.seats:
        assert seat.rate == seat.wins / report.games
        assert (seat.low, seat.high) == wilson(seat.wins, report.games)


def test_four_players_on_one_tile_always_tie():
    report = fairness(Pasture.parse("a1 b1 a2 b2"), 4, 0.1)
    assert [(seat.rate, seat.mean_hexes) for seat in report.seats] == [(0.25, 1)] * 4


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_reply_moves_for_the_others_until_the_seat_is_to_move_again(players):
    board = Board(Pasture.random(3, 4 * players), players)
    board.push(board.legal_moves[0])
    found = reply(board, 0, 0.2)
    for move in found.replies:
        board.push(move)
    assert (len(found.replies), board.turn, found.proven) == (players - 1, 0, False)


def test_a_proven_reply_keeps_the_plain_searchs_margin():
    for seed in range(12):
        board = before_the_end(seed, 5, tiles=5, most_empty=8)
        seat = board.turn
        board.push(board.legal_moves[0])
        found, margin = reply(board, seat, 60), plain_margin(board)[0]
        assert (found.proven, found.hexes[0] - found.hexes[1]) == (True, margin)
        for move in found.replies:
            board.push(move)
        assert (board.turn in (None, seat), plain_margin(board)[0]) == (True, margin)


def test_fairness_with_no_time_reports_no_games():
    report = fairness(Pasture.random(0), 2, 0)
    assert (report.games, report.seats[0].low, report.seats[0].high) == (0, 0, 1)


@pytest.mark.parametrize(("percent", "cores"), [(3, 4), (45, 2), (100, 1)])
def test_the_site_searches_on_the_idle_cores(monkeypatch, percent, cores):
    monkeypatch.setattr("psutil.cpu_percent", lambda interval: percent)
    monkeypatch.setattr("psutil.cpu_count", lambda: 4)
    assert studies.cores_to_use() == cores
