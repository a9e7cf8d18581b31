from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from tests.rules.stages import LOSS, WIN, match, stage
from tests.support.played_stages import PlayedStage, finished, pairs_in
from tests.support.seated_events import everyone_in
from tournaments.rules.seating import SeatingError
from tournaments.rules.standings import standings


def drop_in(players, *matches, waits=None, free_tables=None, **options):
    event = PlayedStage(players, "drop-in")
    event.stage = stage(players, *matches, format="drop-in", **options)
    event.lineup_options = {"waiting_since": waits or {}, "free_tables": free_tables}
    return event


def test_only_those_who_are_free_are_seated_and_nobody_gets_a_bye():
    seating = drop_in(5, match(1, (1, 2)), waits={3: 9, 4: 1, 5: 2}).seat()
    assert (pairs_in(seating.tables), list(seating.byes)) == ([(4, 5)], [])


def test_the_wait_decides_who_is_seated_even_if_they_have_met():
    waits = {1: 1, 2: 1, 3: 5, 4: 6}
    event = drop_in(4, match(1, (1, 2), WIN), waits=waits, free_tables=1)
    assert pairs_in(event.seat().tables) == [(1, 2)]


def test_of_two_who_have_waited_equally_it_seats_the_new_opponent():
    played = [match(1, (1, 3), WIN), match(2, (1, 2), WIN)]
    assert pairs_in(drop_in(3, *played, waits={1: 5, 2: 5, 3: 1}).seat().tables) == [(2, 3)]


def test_the_fewest_repeats_come_before_the_closest_scores():
    first = [match(1, (1, 2), WIN), match(1, (3, 4), WIN)]
    assert sorted(pairs_in(drop_in(4, *first).seat().tables)) == [(1, 3), (2, 4)]
    second = [match(2, (1, 3), LOSS), match(2, (2, 4), WIN)]  # 1 and 2 are level, but have met
    assert sorted(pairs_in(drop_in(4, *first, *second).seat().tables)) == [(1, 4), (2, 3)]


@pytest.mark.parametrize(
    ("event", "message"),
    [
        (drop_in(3, match(1, (1, 2))), "Fewer than two players are free"),
        (drop_in(4, match(1, (1, 2)), free_tables=0), "Every game set is in use"),
        (drop_in(4, match(1, (1, 2), WIN), closed=True), "has ended"),
    ],
)
def test_what_cannot_be_seated_says_why(event, message):
    with pytest.raises(SeatingError, match=message):
        event.seat()


def test_points_per_game_need_the_least_number_of_games():
    played = [
        match(1, (1, 2), WIN),
        match(2, (1, 3), WIN),
        match(3, (2, 1), WIN),
        match(4, (4, 3), WIN),
        match(5, (2, 3), absent=[3]),  # no game, so it is left out
    ]
    rows = standings(drop_in(4, *played, per_game=True, min_games=2).stage).rows
    assert [(row.entry, row.per_game, row.too_few_games) for row in rows] == [
        (1, Fraction(2, 3), False),
        (2, Fraction(1, 2), False),
        (3, 0, False),
        (4, 1, True),
    ]


def test_going_home_is_not_withdrawing():
    rows = standings(drop_in(2, match(1, (1, 2), WIN), withdrawn=[1]).stage).rows
    assert [(row.entry, row.withdrawn) for row in rows] == [(1, False), (2, False)]


@pytest.mark.parametrize("players", range(2, 71))
def test_an_evening_of_coming_and_going(players):
    size = (2, 2, 2, 4, 6)[players % 5]
    event = PlayedStage(players, "drop-in", players, table_size=size)
    random, playing, wins = event.random, [], Counter()
    since = {entry: random.random() for entry in event.stage.entrants}
    event.lineup_options = {"waiting_since": since, "free_tables": 3}
    for minute in range(1, 9):
        busy = {entry for one in playing for entry in one.seats}
        free = sorted(set(event.lineup().players) - busy, key=since.get)
        if len(free) > 1:
            seating = event.seat()
            seats = min(len(free) - (size == 2 and len(free) % 2), 3 * size)
            assert everyone_in(seating) == sorted(free[:seats])
            playing += event.publish(seating)
        for one in [one for one in playing if minute == 8 or random.random() < 0.6]:
            event.update(finished(one, order := event.by_lot(one.seats)))
            playing.remove(one)
            wins[order[0]] += 1
            since |= {entry: minute + random.random() for entry in one.seats}
        event.withdraw(random.choice(event.stage.entrants))
        event.enter_late()
        since[event.stage.entrants[-1]] = minute
    assert not event.over
    event.stage = replace(event.stage, closed=True)
    assert event.over
    assert +Counter({row.entry: row.points for row in standings(event.stage).rows}) == wins
