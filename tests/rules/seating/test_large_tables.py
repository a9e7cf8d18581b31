"""Seating at tables of five to ten."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations
from random import Random

import pytest

from tests.rules.seating.test_round_robin import all_play_all, finish, times_seated_together
from tests.rules.seating.test_swiss_tables import faults, partitions
from tests.support.seated_events import Event, by_hand, everyone_in
from tournaments.rules import planner
from tournaments.rules.points import outcome
from tournaments.rules.results import Format
from tournaments.rules.seating import SeatingError, large_tables, planned_rounds, seat_round
from tournaments.rules.seating.colouring import parted
from tournaments.rules.seating.history import History
from tournaments.rules.seating.planes import row_on_line
from tournaments.rules.seating.schedules import full_schedule
from tournaments.rules.seating.sizes import table_sizes
from tournaments.rules.standings import standings

SIZES = range(5, 11)
FIELDS = [(players, 5 + players % 6) for players in range(2, 71)]


def repeats(event):
    return sum(times - 1 for times in event.met.values())


@pytest.mark.parametrize(
    ("size", "players", "sizes"),
    [(10, 11, [6, 5]), (10, 21, [7, 7, 7]), (7, 20, [7, 7, 6]), (7, 15, [5, 5, 5]), (9, 2, [2])],
)
def test_tables_are_as_few_and_as_even_as_can_be(size, players, sizes):
    seating = Event(players, table_size=size).play()
    assert sorted((len(table.seats) for table in seating.tables), reverse=True) == sizes
    assert not seating.byes


@pytest.mark.parametrize(
    ("players", "size", "seed"),
    [(49, 7, seed) for seed in range(3)]
    + [(25, 5, 0), (36, 6, 0), (45, 7, 0), (50, 7, 0), (64, 8, 0), (100, 10, 0)],
)
def test_with_as_many_tables_as_seats_three_rounds_have_no_repeat(players, size, seed):
    event = Event(players, table_size=size, seed=seed, games=1 + seed)
    for _ in range(3):
        assert not event.play().warnings
    assert repeats(event) == 0


def test_the_seven_winners_of_49_meet_in_round_two():
    event = Event(49, table_size=7, draws=0)
    event.play()
    winners = {player for player, points in event.points.items() if points}
    assert set(event.play().tables[0].seats) == winners


@pytest.mark.parametrize(
    ("players", "size", "fewest"),
    # Each first table is split as evenly as it can be: five into 3 and 2 leaves 3 + 1 pairs.
    [(10, 5, 2 * (3 + 1)), (14, 7, 2 * (6 + 3)), (20, 10, 2 * (10 + 10)), (70, 10, 7 * 3)],
)
def test_unavoidable_repeats_are_as_few_as_can_be(players, size, fewest):
    event = Event(players, table_size=size)
    event.play()
    event.play()
    assert repeats(event) == fewest


@pytest.mark.parametrize(("players", "size", "seed"), [(10, 5, 0), (14, 7, 1), (14, 8, 2)])
def test_repeats_and_then_gaps_are_as_few_as_brute_force_finds(players, size, seed):
    event = Event(players, table_size=size, seed=seed, games=2, draws=0)
    every = list(partitions(event.stage.entrants, [players // 2] * 2))
    event.play()
    for _ in range(3):
        event.points = {player: int(points) for player, points in event.points.items()}  # for speed
        seating = seat_round(event.stage, event.lineup())
        tables = [table.seats for table in seating.tables]
        assert faults(event, tables) == min(faults(event, each) for each in every)
        event.play(seating)


def test_tables_follow_the_scores_and_the_smaller_go_to_the_lowest_placed():
    event = Event(38, table_size=10)
    event.points = {player: Fraction(40 - player, 7) for player in event.stage.entrants}
    tables = [sorted(table.seats) for table in event.play().tables]
    assert tables == [list(range(*ends)) for ends in ((1, 11), (11, 21), (21, 30), (30, 39))]


def test_nobody_has_a_smaller_table_twice_while_others_can():
    event = Event(119, table_size=5)
    had = [p for _ in range(3) for t in event.play().tables if len(t.seats) < 5 for p in t.seats]
    assert len(had) == len(set(had)) == 12


def test_players_kept_apart_and_club_mates_get_different_tables():
    event = Event(30, table_size=6)
    event.points.update({1: Fraction(5), 2: Fraction(5)})
    clubs = {player: f"Club {player % 4}" for player in range(11, 31)}
    event.lineup_options = {"apart": [(1, 2)], "clubs": clubs}
    for table in event.play().tables:
        assert len({1, 2}.intersection(table.seats)) < 2
        assert set(Counter(clubs[p] for p in table.seats if p in clubs).values()) == {1}


def test_those_still_playing_hold_up_the_fewest_tables():
    event = Event(42, table_size=7)
    slow = frozenset(p for table in event.play().tables[:2] for p in table.seats)
    event.lineup_options = {"busy": slow}
    assert sum(bool(slow.intersection(table.seats)) for table in event.play().tables) == 2


def test_a_seed_gives_one_seating():
    one, same, other = (Event(30, table_size=6, seed=seed) for seed in (1, 1, 2))
    for _ in range(3):
        assert one.play() == same.play() != other.play()


def test_a_large_field_has_no_repeat():
    event = Event(1_000, table_size=10)
    for _ in range(4):
        assert everyone_in(event.play()) == list(event.stage.entrants)
    assert repeats(event) == 0


def test_two_earlier_rounds_are_always_parted():
    random = Random(1)
    for _ in range(200):
        count = random.randint(2, 10)
        players = random.randint(count, count * count)
        rounds = []
        for _round in range(2):
            present = random.sample(range(players), players - random.randint(0, 2))
            rounds.append([present[at::count] for at in range(count)])
        tables = parted(players, count, rounds)
        assert sorted(player for table in tables for player in table) == list(range(players))
        assert max(map(len, tables)) - min(map(len, tables)) < 2
        assert all(len({*new} & {*old}) < 2 for new in tables for old in rounds[0] + rounds[1])


@pytest.mark.parametrize("size", SIZES)
def test_everyone_moves_first_once_at_a_single_table(size):
    event = Event(size, Format.FINAL, table_size=size, rounds_planned=size)
    orders = [event.play().tables[0].seats for _ in range(size)]
    assert orders[0] == event.stage.entrants
    assert len({order[0] for order in orders}) == size


def test_seats_are_repeated_as_little_as_any_order_allows():
    event, random = Event(6, table_size=6, games=6), Random(1)
    for _ in range(8):
        event.play(by_hand(tuple(random.sample(event.stage.entrants, 6))))
    had = Counter(pair for match in event.stage.matches for pair in enumerate(match.seats))
    least = min(sum(had[p] for p in enumerate(order)) for order in permutations(range(1, 7)))
    order = History(event.stage).in_seat_order(range(1, 7))
    assert sum(had[pair] for pair in enumerate(order)) == least


@pytest.mark.parametrize("order", [4, 7, 8, 9, 16, 25, 27, 32])
def test_two_lines_of_a_plane_cross_once(order):
    for one, other in combinations(range(10 if order > 9 else order), 2):
        crossings = {
            (row_on_line(start, slope, one, order), row_on_line(start, slope, other, order))
            for start in range(order)
            for slope in range(order)
        }
        assert len(crossings) == order * order


@pytest.mark.parametrize("size", SIZES)
def test_every_field_has_a_schedule_in_which_all_play_each_round_and_all_meet(size):
    for players in [*range(2, 41, 3), *range(41, 112), 170]:
        schedule, met = full_schedule(players, size), set()
        for number in range(schedule.rounds):
            tables = list(schedule.tables(number))
            assert sorted(seat for table in tables for seat in table) == list(range(players))
            assert all(2 <= len(table) <= size for table in tables)
            met.update(pair for table in tables for pair in combinations(sorted(table), 2))
        assert len(met) == players * (players - 1) // 2
        assert schedule.rounds <= 1.2 * players / (size - 1) + 4


@pytest.mark.parametrize("size", [5, 7, 8, 9])
def test_a_square_field_meets_exactly_once(size):
    event = all_play_all(size * size, table_size=size)
    assert len(finish(event)) == size + 1
    assert times_seated_together(event) == {1}


@pytest.mark.parametrize("size", SIZES)
def test_the_planner_takes_the_largest_field(size):
    options = planner.suggest(20_000, size, 1, 30, None, None)
    rounds = {each.format: each.rounds for each in options if not each.plate}
    assert 19_999 / (size - 1) <= rounds[Format.ROUND_ROBIN] <= 1.05 * 19_999 / (size - 1)
    assert size ** (rounds[Format.KNOCKOUT] - 1) < 20_000 <= size ** rounds[Format.KNOCKOUT]


@pytest.mark.parametrize(("players", "size"), FIELDS)
def test_a_swiss_is_played_to_its_end(players, size, monkeypatch):
    # What is checked here does not depend on how long the search goes on.
    monkeypatch.setattr(large_tables, "_CLASH_WORK", 20_000)
    monkeypatch.setattr(large_tables, "_SCORE_WORK", 5_000)
    event = Event(players, table_size=size, seed=players, rounds_planned=3)
    for _ in range(3):
        here = sorted(event.lineup().players)
        seating = event.play(no_shows=0.03)
        assert everyone_in(seating) == here and not seating.byes
        sizes = sorted((len(table.seats) for table in seating.tables), reverse=True)
        assert sizes == table_sizes(len(here), size)
        event.vary_attendance()
    with pytest.raises(SeatingError, match="Every planned round"):
        event.play()
    assert all(row.points == event.points[row.entry] for row in standings(event.stage).rows)


@pytest.mark.parametrize(("players", "size"), FIELDS)
def test_an_all_play_all_is_played_to_its_end(players, size):
    event = all_play_all(players, table_size=size, seed=players, cycles=1 + (players % 7 == 0))
    event.play(no_shows=0.03)
    if players % 5 < 2:
        event.enter_late()
    event.away = {2} if players > 2 else set()
    for seating in finish(event):
        assert all(2 <= len(table.seats) <= size for table in seating.tables)
    assert min(times_seated_together(event)) >= event.stage.cycles


@pytest.mark.parametrize("advance", [1, 2])
@pytest.mark.parametrize("size", SIZES)
def test_a_knockout_is_played_to_its_end(size, advance):
    for players in range(2, 71):
        event = Event(players, Format.KNOCKOUT, table_size=size, advance=advance, draws=0)
        left, rounds = list(event.stage.entrants), planned_rounds(event.stage)
        for number in range(1, rounds + 1):
            seating = event.play()
            sizes = [len(table.seats) for table in seating.tables]
            assert everyone_in(seating) == left
            assert max(sizes) <= size and max(sizes) - min(sizes) < 2
            left = [bye.entry for bye in seating.byes]
            for match in event.stage.matches[-len(sizes) :]:
                assert match.round == number and outcome(match, event.stage).over
                places = dict(zip(match.seats, match.games[0].places, strict=True))
                left += [player for player, place in places.items() if place <= advance]
            left.sort()
        assert len(sizes) == 1
        top = [row.entry for row in standings(event.stage).rows[: sizes[0]]]
        assert top == sorted(places, key=places.get)
