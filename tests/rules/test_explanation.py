import random
from dataclasses import replace
from fractions import Fraction as F

from tests.rules.stages import DRAW, WIN, match, random_stage, scored, stage
from tournaments.rules.results import Bye, ByeKind, Format, Penalty
from tournaments.rules.standings import explain, standings

NAMES = {1: "Ann", 2: "Bo {0}", 3: "Cy", 4: "Di"}
RESULTS = stage(
    4,
    match(1, (1, 2), scored(16, 10)),
    match(1, (3, 4), WIN),
    match(2, (1, 3), DRAW),
    match(2, (2, 4), absent=[4]),
    tiebreaks=["spread", "buchholz-cut-1", "sonneborn-berger"],
)


def told(notes):
    return [note.told(NAMES) for note in notes]


def test_points_round_by_round():
    results = replace(
        RESULTS, rounds_seated=4, byes=[Bye(3, 2, ByeKind.HALF)], penalties=[Penalty(2, 2, F(1, 4))]
    )
    assert told(explain(results, 2).points) == [
        "Round 1: 0 against Ann.",
        "Round 2: 1 by forfeit against Di.",
        "Round 3: 0.5 for a bye.",
        "Round 4: not seated.",
        "Round 2: a penalty of 0.25.",
        "Total: 1.25.",
    ]


def test_each_tiebreak_figure_is_explained():
    spread, cut, berger = explain(RESULTS, 1).tiebreaks
    assert (spread.skipped, cut.skipped) == (True, False)
    assert told(cut.notes) == [
        "Round 1: Bo {0} has 1.",
        "Round 2: Cy has 1.5.",
        "The lowest is left out: 1.",
    ]
    assert told(berger.notes)[1] == "Round 2: Cy has 1.5. The share won was 1/2, which adds 0.75."
    assert berger.shown == "1.75"


def test_the_order_against_each_neighbour_is_explained():
    assert told(explain(RESULTS, 3).neighbours) == [
        "Points spread is skipped for this tie, because the data for it is missing for Ann.",
        "Ann is level with Cy on points, and above on Sonneborn-Berger: 1.75 to 0.75.",
        "Cy is above Bo {0} on points: 1.5 to 1.",
    ]


def test_a_ruling_a_shared_place_and_a_disqualification_are_named():
    def why(**changes):
        return told(explain(replace(RESULTS, **changes), 1).neighbours)[0]

    assert why(rulings={3: 1, 1: 2}) == "Cy is above Ann by a play-off or the arbiter's ruling."
    assert why(tiebreaks=[]) == "Ann and Cy share a place, because nothing separates them."
    assert why(disqualified=frozenset({1})) == "Di is above Ann, who was disqualified."


def test_a_match_against_an_early_withdrawal_is_explained():
    results = stage(4, match(1, (1, 2), WIN), format=Format.ROUND_ROBIN, withdrawn=[2])
    assert "withdrew before playing half" in told(explain(results, 1).points)[0]


def test_every_row_of_any_stage_can_be_explained():
    for seed in range(120):
        results = random_stage(random.Random(seed))
        rows = standings(results).rows
        for row in rows[::3]:
            points, workings, neighbours = explain(results, row.entry)
            assert {each.key: each.figure for each in workings} == row.tiebreaks
            assert bool(neighbours) == (len(rows) > 1)
            notes = [*points, *neighbours, *(note for each in workings for note in each.notes)]
            assert all(sentence.endswith(".") and "%" not in sentence for sentence in told(notes))
            if len(neighbours) == 1 and row is rows[0]:
                assert ("share a place" in neighbours[0].text) == (rows[1].rank == 1)
