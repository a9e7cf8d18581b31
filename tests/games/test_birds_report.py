import pytest

from games import registry
from games.birds import Table, self_play
from games.birds.report import deck_report
from games.chance import wilson
from tests.games.samples import deck_of

ALL_LEVEL = deck_of(["bw1a", "bw1b", "bw1c", "bw1d"])


def test_self_play_follows_its_seed_and_writes_a_record_that_verifies():
    text = self_play(players=3, seed=5).record()
    assert text == self_play(players=3, seed=5).record() != self_play(players=3, seed=6).record()
    assert registry.verify(text).verdict == "verified"


def test_computer_players_wait_for_half_the_cards_before_a_finale():
    finales = 0
    for seed in range(10):
        game = self_play(seed=seed)
        verbs = [action.verb for action in game.actions]
        if "finale" in verbs:
            finales += 1
            assert len(Table.from_record(game.record(), upto=verbs.index("finale")).seen) >= 18
    assert finales


def test_play_that_cycles_stops_at_the_duel_limit():
    table = self_play(ALL_LEVEL, duel_limit=8)
    assert (table.duels, table.ending) == (8, "time")


def test_a_report_shares_a_drawn_game_between_the_seats():
    told = []
    report = deck_report(ALL_LEVEL, games=2, seconds=600, progress=told.append)
    assert (report.games, report.median, report.endings) == (2, 500, {"time": 2})
    assert [seat.rate for seat in report.seats] == [0.5, 0.5]
    assert told == [0.5, 1]


def test_a_report_stops_when_its_time_is_up():
    report = deck_report(players=4, games=10**9, seconds=0)
    assert (report.games, sum(seat.rate for seat in report.seats)) == (1, pytest.approx(1))


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1)), (0, 0, (0, 1))],
)
def test_wilson_intervals(wins, games, interval):
    assert wilson(wins, games) == pytest.approx(interval, abs=1e-4)
