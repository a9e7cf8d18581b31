"""Reading TRF files. The expected values follow from FIDE's format, worked out by hand."""

import datetime
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.trf import SWISS, player, report
from tournaments.rules.standings import standings
from tournaments.rules.trf.records import TrfError, is_trf
from tournaments.rules.trf.stage import read_stage


def points(text):
    return {row.entry: row.points for row in standings(read_stage(text).stage).rows}


def ranks(text):
    return {row.entry: row.rank for row in standings(read_stage(text).stage).rows}


def three(*header, totals):
    """Ada has a win and a draw, Ben a loss and the bye, and Cy the bye and a draw."""
    return report(
        *header,
        player(1, "Ada", totals[0], "2 w 1", "3 b ="),
        player(2, "Ben", totals[1], "1 b 0", "0000 - U"),
        player(3, "Cy", totals[2], "0000 - U", "1 w ="),
    )


def test_a_players_details_are_read_by_their_columns():
    ada, ben, cy, *_others = read_stage(SWISS).players
    assert (ada.name, ada.rating, ada.country, ada.fide_id) == ("Ada", 1800, "ENG", "400123")
    assert [ada.born, ben.born, cy.born] == [datetime.date(1990, 12, 10), None, None]
    assert cy.rating is None


def test_white_has_the_first_seat_and_forfeits_are_not_games():
    matches = {(match.round, match.seats): match for match in read_stage(SWISS).stage.matches}
    assert matches[3, (5, 4)].games[0].places == (2, 1)
    assert (matches[1, (5, 2)].games, matches[1, (5, 2)].absent) == ((), {5})
    assert (matches[3, (7, 3)].games, matches[3, (7, 3)].absent) == ((), {3, 7})


@pytest.mark.parametrize("details", [{}, {"rating": 950, "country": "RUS", "born": "2011/03/25"}])
@pytest.mark.parametrize("rounds", [[], ["0000 - U"]])
@pytest.mark.parametrize(
    ("name", "padded_in"),
    [
        ("Müller, Jörg", "latin-1"),
        ("Müller, Zoe", "utf-8"),
        ("Иванов, Иван", "utf-8"),
        ("丁立人", "utf-8"),
        ("丁立人", "gb18030"),
        ("Featherstonehaugh-Cholmondeley, Alexandra", "ascii"),
    ],
)
def test_a_name_can_shift_the_columns_after_it(name, padded_in, details, rounds):
    blanks = "x" * len(name.encode(padded_in))
    line = player(1, blanks, f"{len(rounds)}.0", *rounds, rank=1, **details)
    (read,) = read_stage(line.replace(blanks, name)).players
    assert (read.name, read.rating, read.rank) == (name, details.get("rating"), 1)
    assert (read.country, read.points) == (details.get("country", ""), len(rounds))


@pytest.mark.parametrize(
    ("header", "totals", "worths", "bye"),
    [
        ([], ["1.5", "1.0", "1.5"], "1, 0.5, 0", "full"),
        ([], ["4.0", "3.0", "4.0"], "3, 1, 0", "full"),
        ([], ["1.5", "0.5", "1.0"], "1, 0.5, 0", "half"),
        (["XXS W=3", "XXS D=1"], ["4.0", "1.0", "2.0"], "3, 1, 0", "half"),
        (["XXS WW=5 BW=5 WD=2 BD=2 WL=1 BL=1 PAB=5"], ["7", "6", "7"], "5, 2, 1", "full"),
        (["162  W 4.0    D 1.5    L 0.0    P 0.0"], ["5.5", "0.0", "1.5"], "4, 1.5, 0", "zero"),
        (["BBW  5.0", "BBD  2.0", "BBU  2.0"], ["7.0", "2.0", "4.0"], "5, 2, 0", "half"),
    ],
)
def test_point_systems(header, totals, worths, bye):
    text = three(*header, totals=totals)
    assert points(text) == dict(enumerate(map(float, totals), 1))
    assert (str(read_stage(text).worths), read_stage(text).worths.bye) == (worths, bye)


def test_lichess_marks_byes_absences_and_games_in_play_in_its_own_way():
    text = report(
        player(1, "ada", "1.0", "2 w 1", "3 b Z"),
        player(2, "ben", "0.0", "1 b 0", "-"),
        player(3, "cy", "1.0", "U", "1 w Z"),
    )
    assert points(text) == {1: 1, 2: 0, 3: 1}
    assert read_stage(text).stage.matches[1][1:5] == (2, (3, 1), (), frozenset())


@pytest.mark.parametrize(
    ("rounds", "total", "left"),
    [
        (["0000 - F", "0000 - F", ""], "2.0", True),
        (["0000 - F", "0000 - F", "0000 - Z"], "2.0", False),
        (["0000 - F", "0000 - F", "0000 - Z", "0000 - Z"], "2.0", True),
        (["0000 - F", "0000 - Z", "0000 - Z"], "1.0", True),
        (["0000 - F", "0000 - Z", "0000 - Z", "0000 - H"], "1.0", False),
        (["0000 - F", "", "0000 - H"], "1.5", False),
        (["0000 - Z", "0000 - Z", "0000 - Z"], "0.0", False),
        ([], "0.0", False),
    ],
)
def test_who_has_withdrawn(rounds, total, left):
    stage = read_stage(SWISS + player(8, "Hal", total, *rounds)).stage
    assert stage.withdrawn == ({6, 8} if left else {6})


@pytest.mark.parametrize("total", ["0.0", "0.5"])
def test_a_future_bye_may_be_in_the_points_column_but_is_not_earned_yet(total):
    text = SWISS + report(
        player(8, "Hal", total, "", "", "", "0000 - H"), "240 F 005    1", "XXZ 2"
    )
    asked = {(bye.entry, bye.round, bye.kind) for bye in read_stage(text).bye_requests}
    assert asked == {(8, 4, "half"), (1, 5, "full"), (2, 4, "zero")}
    assert points(text)[8] == 0


def test_rounds_filled_with_z_for_everyone_are_not_requests():
    read = read_stage(
        report(
            "XXR 2",
            player(1, "Ada", "1.0", "2 w 1", "0000 - Z"),
            player(2, "Ben", "0.0", "1 b 0", "0000 - Z"),
        )
    )
    assert (read.stage.rounds_seated, read.bye_requests) == (1, [])


@pytest.mark.parametrize(
    ("line", "planned"),
    [
        ("142 7", 7),
        ("XXR 2", 3),
        ("132      26/01/01  26/01/02  26/01/03  26/01/04", 4),
        ("", None),
    ],
)
def test_planned_rounds(line, planned):
    assert read_stage(SWISS.replace("XXR 5", line)).stage.rounds_planned == planned


def test_tiebreaks_that_we_lack_are_named():
    read = read_stage(SWISS.replace("212 PTS,BH/C1,BH,SB", "202 DE,BH-C1,ARO,WON"))
    assert read.stage.tiebreaks == ["head-to-head", "buchholz-cut-1", "wins"]
    assert "left out: ARO." in read.notes[0]


@pytest.mark.parametrize(
    ("rounds", "places", "expected"),
    [
        (2, [1, 3, 2, 4], [1, 3, 2, 4]),
        (2, [1, 2, 2, 4], [1, 2, 2, 4]),
        (2, ["", "", "", ""], [1, 3, 2, 4]),
        (2, [4, 3, 2, 1], [1, 3, 2, 4]),  # against the points
        (2, [1, 2, 3, 4], [1, 2, 3, 4]),
        (3, [1, 2, 3, 4], [1, 3, 2, 4]),  # only the order in which to pair round 3
    ],
)
def test_the_files_places_stand(rounds, places, expected):
    # Ben and Cy are level, and Cy has beaten Ben.
    text = report(
        f"XXR {rounds}",
        player(1, "Ada", "2.0", "3 w 1", "4 b 1", rank=places[0]),
        player(2, "Ben", "1.0", "4 w 1", "3 b 0", rank=places[1]),
        player(3, "Cy", "1.0", "1 b 0", "2 w 1", rank=places[2]),
        player(4, "Di", "0.0", "2 b 0", "1 w 0", rank=places[3]),
    )
    assert ranks(text) == dict(enumerate(expected, 1))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (" 2.5", " 3.0", "Line 5: Ada has 3 in the points column, but the results add up to 2.5"),
        ("4 w 1", "5 w 1", "Line 5: In round 1 the opponent is 5, but line 9 differs"),
        ("4 w 1", "9 w 1", "Line 5: In round 1, no other player has the start number 9"),
        ("4 w 1", "1 w 1", "Line 5: In round 1, no other player has the start number 1"),
        ("4 w 1", "4 b 1", "Line 5: In round 1, the opponent on line 8 has the same colour"),
        ("4 w 1", "4 w =", "Line 5: In round 1, the result “=” does not go with"),
        ("4 w 1", "4 w +", "Line 5: In round 1, the result “\\+” does not go with"),
        ("4 w 1", "4 w  ", "Line 5: In round 1, the result “ ” does not go with"),
        ("3 b =", "3 b Q", "Line 5: Round 2 has “   3 b Q”"),
        ("001    7", "001    6", "Line 11: Start number 6 is on line 10 already"),
        ("001    7", "001    x", "Line 11: It has no start number"),
        ("Flo   ", "Flo\t,1,2,3" * 20, "Line 10: Its columns are out of line"),
        ("XXR 5", "XXR 201", "Line 3: An event has 200 rounds at most"),
        ("XXR 5", "XXR five", "Line 3: “five” is not a whole number"),
        ("XXR 5", "XXS W=3 D=1", "Line 5: Ada has 2.5 in the points column"),
        ("XXR 5", "XXS BW=2", "Line 3: This point system cannot be used here, because of BW=2"),
        ("XXR 5", "XXS PAB=.75", "Line 3: .* because of PAB=0.75"),
        ("XXR 5", "XXS W=1 D=2", "Line 3: Points for a win, a draw and a loss must fall"),
        ("XXR 5", "XXS GOAL=1", "Line 3: “GOAL” is not a known code"),
        ("XXR 5", "299           1.0    1    1", "Line 3: A 299 line can only be imported"),
        ("XXR 5", "240 H 001    1", "Line 3: This bye differs from round 1 on line 5"),
        ("XXR 5", "XXZ 12", "Line 3: No player has the start number 12"),
        ("XXR 5", "013 Ockham                             1    2", "Line 3: .* team event"),
        ("XXR 5", "192 FIDE_TEAM_MP_GP", "Line 3: .* team event"),
        ("XXR 5", "192 CUSTOM_KNOCKOUT", "Line 3: Only a Swiss or an all-play-all"),
        ("\n001", "\n", "This is not a TRF"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(old, new, cause):
    with pytest.raises(TrfError, match=cause):
        read_stage(SWISS.replace(old, new))


@pytest.mark.parametrize(
    ("players", "rounds", "cause"),
    [(10_000, 0, "9,999 players at most"), (2, 201, "200 rounds"), (601, 100, "60,000 at most")],
)
def test_limits_are_checked_before_any_round_is_read(players, rounds, cause):
    lines = (player(n, "Ada", "0.0", *["bad"] * rounds) for n in range(1, players + 1))
    with pytest.raises(TrfError, match=cause):
        read_stage(report(*lines))


def test_point_systems_and_penalties_have_limits():
    with pytest.raises(TrfError, match="far too long"):
        read_stage(SWISS + "XXS W=1\n" * 300)
    with pytest.raises(TrfError, match="10,000 penalties at most"):
        read_stage(SWISS + "299          -0.5    1    1\n" * 10_001)


def test_a_numbered_list_is_not_taken_for_a_trf():
    assert is_trf(SWISS)
    assert not is_trf(report(*(f"{n:03} 1500 Player {n}" for n in range(1, 100))))


CODES = ["001", "012", "092", "132", "142", "162", "192", "212", "240", "299", "XXS", "XXZ", "BBW"]
PIECES = st.one_of(
    st.text(" 0123456789.-+=wbWDLFHZU\n", max_size=6),
    st.text(max_size=3),
    st.sampled_from([*(f"\n{code} " for code in CODES), "Round Robin", "\n### Withdrawn: "]),
)


@settings(max_examples=500)
@given(st.lists(st.tuples(st.integers(0, len(SWISS)), PIECES, st.booleans()), max_size=4))
def test_a_damaged_file_is_refused_or_read_with_its_own_points(edits):
    text = SWISS
    for at, piece, overwrites in edits:
        text = text[:at] + piece + text[at + len(piece) * overwrites :]
    with suppress(TrfError):
        read = read_stage(text)
        asking = {bye.entry for bye in read.bye_requests}
        stated = {p.start: p.points for p in read.players if p.points is not None}
        found = {row.entry: row.points for row in standings(read.stage).rows}
        assert all(found[start] == stated[start] for start in stated.keys() - asking)


@settings(max_examples=300)
@given(st.lists(st.tuples(st.sampled_from(CODES), st.lists(PIECES, max_size=8)), max_size=3))
def test_any_further_records_are_read_or_refused(records):
    with suppress(TrfError):
        read_stage(SWISS + report(*(f"{code} {' '.join(words)}" for code, words in records)))
