from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from tests.support.seated_events import Event, by_hand, everyone_in
from tournaments.rules.results import Bye, ByeKind, Format
from tournaments.rules.seating import SeatingError, planned_rounds, seat_round
from tournaments.rules.seating.schedules import full_schedule


def all_play_all(players, **settings):
    return Event(players, Format.ROUND_ROBIN, **settings)


def finish(event):
    """Play to the end, checking that the planned number of rounds never changes."""
    rounds, seatings = planned_rounds(event.stage), []
    while event.stage.rounds_seated < rounds:
        seatings.append(event.play())
        assert everyone_in(seatings[-1]) == list(event.stage.entrants)
        assert planned_rounds(event.stage) == rounds
    with pytest.raises(SeatingError, match="complete"):
        seat_round(event.stage, event.lineup())
    return seatings


def times_seated_together(event):
    met = Counter(frozenset(p) for m in event.stage.matches for p in combinations(m.seats, 2))
    return {met[frozenset(pair)] for pair in combinations(event.stage.entrants, 2)}


def test_six_players_follow_the_berger_table():
    assert [[table.seats for table in seating.tables] for seating in finish(all_play_all(6))] == [
        [(1, 6), (2, 5), (3, 4)],
        [(6, 4), (5, 3), (1, 2)],
        [(2, 6), (3, 1), (4, 5)],
        [(6, 5), (1, 4), (2, 3)],
        [(3, 6), (4, 2), (5, 1)],
    ]


@pytest.mark.parametrize("cycles", [1, 2])
@pytest.mark.parametrize("players", [2, 3, 4, 7, 10, 13])
def test_everyone_meets_once_a_cycle_with_first_moves_shared(players, cycles):
    event = all_play_all(players, cycles=cycles)
    assert not any(seating.warnings for seating in finish(event))
    assert event.stage.rounds_seated == cycles * (players - 1 + players % 2)
    assert times_seated_together(event) == {cycles}
    assert max(map(abs, event.lead.values())) <= cycles % 2
    assert [bye.kind for bye in event.stage.byes] == [ByeKind.REST] * (
        players % 2 * players * cycles
    )


def test_a_withdrawn_player_forfeits_the_remaining_matches():
    event = all_play_all(6)
    event.play()
    event.away = {2, 3, 4, 5, 6}
    for seating in finish(event):
        assert all(table.absent == set(table.seats) - {1} for table in seating.tables)
    assert times_seated_together(event) == {1}


def test_a_late_entrant_takes_the_free_place_and_makes_up_what_was_missed():
    event = all_play_all(5)
    assert event.play().byes == [Bye(1, 1, ByeKind.REST)]
    event.enter_late()
    rounds = [[table.seats for table in seating.tables] for seating in finish(event)]
    assert rounds[0] == [(6, 4), (5, 3), (1, 2)]
    assert [set(seats) for seats in rounds[4]] == [{1, 6}]
    assert len(rounds) == 5


@pytest.mark.parametrize("cycles", [1, 2])
@pytest.mark.parametrize("played", [1, 2, 3])
@pytest.mark.parametrize("players", [4, 5, 8, 11, 14])
def test_a_late_entry_is_fitted_into_the_fewest_rounds(players, played, cycles):
    event = all_play_all(players, cycles=cycles)
    for _ in range(played):
        event.play()
    event.enter_late()
    owed = cycles * players * (players + 1) // 2 - len(event.stage.matches)
    fewest = max(cycles * players, -(-owed // ((players + 1) // 2)))
    assert len(finish(event)) == fewest
    assert times_seated_together(event) == {cycles}
    if cycles == 2 and players % 2 == 0:
        assert not any(event.lead.values())


@pytest.mark.parametrize("players", [8, 42])
def test_the_schedule_adapts_to_a_round_seated_by_hand(players):
    event = all_play_all(players)
    event.play(by_hand(*((player, player + 1) for player in range(1, players, 2))))
    assert len(finish(event)) == (6 if players == 8 else 41)
    assert times_seated_together(event) == {1}


@pytest.mark.parametrize("seed", range(30))
def test_everyone_meets_despite_late_entries_withdrawals_and_manual_seating(seed):
    size, cycles = 2 + seed % 3, 1 + seed % 2
    event = all_play_all(5 + seed % 7, seed=seed, table_size=size, cycles=cycles)
    for _ in range(4):
        if event.stage.rounds_seated < planned_rounds(event.stage):
            event.vary_attendance()
            if size > 2 and event.random.random() < 0.2:
                event.play(by_hand(tuple(event.random.sample(event.stage.entrants, size))))
            else:
                event.play(no_shows=0.05)
    finish(event)
    assert min(times_seated_together(event)) >= cycles
    assert size > 2 or times_seated_together(event) == {cycles}


@pytest.mark.parametrize(
    ("size", "players"),
    [(4, n) for n in (4, 13, 14, 15, 16, 28, 40, 64)]
    + [(3, n) for n in (3, 9, 15, 21, 27, 33, 39, 45)],
)
def test_exact_designs_have_everyone_meet_exactly_once(size, players):
    event = all_play_all(players, table_size=size)
    assert len(finish(event)) == (players + -players % size - 1) // (size - 1)
    assert times_seated_together(event) == {1}


@pytest.mark.parametrize("size", [3, 4])
def test_every_field_has_a_schedule_in_which_all_play_each_round_and_all_meet(size):
    for players in [*range(2, 100), 131, 170]:
        schedule, met = full_schedule(players, size), set()
        for number in range(schedule.rounds):
            tables = list(schedule.tables(number))
            assert sorted(seat for table in tables for seat in table) == list(range(players))
            assert all(2 <= len(table) <= size for table in tables)
            met.update(pair for table in tables for pair in combinations(sorted(table), 2))
        assert len(met) == players * (players - 1) // 2
        assert schedule.rounds <= 1.2 * players / (size - 1) + 2


def test_seats_rotate_at_tables_of_four():
    event = all_play_all(16, table_size=4, cycles=2)
    finish(event)
    starts = Counter(match.seats[0] for match in event.stage.matches)
    assert times_seated_together(event) == {2}
    assert {starts[player] for player in event.stage.entrants} == {2, 3}


def test_planned_rounds_can_cut_the_schedule_short():
    event = all_play_all(8, rounds_planned=1)
    event.play()
    assert planned_rounds(event.stage) == 1
    assert planned_rounds(replace(event.stage, rounds_planned=None)) == 7
