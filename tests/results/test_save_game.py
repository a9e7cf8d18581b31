from decimal import Decimal
from fractions import Fraction

import pytest
from django.core.exceptions import PermissionDenied

from tests.support.events import appoint, make_event, play, scores, seat, table
from tournaments.core.errors import Conflict, Refused
from tournaments.core.log import log_lines
from tournaments.models import Change, Check, Game
from tournaments.results.queries.matches import match_detail
from tournaments.results.services import results
from tournaments.rules.entered_results import EnteredResult


def match_of(owner, game="battle-sheep", names=("Ada", "Ben"), **settings):
    event = make_event(owner, list(names), game=game, table_size=len(names), **settings)
    return event, seat(event, names)[0]


def test_each_game_won_is_one_point(owner):
    event, match = match_of(owner, games_per_match=3)
    play(match, 16, 14, game=1)
    play(match, 9, 15, game=2)
    play(match, 12, 11, game=3)
    assert table(event) == [(1, "Ada", 2), (2, "Ben", 1)]
    assert match_detail(match).over


def test_a_first_place_shared_by_three_gives_exact_thirds(owner):
    event, match = match_of(owner, "generic", ("Ada", "Ben", "Cy", "Di"))
    play(match, 7.5, 7.5, -1, 7.5)
    third = Fraction(1, 3)
    assert {name: points for _, name, points in table(event)} == {
        "Ada": third, "Ben": third, "Cy": 0, "Di": third,
    }  # fmt: skip
    assert match_detail(match).played(1).result.scores == (7.5, 7.5, -1, 7.5)


@pytest.mark.parametrize(
    ("game", "entered", "places"),
    [
        ("battle-sheep", scores(12, 12, extras={"herds": (5, 9)}), (2, 1)),
        ("battle-sheep", scores(12, 12, extras={"herds": (9, 9)}), (1, 1)),
        ("battle-sheep", scores(9, 4, marks=("resigned", "")), (2, 1)),
        ("battle-sheep", EnteredResult(marks=("", "resigned")), (1, 2)),
        ("battle-sheep", EnteredResult(places=(2, 1)), (2, 1)),
        ("angry-birds", scores(20, 16, marks=("out", "")), (2, 1)),
        ("generic", scores("0.0001", 0), (1, 2)),
    ],
)
def test_the_places_follow_from_the_entered_result(owner, game, entered, places):
    _, match = match_of(owner, game)
    results.save_game(owner, match, 1, entered)
    assert match_detail(match).played(1).result.places == places


@pytest.mark.parametrize(
    ("game", "entered", "field", "at"),
    [
        ("battle-sheep", scores(17, 3), "scores", 0),
        ("battle-sheep", scores(3, 0), "scores", 1),
        ("battle-sheep", scores(3, 2.5), "scores", 1),
        ("battle-sheep", scores(3, None), "scores", 1),
        ("battle-sheep", scores(3, 4, 5), "scores", None),
        ("battle-sheep", scores(12, 12), "herds", 0),
        ("battle-sheep", scores(12, 12, extras={"herds": (3, 13)}), "herds", 1),
        ("battle-sheep", scores(12, 9, places=(2, 1)), "places", None),
        ("battle-sheep", EnteredResult(places=(1, 3)), "places", None),
        ("battle-sheep", EnteredResult(places=(1, 2), marks=("resigned", "")), "places", None),
        ("battle-sheep", EnteredResult(), "scores", None),
        ("battle-sheep", EnteredResult(record="not a record"), "record", None),
        ("angry-birds", scores(20, 17), "scores", None),
        ("generic", scores("0.00001", 0), "scores", 0),
        ("generic", scores(1, "1e9999999"), "scores", 1),
        ("generic", EnteredResult(record="a1 d2"), "record", None),
    ],
)
def test_an_impossible_result_is_refused_at_its_field(owner, game, entered, field, at):
    _, match = match_of(owner, game)
    with pytest.raises(Refused) as refusal:
        results.save_game(owner, match, 1, entered)
    assert (refusal.value.field, refusal.value.seat) == (field, at)
    assert not Game.objects.exists()


@pytest.mark.parametrize("number", [0, 3])
def test_a_match_has_only_its_preset_games(owner, number):
    _, match = match_of(owner, games_per_match=2)
    with pytest.raises(Refused, match="it has 2"):
        play(match, 9, 8, game=number)


def test_a_draft_takes_no_results(owner):
    match = seat(make_event(owner, 2), publish=False)[0]
    with pytest.raises(Refused, match="draft"):
        play(match, 1, 0)


def test_the_same_result_twice_changes_nothing(owner):
    _, match = match_of(owner, "generic")
    before, first = results.save_game(owner, match, 1, scores("2.50", 1))
    assert before is None
    lines = Change.objects.count()
    before, second = results.save_game(owner, match, 1, scores(2.5, 1))
    assert before.result == second.result == first.result
    assert (Game.objects.get().revision, Check.objects.count()) == (1, 1)
    assert Change.objects.count() == lines


@pytest.mark.parametrize("seen", [None, 0, 1, 3])
def test_a_stale_edit_is_refused_with_the_current_result(owner, seen):
    _, match = match_of(owner)
    play(match, 16, 14)
    play(match, 15, 14, revision=1)
    with pytest.raises(Conflict, match="15–14") as conflict:
        play(match, 3, 4, revision=seen)
    assert conflict.value.current["revision"] == 2
    assert match_detail(match).played(1).result.scores == (Decimal(15), Decimal(14))


def test_a_correction_moves_the_standings_and_the_log_keeps_the_old_value(owner):
    event, match = match_of(owner)
    play(match, 16, 14)
    assert table(event)[0] == (1, "Ada", 1)
    results.save_game(appoint(event.olympiad, "scorer", "sam"), match, 1, scores(14, 16), 1)
    assert table(event) == [(1, "Ben", 1), (2, "Ada", 0)]
    line = log_lines(event.changes.all())[0]
    assert (line.who, line.before, line.after) == ("sam", "16–14", "14–16")
    assert line.text == "Round 1, table 1, game 1 (Ada, Ben): corrected the result."


def test_a_cleared_game_counts_for_nothing_and_its_revisions_go_on(owner):
    event, match = match_of(owner)
    play(match, 16, 14)
    with pytest.raises(Conflict):
        results.clear_game(owner, match, 1, None)
    results.clear_game(owner, match, 1, 1)
    assert table(event) == [(1, "Ada", 0), (1, "Ben", 0)]
    assert log_lines(event.changes.all())[0].before == "16–14"
    with pytest.raises(Conflict):
        play(match, 3, 4, revision=1)
    play(match, 3, 4)
    assert Game.objects.get().revision == 3


def test_a_scorer_of_another_event_may_not_save(owner):
    event, match = match_of(owner)
    other = make_event(owner, olympiad=event.olympiad)
    with pytest.raises(PermissionDenied):
        results.save_game(appoint(event.olympiad, "scorer", only=[other]), match, 1, scores(9, 8))


def test_the_log_cannot_be_rewritten(owner):
    make_event(owner)
    with pytest.raises(TypeError):
        Change.objects.first().save()
