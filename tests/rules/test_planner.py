import pytest

from tournaments.rules.planner import most_rounds, suggest
from tournaments.rules.results import Format


def plain(*args):
    """The suggestions of an all-play-all, a Swiss or a knockout alone."""
    formats = Format.ROUND_ROBIN, Format.SWISS, Format.KNOCKOUT
    return [o for o in suggest(*args) if o.format in formats and o.pools == 1 and not o.plate]


def summary(*args):
    return [option[:-1] for option in plain(*args)]


def test_the_further_formats_follow_the_plain_ones():
    # Two pools of three take three rounds, and their knockout two. A double elimination of six
    # has two rounds among the winners, three among the losers, and the final.
    options = suggest(6, 2, 1, 20, 3, 120)[3:]
    assert [(o.format, o.pools, o.qualifiers, o.plate, o.rounds, o.fits) for o in options] == [
        (Format.ROUND_ROBIN, 2, 4, False, 5, True),
        (Format.KNOCKOUT, 1, 0, True, 3, True),
        (Format.DROP_IN, 1, 0, False, 5, True),
        (Format.DOUBLE_ELIMINATION, 1, 0, False, 6, False),
    ]


def test_a_club_night_with_time_for_everyone_to_meet():
    assert summary(6, 2, 1, 20, 3, 120) == [
        (Format.ROUND_ROBIN, 1, 5, 1, 120, True),
        (Format.SWISS, 1, 5, 1, 120, True),
        (Format.KNOCKOUT, 1, 3, 1, 70, True),
    ]


def test_a_double_comes_first_when_there_is_time():
    assert summary(4, 2, 2, 10, 2, 145)[0] == (Format.ROUND_ROBIN, 2, 6, 1, 145, True)


def test_too_few_sets_make_waves():
    # Eight matches on three sets take three waves; a knockout takes 3 + 2 + 1 + 1.
    assert summary(16, 2, 1, 10, 3, 140) == [
        (Format.SWISS, 1, 4, 3, 135, True),
        (Format.KNOCKOUT, 1, 4, 3, 85, True),
        (Format.ROUND_ROBIN, 1, 15, 3, 520, False),
    ]


def test_a_swiss_too_short_for_a_winner_comes_after_the_knockout():
    knockout, swiss, _ = plain(16, 2, 1, 10, 3, 100)
    assert (knockout.format, swiss.format, swiss.rounds) == (Format.KNOCKOUT, Format.SWISS, 3)
    assert "expect a tie" in swiss.why


def test_when_nothing_fits_the_shortest_comes_first():
    options = plain(16, 2, 1, 30, 2, 20)
    assert [(option.minutes, option.fits) for option in options] == [
        (255, False),
        (495, False),
        (1870, False),
    ]


def test_with_no_limits_the_size_of_the_field_decides():
    assert summary(16, 4, 1, 30, None, None)[0] == (Format.ROUND_ROBIN, 1, 5, 1, 170, True)
    assert summary(100, 2, 1, 30, None, None)[0] == (Format.SWISS, 1, 7, 1, 240, True)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ((1, 2, 1, 10, 1, 60), "from 2 to 20,000"),
        ((20_001, 2, 1, 10, 1, 60), "from 2 to 20,000"),
        ((8, 11, 1, 10, 1, 60), "from two to ten"),
        ((8, 2, 0, 10, 1, 60), "at least one game"),
        ((8, 2, 1, 0, 1, 60), "at least one minute"),
        ((8, 2, 1, 10, 0, 60), "one game set"),
        ((8, 2, 1, 10, 1, -1), "zero minutes or more"),
    ],
)
def test_bad_input_says_what_to_change(args, message):
    with pytest.raises(ValueError, match=message):
        suggest(*args)


@pytest.mark.parametrize(
    ("players", "size", "rounds"),
    [(0, 2, 0), (1, 2, 0), (2, 2, 1), (7, 2, 7), (8, 2, 7), (9, 3, 4), (16, 4, 5), (4, 4, 1)],
)
def test_most_rounds(players, size, rounds):
    assert most_rounds(players, size) == rounds
