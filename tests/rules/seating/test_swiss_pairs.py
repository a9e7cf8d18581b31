from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import inf

import pytest

from tests.support.seated_events import Event, by_hand, everyone_in, text_of
from tournaments.rules.results import Bye, ByeKind
from tournaments.rules.seating import Seating, Table, seat_round, swiss_pairs

BYE = 0


def pairings(players):
    if not players:
        yield ()
        return
    first, *rest = players
    for other in rest:
        for pairs in pairings([player for player in rest if player != other]):
            yield ((first, other), *pairs)


def pairs_of(seating):
    return [table.seats for table in seating.tables] + [(bye.entry, BYE) for bye in seating.byes]


def sets_of(seating):
    return [set(table.seats) for table in seating.tables]


def fault_counter(event):
    """Return a function that counts a pairing's faults, most important first."""
    lineup = event.lineup()
    lowest = min(event.points[player] for player in lineup.players)
    apart = {frozenset(pair) for pair in lineup.apart}
    odd = event.stage.scoring.games_per_match % 2

    @cache
    def faults(one, other):
        if other == BYE:
            gap = float(event.points[one] - lowest)
            below = len(lineup.players) - lineup.players.index(one)
            late = one in event.late
            return event.byes[one] > 0, 0, late, gap, gap**2, below, event.lead[one] ** 2
        pair, gap = frozenset((one, other)), float(abs(event.points[one] - event.points[other]))
        less, more = sorted((event.lead[one], event.lead[other]))
        return (
            pair in event.met,
            pair in apart,
            0,
            gap,
            gap**2,
            0,
            (less + odd) ** 2 + (more - odd) ** 2,
        )

    return lambda pairs: tuple(map(sum, zip(*(faults(*pair) for pair in pairs), strict=True)))


@pytest.mark.parametrize("seed", range(60))
def test_every_round_is_as_good_as_brute_force_finds(seed):
    event = Event(3 + seed % 6, seed=seed, games=1 + seed % 4 % 3)
    event.lineup_options = {"apart": [(1, 2)] if seed % 5 == 0 else []}
    for number in range(1, 8):
        if len(event.stage.entrants) < 10:
            event.vary_attendance()
        # With no round after this one, looking ahead changes nothing.
        event.stage = replace(event.stage, rounds_planned=number)
        lineup, faults = event.lineup(), fault_counter(event)
        seating = seat_round(event.stage, lineup)
        assert everyone_in(seating) == sorted(lineup.players)
        best = min(map(faults, pairings([*lineup.players, *[BYE] * (len(lineup.players) % 2)])))
        if best[0]:
            assert seating.warnings
        else:
            assert faults(pairs_of(seating)) == best
        for bye in seating.byes:
            assert event.byes[bye.entry] == min(event.byes[player] for player in lineup.players)
        for table in seating.tables:
            assert event.lead[table.seats[0]] <= event.lead[table.seats[1]]
        event.play(seating, no_shows=0.04)


@pytest.mark.parametrize("seed", range(25))
def test_looking_ahead_never_costs_a_rematch_or_second_bye_now(seed):
    event = Event(4 + seed % 4, seed=seed, rounds_planned=7)
    for _ in range(7):
        if len(event.stage.entrants) < 8:
            event.vary_attendance()
        players, faults = event.lineup().players, fault_counter(event)
        possible = any(not faults(p)[0] for p in pairings([*players, *[BYE] * (len(players) % 2)]))
        seating = seat_round(event.stage, event.lineup())
        assert (faults(pairs_of(seating))[0] == 0) == possible
        event.play(seating, no_shows=0.04)


@pytest.mark.parametrize("players", range(2, 13))
def test_a_small_swiss_never_runs_out_of_pairings(players):
    rounds = players - 1 + players % 2
    for seed in range(20):
        event = Event(players, seed=seed, rounds_planned=rounds if seed % 2 else None)
        for _ in range(rounds):
            assert not event.play().warnings
        assert list(event.met.values()) == [1] * (players * (players - 1) // 2)
        assert list(event.byes.values()) == [1] * players * (players % 2)


def test_avoiding_later_rematches_comes_before_closer_scores():
    # After these rounds, 1-4 2-5 3-6 would leave two triangles, which cannot be paired.
    event = Event(6, rounds_planned=5)
    event.play(by_hand((1, 2), (3, 4), (5, 6)))
    event.play(by_hand((2, 3), (4, 5), (6, 1)))
    event.points = {player: Fraction(player % 3) for player in range(1, 7)}
    seating = seat_round(event.stage, event.lineup())
    assert sum(abs(one - other) == 3 for one, other in pairs_of(seating)) == 1
    assert "later rounds need no rematch" in text_of(n for t in seating.tables for n in t.reasons)
    last = seat_round(replace(event.stage, rounds_planned=3), event.lineup())
    assert sets_of(last) == [{2, 5}, {1, 4}, {3, 6}]


@pytest.mark.parametrize("players", [8, 9, 300, 301])
def test_the_first_round_is_top_half_against_bottom_half(players):
    seating, half = Event(players).play(), players // 2
    assert all(min(pair) <= half < max(pair) for pair in sets_of(seating))
    assert [bye.entry for bye in seating.byes] == [players] * (players % 2)
    if players < 10:
        assert [table.seats for table in seating.tables] == [(1, 5), (6, 2), (3, 7), (8, 4)]


def test_a_lone_leader_plays_and_the_lowest_placed_has_the_bye():
    event = Event(5, rounds_planned=1)
    event.points.update({1: Fraction(2), 2: Fraction(1), 3: Fraction(1)})
    event.lineup_options = {"bye": ByeKind.HALF}
    assert event.play().byes == [Bye(1, 5, ByeKind.HALF)]


def next_bye(event):
    """Return who gets the next bye, if the last entrant is far behind."""
    event.points = dict.fromkeys(event.points, Fraction(1)) | {event.stage.entrants[-1]: 0}
    return event.play().byes[0].entry


@pytest.mark.parametrize("players", [5, 301])
@pytest.mark.parametrize(
    ("kind", "passed_over"), [(ByeKind.FULL, True), (ByeKind.HALF, True), (ByeKind.ZERO, False)]
)
def test_after_a_requested_bye_with_points_someone_else_gets_the_bye(players, kind, passed_over):
    event = Event(players, rounds_planned=2)
    pairs = [(n, n + 1) for n in range(1, players, 2)]
    event.play(by_hand(*pairs, byes=[Bye(1, players, kind, requested=True)]))
    assert next_bye(event) == players - passed_over


@pytest.mark.parametrize("players", [4, 300])
def test_a_late_entry_does_not_get_the_bye(players):
    event = Event(players, rounds_planned=2)
    event.play()
    event.enter_late()
    assert next_bye(event) == players


def test_a_win_by_forfeit_counts_as_a_bye():
    event = Event(5, rounds_planned=2)
    tables = [Table((1, 2)), Table((3, 5), absent=frozenset({3}))]
    event.play(Seating(tables, [Bye(1, 4, ByeKind.FULL)]))
    assert next_bye(event) == 3


def test_a_half_bye_comes_before_a_second_bye():
    event = Event(3, rounds_planned=4)
    event.play(by_hand((1, 2), byes=[Bye(1, 3, ByeKind.HALF, requested=True)]))
    event.play(by_hand((1, 3), byes=[Bye(2, 2, ByeKind.FULL)]))
    event.play(by_hand((2, 3), byes=[Bye(3, 1, ByeKind.FULL)]))
    assert event.play().byes[0].entry == 3


def test_a_requested_bye_for_no_points_does_not_count_as_a_bye():
    event = Event(3)
    event.play(by_hand((1, 2), byes=[Bye(1, 3, ByeKind.ZERO, requested=True)]))
    lineup = replace(event.lineup(), players=[3], points={})
    event.enter_late()
    event.enter_late()
    assert seat_round(event.stage, replace(lineup, players=[4, 5, 3])).byes[0].entry == 3


def test_a_forfeit_is_not_a_meeting():
    event = Event(2)
    event.play(no_shows=1)
    assert not event.play().warnings
    assert text_of(event.play().warnings) in (
        "1 and 2 have met before.",
        "2 and 1 have met before.",
    )


@pytest.mark.parametrize("players", [8, 400])
def test_club_mates_are_kept_apart_and_top_half_still_meets_bottom_half(players):
    event = Event(players)
    clubs = {player: f"club {player % 4}" for player in event.stage.entrants}
    event.lineup_options = {"clubs": clubs}
    for one, other in map(sorted, sets_of(event.play())):
        assert clubs[one] != clubs[other]
        assert one <= players // 2 < other


def test_reasons_name_the_group_the_float_and_who_was_avoided():
    event = Event(4, rounds_planned=2)
    event.play(by_hand((1, 2), (3, 4)))
    event.points = {1: Fraction(3, 2), 2: Fraction(3, 2), 3: Fraction(0), 4: Fraction(0)}
    top = event.play().tables[0]
    assert text_of(top.reasons) == (
        f"1 (on 1.5) floats down to meet {max(top.seats)} (on 0). "
        "Rematch avoided: 1 has already met 2."
    )
    event = Event(4)
    event.lineup_options = {"apart": [(1, 3)]}
    assert text_of(event.play().tables[0].reasons) == (
        "The same score group: each is on 0. 1 is kept apart from 3."
    )


@pytest.mark.parametrize("seed", range(3))
def test_matching_in_blocks_gives_the_gaps_of_one_whole_matching(seed, monkeypatch):
    event = Event(118 + 2 * seed, seed=seed, games=1 + seed, draws=seed / 8)
    event.lineup_options = {"apart": list(combinations(range(1, 6), 2))}
    for _ in range(9):
        faults = fault_counter(event)
        with monkeypatch.context() as patch:
            patch.setattr(swiss_pairs, "_WHOLE_FIELD", inf)
            whole = seat_round(event.stage, event.lineup())
        seating = seat_round(event.stage, event.lineup())
        assert faults(pairs_of(seating))[:5] == faults(pairs_of(whole))[:5]
        event.play(seating)


def test_a_large_event_keeps_the_rules_as_players_come_and_go():
    event = Event(601, seed=5)
    for _ in range(11):
        event.vary_attendance()
        players = event.lineup().players
        had = event.byes.copy()
        seating = event.play(no_shows=0.01)
        assert everyone_in(seating) == sorted(players)
        assert not any(had[bye.entry] or bye.entry in event.late for bye in seating.byes)
    assert set(event.met.values()) == {1}
    assert max(map(abs, event.lead.values())) <= 2


def test_the_search_widens_to_the_far_end_of_a_large_field():
    event = Event(300)
    event.points = {player: Fraction(300 - player) for player in event.stage.entrants}
    event.lineup_options = {"apart": [(1, other) for other in range(2, 300)]}
    assert {1, 300} in sets_of(event.play())


def test_awkward_points_and_long_histories_fit_the_matching():
    event = Event(99, games=3)
    clubs = {player: str(player % 7) for player in event.stage.entrants}
    event.lineup_options = {"apart": [(1, 2)], "clubs": clubs}
    event.points = {player: Fraction(player**3 - 500, player) for player in event.stage.entrants}
    for _ in range(8):
        event.play()
    assert Counter(event.met.values()) == {1: 8 * 49}
