import pytest

from tests.support.played_stages import PlayedStage, finished, pairs_in, winner_of
from tests.support.seated_events import everyone_in
from tournaments.rules.formats.registry import format_of
from tournaments.rules.seating import planned_rounds


def in_plate(matches):
    return [match for match in matches if match.bracket == "plate"]


def test_eight_players_as_worked_out_by_hand():
    event = PlayedStage(8, "knockout", plate=True)
    assert planned_rounds(event.stage) == 3
    event.play()
    assert pairs_in(event.play()) == [(1, 4), (2, 3), (5, 8), (6, 7)]
    assert pairs_in(event.play()) == [(1, 2), (5, 6)]
    assert event.over
    assert event.ranks() == {1: 1, 2: 2, 3: 3, 4: 3, 5: 5, 6: 6, 7: 7, 8: 7}


def test_those_who_play_for_bronze_have_no_plate():
    event = PlayedStage(4, "knockout", plate=True, bronze_match=True).play_out()
    assert not in_plate(event.stage.matches)
    assert event.ranks() == {1: 1, 2: 2, 3: 3, 4: 4}


def test_a_loser_who_has_gone_home_is_left_out():
    event = PlayedStage(8, "knockout", plate=True)
    event.play()
    assert not format_of(event.stage).plays_again(event.stage, 8)
    event.withdraw(8)
    assert pairs_in(in_plate(event.play())) == [(6, 7)]


def test_a_plate_at_larger_tables_can_outlast_the_final():
    event = PlayedStage(16, "knockout", plate=True, table_size=4)
    assert planned_rounds(event.stage) == 3  # twelve losers need two rounds
    event.play_out()
    assert [event.ranks()[entry] for entry in range(1, 6)] == [1, 2, 3, 4, 5]


def test_a_corrected_first_round_affects_both_brackets():
    event = PlayedStage(8, "knockout", plate=True)
    first, second = event.play(), event.play()
    event.update(finished(first[0], [8, 1]))
    format_ = format_of(event.stage)
    assert format_.misplaced_entrants(event.stage) == {2: {1, 8}}
    assert format_.affected_matches(event.stage) == [second[0].id, second[2].id]


def test_a_correction_in_the_plate_affects_only_the_plate():
    event = PlayedStage(8, "knockout", plate=True)
    event.play()
    second, third = event.play(), event.play()
    event.update(finished(second[2], [8, 5]))
    assert format_of(event.stage).affected_matches(event.stage) == [third[1].id]


@pytest.mark.parametrize("players", range(2, 71))
def test_first_round_losers_play_on_and_rank_behind_the_others(players):
    size = (2, 2, 4, 7)[players % 4]
    event = PlayedStage(players, "knockout", seed=players, plate=True, table_size=size)
    planned = planned_rounds(event.stage)
    first = event.play(event.by_lot)
    losers = {entry for match in first for entry in match.seats if entry != winner_of(match)}
    while not event.over:
        seating = event.seat()
        assert len(everyone_in(seating)) == len(set(everyone_in(seating)))
        assert all(losers.issuperset(t.seats) == (t.bracket == "plate") for t in seating.tables)
        event.play(event.by_lot, seating=seating)
    assert event.stage.rounds_seated == planned
    ranks, plate = event.ranks(), in_plate(event.stage.matches)
    if players > size and len(losers) > 1:
        assert {entry for match in plate for entry in match.seats} == losers
        assert ranks[winner_of(plate[-1])] == players - len(losers) + 1
    assert all(ranks[entry] > players - len(losers) for entry in losers)


@pytest.mark.parametrize("players", range(2, 71, 3))
def test_it_ends_whoever_forfeits_or_leaves(players):
    event = PlayedStage(players, "knockout", seed=players, plate=True, bronze_match=players % 2)
    while not event.over:
        event.play(event.by_lot, no_shows=0.3)
        event.withdraw(event.random.choice(event.stage.entrants))
        assert event.stage.rounds_seated < 10
    assert len(event.ranks()) == players
