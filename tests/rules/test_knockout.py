import random
from dataclasses import replace
from fractions import Fraction as F

import pytest

from tests.rules.stages import DRAW, LOSS, WIN, column, match, ranks, scored, stage
from tournaments.rules.knockout import affected_matches, bracket, seat
from tournaments.rules.results import Bye, ByeKind, Format
from tournaments.rules.seating import Lineup, SeatingError, planned_rounds


def knockout(players, *matches, **options):
    return stage(players, *matches, format=Format.KNOCKOUT, **options)


def next_round(results):
    return seat(results, Lineup([e for e in results.entrants if e not in results.withdrawn]))


def tables(results):
    return [table.seats for table in next_round(results).tables]


def played(results, absent=(), strength=lambda entry: -entry):
    """Seat and play one more round, which the better seed wins unless told otherwise."""
    seating, number = next_round(results), results.rounds_seated + 1
    matches = []
    for table in seating.tables:
        away = table.absent | (set(absent) & set(table.seats))
        game = scored(*(None if entry in away else strength(entry) for entry in table.seats))
        game = game if len(table.seats) - len(away) > 1 else None
        matches.append(
            match(number, table.seats, game, absent=away, slot=table.slot, bronze=table.bronze)
        )
    return replace(
        results,
        rounds_seated=number,
        matches=[*results.matches, *matches],
        byes=[*results.byes, *seating.byes],
    )


def corrected(results, index, *games):
    old = results.matches[index]
    matches = list(results.matches)
    matches[index] = match(old.round, old.seats, *games, slot=old.slot)._replace(id=old.id)
    return replace(results, matches=matches)


def test_standard_seeding():
    assert tables(knockout(8)) == [(1, 8), (4, 5), (2, 7), (3, 6)]


def test_byes_go_to_the_top_seeds_and_feeders_say_where_each_seat_came_from():
    assert next_round(knockout(6)).byes == [
        Bye(1, 1, ByeKind.FULL, slot=0),
        Bye(1, 2, ByeKind.FULL, slot=2),
    ]
    results = played(knockout(6))
    assert tables(results) == [(1, 4), (2, 3)]
    assert next_round(results).tables[0].feeders == (None, (results.matches[0].id, 1))


def test_losers_of_a_round_share_a_place_whatever_the_tiebreaks():
    results = played(played(played(knockout(7, tiebreaks=["wins", "buchholz"]))))
    assert column(results, "rank") == [1, 2, 3, 3, 5, 5, 5]
    assert column(results, "position") == [1, 2, F(7, 2), F(7, 2), 6, 6, 6]
    with pytest.raises(SeatingError, match="is over"):
        next_round(results)


def test_the_bronze_match_is_played_alongside_the_final():
    semis = played(knockout(4, bronze_match=True))
    assert [(t.seats, t.bronze) for t in next_round(semis).tables] == [
        ((1, 2), False),
        ((4, 3), True),
    ]
    results = played(semis, strength=lambda entry: entry)
    assert ranks(results) == [(2, 1), (1, 2), (4, 3), (3, 4)]
    assert planned_rounds(results) == 2


def test_a_bronze_match_seated_by_hand_is_recognised():
    semis = played(knockout(4))
    by_hand = [match(2, (3, 4), LOSS, slot=0), match(2, (1, 2), LOSS, slot=1)]
    results = replace(semis, rounds_seated=2, matches=[*semis.matches, *by_hand])
    assert (ranks(results), planned_rounds(results)) == ([(2, 1), (1, 2), (4, 3), (3, 4)], 2)


def test_asking_for_a_bye_brings_nobody_back():
    results = replace(played(played(knockout(4))), byes=[Bye(2, 4, ByeKind.HALF, requested=True)])
    assert (column(results, "rank"), planned_rounds(results)) == ([1, 2, 3, 3], 2)


def test_three_players_need_no_bronze_match():
    results = played(knockout(3, bronze_match=True))
    assert tables(results) == [(1, 2)]
    assert ranks(played(results)) == [(1, 1), (2, 2), (3, 3)]


def test_a_double_forfeit_gives_the_next_opponent_a_bye():
    results = played(knockout(8), absent=[4, 5])
    assert tables(results) == [(2, 3)]
    assert next_round(results).byes == [Bye(2, 1, ByeKind.FULL, slot=0)]
    assert column(played(played(results)), "rank") == [1, 2, 3, 4, 4, 4, 4, 4]


def test_an_empty_part_of_the_bracket_keeps_its_place():
    results = played(played(knockout(16), absent=[4, 13, 5, 12]))
    assert tables(results) == [(2, 3)]
    assert [bye.entry for bye in next_round(results).byes] == [1]


def test_a_withdrawn_player_forfeits():
    results = replace(played(knockout(4)), withdrawn=frozenset({1}))
    seating = next_round(results)
    assert (seating.tables[0].absent, seating.warnings[0].about) == ({1}, (1,))
    assert ranks(played(results))[:2] == [(2, 1), (1, 2)]


def test_withdrawing_from_a_tied_match_loses_it():
    results = knockout(2, match(1, (1, 2), WIN, absent=[1]), games=2)
    assert ranks(results) == [(2, 1), (1, 2)]


def test_a_late_entrant_is_warned_about():
    results = replace(played(knockout(4)), entrants=range(1, 6))
    assert [note.about for note in next_round(results).warnings] == [(5,)]


def test_a_round_seated_by_hand_is_followed():
    by_hand = [match(1, (2 * slot + 1, 2 * slot + 2), LOSS, slot=slot) for slot in range(3)]
    assert tables(knockout(7, *by_hand, byes=[Bye(1, 7, ByeKind.FULL, slot=3)])) == [(2, 4), (6, 7)]
    uneven = knockout(6, *by_hand)
    assert (tables(uneven), planned_rounds(uneven)) == ([(4, 6)], 3)
    assert tables(played(uneven)) == [(2, 4)]
    assert affected_matches(played(played(uneven))) == []


def test_refusals_say_what_to_do():
    with pytest.raises(SeatingError, match="at least two"):
        next_round(knockout(1))
    with pytest.raises(SeatingError, match="deciding games"):
        next_round(corrected(played(knockout(4)), 0, DRAW))


def test_larger_tables_are_evenly_seeded_and_separate_those_who_have_just_met():
    results = knockout(16, table_size=4, advance=2)
    assert tables(results) == [(1, 8, 9, 16), (2, 7, 10, 15), (3, 6, 11, 14), (4, 5, 12, 13)]
    assert [sorted(seats) for seats in tables(played(results))] == [[1, 4, 6, 7], [2, 3, 5, 8]]
    assert column(played(played(played(results))), "rank") == [1, 2, 3, 4, *[5] * 4, *[9] * 8]


def test_a_correction_names_the_later_matches_that_no_longer_follow():
    results = played(played(played(knockout(8, bronze_match=True))))
    semi, _other_semi, final, bronze = (each.id for each in results.matches[4:])
    assert affected_matches(results) == []
    assert affected_matches(corrected(results, 1, scored(9, 3))) == []
    assert affected_matches(corrected(results, 1, LOSS)) == [semi, final, bronze]
    assert affected_matches(corrected(results, 4, LOSS)) == [final, bronze]


def test_undoing_a_double_forfeit_affects_what_followed_the_bye():
    results = played(played(played(knockout(8), absent=[4, 5])))
    assert affected_matches(corrected(results, 1, WIN)) == [results.matches[-1].id]


def test_the_bracket_shows_rounds_to_come():
    first, semis, last = bracket(knockout(5, bronze_match=True))
    assert [(slot.entries, slot.bye) for slot in first] == [
        ((1,), True),
        ((4, 5), False),
        ((2,), True),
        ((3,), True),
    ]
    assert [[line.entry for line in slot.lines] for slot in semis] == [[1, None], [2, 3]]
    assert [[(line.slot, line.place) for line in slot.lines] for slot in last] == [
        [(0, 1), (1, 1)],
        [(0, 2), (1, 2)],
    ]


@pytest.mark.parametrize(("size", "advance"), [(2, 1), (2, 2), (3, 1), (3, 2), (4, 1), (4, 2)])
def test_any_field_plays_down_to_one_winner(size, advance):
    rng = random.Random(size * advance)
    for players in range(2, 34):
        results = knockout(players, table_size=size, advance=advance, bronze_match=players % 2)
        alive = list(results.entrants)
        for _ in range(planned_rounds(results)):
            seating = next_round(results)
            seats = [table.seats for table in seating.tables if not table.bronze]
            assert sorted(sum(seats, tuple(bye.entry for bye in seating.byes))) == sorted(alive)
            assert all(2 <= len(each) <= size for each in seats)
            form = {entry: rng.random() for entry in results.entrants}
            results = played(results, strength=form.get)
            through = min(advance, size - 1) if seating.byes or len(seats) > 1 else 1
            out = {e for each in seats for e in sorted(each, key=form.get)[:-through]}
            alive = [entry for entry in alive if entry not in out]
        assert [entry for entry, rank in ranks(results) if rank == 1] == alive[:1] == alive
        assert affected_matches(results) == []


@pytest.mark.parametrize(("size", "advance"), [(2, 1), (3, 1), (3, 2), (4, 2)])
def test_a_knockout_full_of_no_shows_still_ends(size, advance):
    rng = random.Random(size)
    for players in range(2, 30):
        results = knockout(players, table_size=size, advance=advance, bronze_match=True)
        most = planned_rounds(results)
        while results.rounds_seated < planned_rounds(results):
            results = played(results, absent=rng.sample(results.entrants, players // 2))
        assert results.rounds_seated <= most
        assert affected_matches(results) == []
