from decimal import Decimal
from fractions import Fraction as F

from hypothesis import given
from hypothesis import strategies as st

from tests.rules.stages import DRAW, LOSS, WIN, column, match, ranks, scored, stage
from tournaments.rules.formats.registry import FORMATS
from tournaments.rules.results import Bye, ByeKind, Format, GameResult, Penalty
from tournaments.rules.tiebreaks import TIEBREAKS


def defaults(size, key):
    return FORMATS[key].default_tiebreaks(size)


H2H = {"tiebreaks": ["head-to-head"]}


def test_head_to_head_takes_all_the_games_together():
    results = stage(
        3,
        match(1, (1, 2), WIN, DRAW),
        match(2, (2, 1), WIN, WIN),
        match(3, (1, 3), WIN, LOSS),
        games=2,
        **H2H,
    )
    assert column(results, "points") == [F(5, 2), F(5, 2), 1]
    assert column(results, "head-to-head") == [-1, 1, 0]
    assert ranks(results) == [(2, 1), (1, 2), (3, 3)]


def tied_on_zero(players, *pairs):
    """The first of each pair wins, and penalties take the points away again."""
    matches = [match(number, pair, WIN) for number, pair in enumerate(pairs, 1)]
    return stage(players, *matches, penalties=[Penalty(1, pair[0], F(1)) for pair in pairs], **H2H)


def test_head_to_head_is_not_applied_again_to_a_smaller_group():
    results = tied_on_zero(4, (4, 1), (4, 2), (4, 3), (2, 3), (2, 1), (3, 1))
    assert ranks(results) == [(4, 1), (2, 2), (3, 2), (1, 4)]


def test_head_to_head_needs_a_result_against_each_of_the_others():
    assert column(tied_on_zero(3, (1, 2), (2, 3), (3, 1)), "head-to-head") == [0, 0, 0]
    assert column(tied_on_zero(3, (1, 2)), "head-to-head") == [0, 0, 0]


def test_a_forfeit_is_not_a_meeting():
    results = stage(3, match(1, (1, 2), absent=[2]), match(2, (2, 3), WIN), **H2H)
    assert ranks(results) == [(1, 1), (2, 1), (3, 3)]


def test_spread_leaves_out_the_best_match_and_ignores_byes():
    results = stage(
        3,
        match(1, (1, 2), scored(16, 10), scored(12, 13)),  # +5
        match(2, (3, 1), scored(9, 11), scored(Decimal("10.5"), 10)),  # -1.5
        match(3, (2, 3), scored(8, 16), absent=[2]),  # -8
        games=2,
        byes=[Bye(1, 3, ByeKind.FULL), Bye(2, 2, ByeKind.FULL)],
        tiebreaks=["spread"],
    )
    assert column(results, "spread") == [F(3, 2), -8, F(-3, 2)]


def test_spread_where_the_lowest_wins():
    games = [match(n, (1, 2), scored(3, 3 + n, lowest_wins=True)) for n in (1, 2)]
    assert column(stage(2, *games, lowest_wins=True, tiebreaks=["spread"]), "spread") == [1, -2]


def test_missing_data_skips_a_tiebreak_for_that_tie_alone():
    results = stage(
        8,
        match(1, (1, 5), scored(9, 1)),
        match(1, (2, 6), scored(9, 8)),
        match(1, (3, 7), WIN),
        match(1, (4, 8), scored(9, 1)),
        match(2, (1, 4), scored(5, 1)),
        match(2, (2, 3), scored(9, 1)),
        tiebreaks=["spread"],
    )
    assert column(results, "spread")[:4] == [4, 1, None, -4]
    assert ranks(results)[:4] == [(1, 1), (2, 2), (3, 3), (4, 3)]


def test_longer_matches_count_each_opponent_once_weighted_by_the_share_won():
    results = stage(
        3,
        match(1, (1, 2), WIN, WIN, LOSS),
        match(2, (1, 3), DRAW, LOSS, LOSS),
        games=3,
        byes=[Bye(1, 3, ByeKind.FULL), Bye(2, 2, ByeKind.FULL)],
        tiebreaks=["buchholz", "sonneborn-berger"],
    )
    # Points are 2.5, 4 and 5.5. A bye's stand-in has at most two drawn matches: 3.
    assert column(results, "buchholz") == [F(19, 2), F(11, 2), F(11, 2)]
    assert column(results, "sonneborn-berger") == [
        4 * F(2, 3) + F(11, 2) * F(1, 6),
        F(5, 2) * F(1, 3) + 3,
        F(5, 2) * F(5, 6) + 3,
    ]


def test_a_match_without_a_result_adds_no_opponent():
    played = [match(1, (1, 2), WIN), match(1, (3, 4), WIN)]
    results = stage(4, *played, match(2, (1, 3)), match(2, (2, 4)), tiebreaks=["buchholz"])
    assert column(results, "buchholz") == [0, 1, 0, 1]


def tables_of_four(*later, **options):
    return stage(
        8,
        match(1, (1, 2, 3, 4), scored(16, 12, 8, 4)),
        match(1, (5, 6, 7, 8), scored(10, 5, 5, 2)),
        match(2, (3, 4, 7, 8), scored(10, 8, 6, 4)),
        match(2, (1, 5, 2, 6), scored(6, 9, 12, 3)),
        *later,
        table_size=4,
        **{"tiebreaks": defaults(4, Format.SWISS), **options},
    )


def test_the_order_for_larger_tables():
    results = tables_of_four()
    assert column(results, "last-table") == [1, 1, 2, 2, 1, 1, 2, 2]
    assert column(results, "last-place") == [3, 1, 1, 2, 2, 4, 3, 4]
    assert column(results, "score-share")[:4] == [F(3, 4), F(7, 8), F(3, 4), F(21, 40)]
    shown = [TIEBREAKS["placings"].shown(figure) for figure in column(results, "placings")]
    assert shown[:4] == ["1-0-1", "1-1", "1-0-1", "0-1-0-1"]
    # Players 1, 2 and 4 met four opponents with a point, and player 3 met two, out of six.
    assert column(results, "opponents-mean")[:4] == [1, 1, 0, 1]
    assert [entry for entry, _rank in ranks(results)] == [2, 5, 1, 3, 6, 4, 7, 8]


def test_placings_put_one_win_above_any_number_of_seconds():
    first, second = column(tables_of_four(tiebreaks=["placings"]), "placings")[:2]
    assert second > first > column(tables_of_four(tiebreaks=["placings"]), "placings")[3]


def test_a_round_that_is_only_seated_is_not_yet_the_last():
    results = tables_of_four(match(3, (1, 2, 3, 5)), match(3, (4, 6, 7, 8)))
    assert ranks(results) == ranks(tables_of_four())


def test_the_last_table_counts_in_a_swiss_alone():
    assert column(tables_of_four(format=Format.ROUND_ROBIN), "last-table") == [0] * 8


def test_tables_of_different_sizes_are_ranked_by_their_mean():
    byes = [Bye(1, entry, ByeKind.FULL) for entry in (1, 2, 5, 6)]
    last = match(2, (1, 2, 3, 4), (1, 2, 3, 4)), match(2, (5, 6, 7), (1, 2, 3))
    results = stage(8, *last, byes=byes, table_size=4, tiebreaks=["last-table"])
    assert column(results, "last-table") == [2, 2, 2, 2, 1, 1, 1, None]


def test_a_share_of_a_winning_score_of_nothing_or_of_a_lowest_score():
    rules = {"tiebreaks": ["score-share"], "table_size": 3}
    for game, shares in (((0, 0, -2), [None] * 3), ((4, 0, -2), [1, 0, None])):
        assert (
            column(stage(3, match(1, (1, 2, 3), scored(*game)), **rules), "score-share") == shares
        )
    lowest = match(1, (1, 2, 3), scored(Decimal("1.5"), 3, 6, lowest_wins=True))
    assert column(stage(3, lowest, lowest_wins=True, **rules), "score-share") == [
        1,
        F(1, 2),
        F(1, 4),
    ]


def one_table(game, **options):
    """The standings' order after this game, by the default tie-breaks."""
    seats = tuple(range(1, len(game.places) + 1))
    rules = {"table_size": len(seats), "tiebreaks": defaults(len(seats), Format.ROUND_ROBIN)}
    return stage(len(seats), match(1, seats, game), format=Format.ROUND_ROBIN, **rules, **options)


def test_a_player_who_left_the_game_has_no_share():
    results = one_table(GameResult(1, (1, 2, 3, 4), (14, 6, 0, 9), left=(2, 3)))
    assert column(results, "score-share") == [1, F(3, 7), 0, 0]
    assert ranks(results) == [(1, 1), (2, 2), (3, 3), (4, 4)]


def test_a_negative_winning_score_skips_the_share():
    results = one_table(scored(-4, 8, 25, 60, lowest_wins=True), lowest_wins=True)
    assert ranks(results) == [(1, 1), (2, 2), (3, 3), (4, 4)]


def test_a_share_is_never_above_one():
    assert column(one_table(GameResult(1, (1, 2, 3), (5, 9, 1))), "score-share") == [1, 1, F(1, 5)]


@given(
    seats=st.lists(st.tuples(st.booleans(), st.integers(-3, 9)), min_size=3, max_size=4),
    lowest_wins=st.booleans(),
)
def test_the_standings_of_one_table_match_its_places(seats, lowest_wins):
    merits = [(not left, -score if lowest_wins else score) for left, score in seats]
    places = tuple(1 + sum(other > own for other in merits) for own in merits)
    left = tuple(seat for seat, (gone, _score) in enumerate(seats) if gone)
    game = GameResult(1, places, tuple(score for _left, score in seats), left)
    assert column(one_table(game, lowest_wins=lowest_wins), "rank") == list(places)


def test_defaults_are_the_published_order_and_are_on_offer():
    assert defaults(2, Format.SWISS) == ["head-to-head", "spread", "sonneborn-berger"]
    assert defaults(3, Format.FINAL) == [
        "score-share",
        "placings",
        "head-to-head",
        "opponents-mean",
    ]
    for key, format_ in FORMATS.items():
        for size in (2, 3, 4):
            assert (
                set(defaults(size, key)) <= set(format_.offered_tiebreaks(size)) <= set(TIEBREAKS)
            )
