import pytest

from tests.support.events import make_event, play, seat
from tests.support.rounds import entry, first_name_wins
from tournaments.core.errors import Conflict, Refused
from tournaments.entries.services import notes
from tournaments.models import Match
from tournaments.results.services import results, tables

THREE = (["Ada", "Ben"], ["Cy", "Di"], ["Eve", "Flo"])


def numbers(matches):
    return [Match.objects.get(pk=match.pk).table for match in matches]


def fix(owner, event, name, table):
    notes.change_entry(owner, entry(event, name), 1, fixed_table=table)


def test_numbers_start_anywhere_skip_and_give_way_to_a_fixed_table(owner):
    event = make_event(owner, 6, format="swiss", first_table=10, skipped_tables=[11])
    fix(owner, event, "Flo", 10)
    assert numbers(seat(event, *THREE)) == [12, 13, 10]


def test_matches_queue_for_the_sets(owner):
    matches = seat(make_event(owner, 6, format="swiss", sets=2), *THREE)
    assert numbers(matches) == [1, 2, None]
    play(matches[1], 1, 0)
    assert numbers(matches) == [1, 2, 2]


def test_a_match_in_the_queue_waits_for_its_fixed_table(owner):
    event = make_event(owner, 6, format="swiss", sets=2)
    fix(owner, event, "Ada", 1)
    fix(owner, event, "Cy", 1)
    matches = seat(event, *THREE)
    assert numbers(matches) == [1, None, 2]
    play(matches[2], 1, 0)
    assert numbers(matches) == [1, None, 2]
    play(matches[0], 1, 0)
    assert numbers(matches) == [1, 1, 2]


def test_with_several_rounds_open_nobody_is_called_to_two_tables(owner):
    event = make_event(owner, 4, sets=2)
    first, second = seat(event), seat(event)
    assert numbers(first + second) == [1, 2, None, None]
    play(first[0], 1, 0)  # each match of round 2 needs someone from the other table
    assert numbers(second) == [None, None]
    play(first[1], 1, 0)
    assert numbers(second) == [1, 2]


def test_a_slow_table_is_not_given_to_others(owner):
    event = make_event(owner, 6, format="swiss")
    first_name_wins(seat(event, *THREE)[1:])
    later = seat(event, ["Cy", "Eve"], ["Ada", "Di"], ["Ben", "Flo"], without_waiting=True)
    assert numbers(later) == [2, 1, 3]


def test_an_undone_forfeit_gets_a_table(owner):
    event = make_event(owner, 6, format="swiss", sets=2)
    matches = seat(event, *THREE)
    results.set_absent(owner, matches[2], [entry(event, "Eve").pk])
    play(matches[0], 1, 0)
    results.set_absent(owner, matches[2], [])
    assert numbers(matches) == [1, 2, 1]


def test_moving_to_a_table_in_use_swaps_the_two(owner):
    matches = seat(make_event(owner, 6, format="swiss"), *THREE)
    for _click in range(2):
        tables.move_match(owner, matches[0], 3, seen=1)
    assert numbers(matches) == [3, 2, 1]
    with pytest.raises(Conflict):
        tables.move_match(owner, matches[0], 9, seen=1)
    with pytest.raises(Refused, match="from 1"):
        tables.move_match(owner, matches[0], 0)
