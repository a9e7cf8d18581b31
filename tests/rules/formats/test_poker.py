from collections import Counter
from itertools import count
from math import inf
from random import Random

import pytest

from tests.support.played_stages import PlayedStage
from tournaments.rules.poker import Chair, Move, applied, moves_after, undone


def chairs_for(*sizes):
    entries = count(1)
    return {next(entries): Chair(t, s) for t, size in enumerate(sizes, 1) for s in range(size)}


def after(chairs, size, **change):
    return moves_after(chairs, size, count(1), Random(0), **change)


def sizes_of(chairs):
    return sorted(Counter(chair.table for chair in chairs.values()).values())


def test_the_draw_makes_the_fewest_even_tables_and_follows_the_seed():
    def draw(seed):
        return [table.seats for table in PlayedStage(22, "poker", seed, table_size=9).seat().tables]

    assert [len(seats) for seats in draw(1)] == [8, 7, 7]
    assert draw(1) == draw(1) != draw(2)


def test_nobody_moves_while_the_tables_are_within_one():
    assert after(chairs_for(8, 8), 9, leaving=[1]) == [Move(1, Chair(1, 0), None)]


def test_one_player_moves_from_a_fullest_table_to_the_empty_seat():
    _out, move = after(chairs_for(8, 7), 9, leaving=[10])
    assert (move.old.table, move.new, move.breaks) == (1, Chair(2, 1), False)


def test_a_table_breaks_once_the_others_can_hold_everyone():
    moves = after(chairs_for(7, 6, 6), 9, leaving=[8])
    assert {(move.old.table, move.breaks) for move in moves} == {(2, True)}
    assert Counter(move.new.table for move in moves if move.new) == {1: 2, 3: 3}


def test_someone_with_a_fixed_table_is_not_moved():
    moves = after(chairs_for(5, 5), 9, leaving=[6], moved={10: inf})
    assert {move.entry for move in moves if move.new} == {1, 2, 3, 4, 5}


def test_a_late_entry_to_full_tables_opens_another():
    chairs = chairs_for(6, 6)
    assert sizes_of(applied(chairs, after(chairs, 6, joining=[13]))) == [4, 4, 5]


def test_moves_are_not_undone_once_a_mover_has_moved_again():
    chairs = chairs_for(5, 5)
    moves = after(chairs, 9, leaving=[6])
    now = applied(chairs, moves)
    assert applied(now, undone(now, 9, moves)) == chairs
    assert undone(applied(now, after(now, 9, leaving=[7])), 9, moves) == []


@pytest.mark.parametrize("players", range(2, 71))
def test_tables_stay_within_one_player_to_the_end(players):
    size, random = 2 + players % 9, Random(players)
    tables = PlayedStage(players, "poker", players, table_size=size).seat().tables
    chairs = {
        e: Chair(t, s) for t, table in enumerate(tables, 1) for s, e in enumerate(table.seats)
    }
    late = count(players + 1)
    while len(chairs) > 1:
        sizes, joins = sizes_of(chairs), random.random() < 0.1
        assert len(sizes) == -(-len(chairs) // size) and sizes[-1] - sizes[0] <= 1
        assert len(set(chairs.values())) == len(chairs)
        assert all(chair.seat < size for chair in chairs.values())
        change = {"joining": [next(late)]} if joins else {"leaving": [random.choice(list(chairs))]}
        moves = after(chairs, size, **change)
        now = applied(chairs, moves)
        if not joins:
            assert sum(bool(move.new) and not move.breaks for move in moves) <= 1
            assert applied(now, undone(now, size, moves)) == chairs
        chairs = now
