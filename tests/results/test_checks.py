from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.events import (
    DRAWN,
    FIVE_THREE,
    STOPS_EARLY,
    TWO_TILES,
    make_event,
    play,
    scores,
    seat,
    table,
)
from tournaments.core.errors import Conflict, Refused
from tournaments.models import Change, Check
from tournaments.results.queries.matches import match_detail
from tournaments.results.queries.review import checks_to_review
from tournaments.results.services import checks, results
from tournaments.rules.entered_results import EnteredResult
from tournaments.standings.queries.provisional import is_provisional


@pytest.fixture
def event(owner):
    return make_event(owner, ["Ada King", "Ben Day"], game="battle-sheep", games_per_match=2)


@pytest.fixture
def match(event):
    return seat(event, ("Ada King", "Ben Day"))[0]


@pytest.fixture
def save(owner, match, checked):
    def save(entered, game=1, revision=None):
        with checked():
            results.save_game(owner, match, game, entered, revision)
        return match_detail(match).played(game)

    return save


def test_a_score_alone_is_plausible(save):
    assert save(scores(16, 14)).check.status == "plausible"


def test_a_record_gives_the_score_and_is_verified(save):
    played = save(EnteredResult(record=DRAWN.format("Ada King", "Ben Day")))
    assert (played.result.scores, played.result.places) == ((4, 4), (1, 1))
    assert played.check.status == "verified"


@pytest.mark.parametrize(
    ("game", "first", "second", "credited", "status"),
    [
        (1, "X", "Y", (5, 3), "verified"),
        (2, "X", "Y", (3, 5), "verified"),
        (2, "ben day", "ADA KING", (3, 5), "verified"),
        (1, "Ben Day", "Ada King", (3, 5), "flagged"),
        (2, "Ada King", "Ben Day", (5, 3), "flagged"),
        (1, "Ben", "Ada", (3, 5), "flagged"),
        (1, "Ben Day", "Ada Kign", (3, 5), "flagged"),
        (2, "Ada", "Ada", (3, 5), "verified"),
    ],
)
def test_a_record_is_credited_to_the_right_players(save, game, first, second, credited, status):
    played = save(EnteredResult(record=FIVE_THREE.format(first, second)), game)
    assert (played.result.scores, played.check.status) == (credited, status)


def test_the_log_holds_no_names_from_a_record(save):
    save(EnteredResult(record=FIVE_THREE.format("Ada King", "Ben Day")))
    after = Change.objects.first().after
    assert "a1-d1:8" in after["record"]
    assert "Ada" not in str(after)


def test_an_illegal_record_is_flagged_at_its_move_and_does_not_count(event, save):
    played = save(EnteredResult(record=STOPS_EARLY.format("X", "Y")))
    assert (played.check.status, played.check.action) == ("flagged", 4)
    assert "Move 4" in played.check.message and "as far as they can" in played.check.message
    assert [points for _, _, points in table(event)] == [0, 0]
    assert is_provisional(event)


def test_an_unfinished_record_counts_with_the_score_entered_beside_it(event, save):
    played = save(scores(3, 5, record=TWO_TILES.format("X", "Y")))
    assert "stops before" in played.check.message
    assert table(event)[0] == (1, "Ben Day", 1)


def test_a_score_that_differs_from_its_record_is_flagged(save):
    played = save(scores(3, 5, record=FIVE_THREE.format("X", "Y")))
    assert played.check.message == "The record ends 5–3, but 3–5 was entered."


def test_a_level_score_beside_its_record_needs_no_herds(save):
    assert save(scores(4, 4, record=DRAWN.format("X", "Y"))).check.status == "verified"


def test_a_record_for_three_is_refused_at_a_table_of_two(save):
    record = TWO_TILES.format("X", "Y").replace("[Board", '[Player3 "Z"]\n[Board')
    with pytest.raises(Refused, match="3 players"):
        save(EnteredResult(record=record))


def test_accepting_needs_a_reason_and_ends_the_provisional_mark(owner, event, save):
    check = save(scores(5, 3, record=STOPS_EARLY.format("X", "Y"))).check
    with pytest.raises(Refused):
        checks.accept_check(owner, check, "  ")
    assert list(checks_to_review(event)) == [check]
    checks.accept_check(owner, check, "Both agree on the {score}")
    assert not is_provisional(event)
    assert not checks_to_review(event)


def test_a_game_without_a_score_cannot_be_accepted(owner, save):
    check = save(EnteredResult(record=STOPS_EARLY.format("X", "Y"))).check
    with pytest.raises(Refused, match="no score"):
        checks.accept_check(owner, check, "Fine")


def test_a_correction_ends_the_provisional_mark_and_outdates_the_flag(owner, event, save):
    check = save(scores(5, 3, record=STOPS_EARLY.format("X", "Y"))).check
    save(scores(5, 3), revision=1)
    assert not is_provisional(event)
    with pytest.raises(Conflict):
        checks.accept_check(owner, check, "Too late")


def test_a_verdict_on_the_old_result_is_not_applied_to_a_correction(
    owner, event, match, monkeypatch
):
    results.save_game(owner, match, 1, scores(5, 3, record=STOPS_EARLY.format("X", "Y")))
    examine = checks.examine

    def corrected_meanwhile(*arguments):
        play(match, 5, 3, revision=1)
        return examine(*arguments)

    monkeypatch.setattr(checks, "examine", corrected_meanwhile)
    checks.run_check(Check.objects.get().pk)
    assert list(Check.objects.values_list("revision", "status")) == [(2, "pending")]


def test_the_sweep_enqueues_overdue_checks(match):
    play(match, 16, 14)
    assert checks.sweep() == 0
    Check.objects.update(sent_at=timezone.now() - timedelta(minutes=1))
    assert checks.sweep() == 1
    assert Check.objects.get().status == "plausible"


def test_a_check_that_keeps_failing_is_shown_and_can_be_retried(
    owner, event, save, checked, monkeypatch
):
    with monkeypatch.context() as broken:
        broken.setattr(checks, "examine", lambda *_: 1 / 0)
        check = save(scores(16, 14)).check
    assert check.status == "failed"
    assert list(checks_to_review(event)) == [check]
    assert table(event)[0] == (1, "Ada King", 1)
    assert save(scores(3, 4), game=2).check.status == "plausible"
    with checked():
        checks.retry_check(owner, check)
    check.refresh_from_db()
    assert check.status == "plausible"
