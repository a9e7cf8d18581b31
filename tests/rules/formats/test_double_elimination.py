from collections import Counter
from dataclasses import replace

import pytest

from tests.support.played_stages import PlayedStage, finished, pairs_in, winner_of
from tests.support.seated_events import by_hand, everyone_in, text_of
from tournaments.rules.formats.registry import get_format
from tournaments.rules.results import Bye, ByeKind
from tournaments.rules.seating import SeatingError, planned_rounds

KEY = "double-elimination"
FORMAT = get_format(KEY)
# The losers of each round of the losers' bracket share a place.
SHARED = [(1, 1), (2, 1), (3, 1), (4, 1), (5, 2), (7, 2), (9, 4), (13, 4), (17, 8), (25, 8)]
PLACES = [place for place, count in [*SHARED, (33, 16), (49, 16), (65, 32)] for _ in range(count)]


def losses_in(stage):
    return Counter(e for match in stage.matches for e in match.seats if e != winner_of(match))


def backwards(players):
    return sorted(players, reverse=True)


def test_eight_players_as_worked_out_by_hand():
    event = PlayedStage(8, KEY)
    assert planned_rounds(event.stage) == 6
    assert [pairs_in(event.play()) for _round in range(6)] == [
        [(1, 8), (4, 5), (2, 7), (3, 6)],
        [(1, 4), (2, 3), (5, 8), (6, 7)],
        [(1, 2), (3, 5), (4, 6)],  # crossed: 4 beat 5, and 3 beat 6
        [(3, 4)],
        [(2, 3)],
        [(1, 2)],
    ]
    assert event.over
    assert event.ranks() == {1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 5, 7: 7, 8: 7}


def test_round_one_gives_the_top_seeds_their_byes():
    seating = PlayedStage(5, KEY).seat()
    assert pairs_in(seating.tables) == [(4, 5)]
    assert [bye.entry for bye in seating.byes] == [1, 2, 3]


@pytest.mark.parametrize(("replay", "matches", "winner"), [(True, 3, 1), (False, 2, 2)])
def test_the_final_is_played_again_if_the_losers_champion_wins_it(replay, matches, winner):
    event = PlayedStage(2, KEY, replay_final=replay)
    event.play()
    event.play(backwards)
    assert event.over != replay
    if replay:
        assert "each has one loss" in text_of(event.seat().tables[0].reasons)
    event.play_out()
    assert len(event.stage.matches) == matches
    assert event.ranks() == {winner: 1, 3 - winner: 2}


@pytest.mark.parametrize("players", range(2, 71))
def test_nobody_is_out_before_their_second_loss(players):
    event = PlayedStage(players, KEY, seed=players)
    planned = planned_rounds(event.stage)
    while not event.over:
        losses, seating = losses_in(event.stage), event.seat()
        assert everyone_in(seating) == [e for e in event.stage.entrants if losses[e] < 2]
        for table in seating.tables:
            assert table.reasons
            assert table.bracket == "final" or losses[table.seats[0]] == losses[table.seats[1]]
        event.play(event.by_lot, seating=seating)
    losses, ranks = losses_in(event.stage), event.ranks()
    (winner,) = [entry for entry in ranks if losses[entry] < 2]
    assert len(event.stage.matches) == 2 * players - 2 + losses[winner]
    assert event.stage.rounds_seated == planned + losses[winner]
    assert [entry for entry in ranks if ranks[entry] == 1] == [winner]
    assert sorted(ranks.values()) == PLACES[:players]
    last_match = {entry: match for match in event.stage.matches for entry in match.seats}
    assert all(ranks[e] > ranks[winner_of(last_match[e])] for e in ranks if e != winner)
    assert not FORMAT.misplaced_entrants(event.stage)


@pytest.mark.parametrize("players", range(2, 71))
def test_it_ends_whoever_forfeits_or_leaves(players):
    event = PlayedStage(players, KEY, seed=players)
    while not event.over:
        losses, seating = losses_in(event.stage), event.seat()
        assert everyone_in(seating) == [e for e in event.stage.entrants if losses[e] < 2]
        event.play(event.by_lot, no_shows=0.3, seating=seating)
        event.withdraw(event.random.choice(event.stage.entrants))
    losses = losses_in(event.stage)
    left = [entry for entry in event.stage.entrants if losses[entry] < 2]
    assert len(left) <= 1 and all(event.ranks()[entry] == 1 for entry in left)
    assert not FORMAT.misplaced_entrants(event.stage)


@pytest.mark.parametrize(("players", "earliest"), [(8, 3), (16, 4), (32, 5), (64, 6)])
def test_rematches_come_late(players, earliest):
    """Without crossing, the losers' second round would have them."""
    first = set()
    for seed in range(40):
        event = PlayedStage(players, KEY, seed=seed)
        event.play_out(event.by_lot)
        met = Counter()
        for match in event.stage.matches:
            met[frozenset(match.seats)] += 1
            if met[frozenset(match.seats)] > 1:
                first.add(match.round - 1)  # the losers' bracket starts in round 2
    assert min(first) >= earliest


def test_after_a_double_forfeit_both_drop_and_their_next_opponent_has_a_bye():
    event = PlayedStage(4, KEY)
    top, bottom = event.publish(event.seat())
    event.update(top._replace(absent=frozenset(top.seats)), finished(bottom, [2, 3]))
    assert [pairs_in(event.play()) for _round in range(3)] == [[(1, 4)], [(1, 3)], [(1, 2)]]


def test_a_correction_names_those_in_the_wrong_bracket():
    event = PlayedStage(8, KEY)
    first = event.play()
    second = event.play()
    event.update(finished(first[0], [8, 1]))
    assert FORMAT.misplaced_entrants(event.stage) == {2: {1, 8}}
    assert FORMAT.affected_matches(event.stage) == [second[0].id, second[2].id]


@pytest.mark.parametrize("players", range(3, 41))
def test_it_ends_after_any_corrections_and_swaps_are_let_stand(players):
    event = PlayedStage(players, KEY, seed=players)
    random = event.random
    while not event.over:
        seating = event.seat()
        assert len(everyone_in(seating)) == len(set(everyone_in(seating)))
        one, other = random.sample(everyone_in(seating), 2)
        swapped = {one: other, other: one}
        tables = [
            t._replace(seats=tuple(swapped.get(e, e) for e in t.seats)) for t in seating.tables
        ]
        byes = [bye._replace(entry=swapped.get(bye.entry, bye.entry)) for bye in seating.byes]
        event.play(event.by_lot, 0.1, replace(seating, tables=tables, byes=byes))
        match = random.choice(event.stage.matches)
        absent = frozenset(match.seats if random.random() < 0.2 else ())
        order = [] if absent else event.by_lot(match.seats)
        event.update(finished(match._replace(absent=absent), order))
        assert event.stage.rounds_seated < 40
    assert event.ranks().keys() == set(event.stage.entrants)


def test_someone_swapped_with_a_waiting_player_takes_their_place():
    event = PlayedStage(4, KEY)
    event.play()
    event.play()  # 1 waits for the final, and 2 is due to meet 3
    swapped = by_hand((1, 3), byes=[Bye(3, 2, ByeKind.REST)])
    seating = FORMAT.after_seating_by_hand(event.stage, event.lineup(), swapped)
    event.play(backwards, seating=seating)
    assert pairs_in(event.play()) == [(2, 3)]
    assert event.ranks() == {2: 1, 3: 2, 1: 3, 4: 4}


def test_what_has_no_place_in_the_brackets_cannot_be_seated_by_hand():
    event = PlayedStage(4, KEY)
    with pytest.raises(SeatingError, match="two players"):
        FORMAT.after_seating_by_hand(event.stage, event.lineup(), by_hand((1, 2, 3)))
    event.play()
    event.play()
    with pytest.raises(SeatingError, match="more tables"):
        FORMAT.after_seating_by_hand(event.stage, event.lineup(), by_hand((1, 2), (3, 4)))


def test_a_first_round_seated_by_hand_need_not_fill_a_bracket():
    event = PlayedStage(6, KEY)
    tables = by_hand((1, 2), (3, 4), (5, 6))
    event.play(
        seating=replace(tables, tables=[t._replace(slot=n) for n, t in enumerate(tables.tables)])
    )
    assert len(event.play_out().stage.matches) == 10
