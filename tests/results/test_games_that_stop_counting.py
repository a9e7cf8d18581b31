"""A game loses its flag when it stops counting, and gets it back if it counts again."""

import pytest

from tests.support.events import STOPS_EARLY, TWO_TILES, ids, play, scores
from tests.support.playing import one_table, played, save_record
from tournaments.awards.queries.awarding import event_obstacle
from tournaments.entries.services import attendance
from tournaments.events.services import stages
from tournaments.models import Check, Seat
from tournaments.results.queries.matches import match_detail
from tournaments.results.queries.review import checks_to_review
from tournaments.results.services import results
from tournaments.standings.queries.provisional import is_provisional
from tournaments.tasks import sweep

UNFINISHED = TWO_TILES.format("X", "Y")
WAYS_TO_END = {
    "forfeit": lambda owner, match, ben: results.set_absent(owner, match, [ben.pk]),
    "withdrawal": lambda owner, match, ben: attendance.withdraw(owner, ben),
    "no-show": lambda owner, match, ben: attendance.no_show(owner, ben),
    "as it stands": lambda owner, match, ben: results.end_match(owner, match),
}


def blocks_medals(event):
    """Whether a check blocks the event's medals."""
    event.refresh_from_db()
    assert is_provisional(event) == checks_to_review(event).exists()
    return is_provisional(event) or Check.objects.filter(status="pending").exists()


@pytest.mark.parametrize("way", WAYS_TO_END)
@pytest.mark.parametrize("has_run", [True, False])
def test_a_record_without_a_score_blocks_no_medals_once_its_match_is_over(
    owner, checked, way, has_run
):
    event, match = one_table(owner, games_per_match=2)
    with checked():
        play(match, 9, 8)
        if has_run:
            save_record(match, UNFINISHED, 2)
    save_record(match, UNFINISHED, 2)
    assert blocks_medals(event)
    WAYS_TO_END[way](owner, match, event.entries.get(pk=ids(event)["Ben"]))
    assert not blocks_medals(event)
    assert event_obstacle(event) == ""
    assert played(match, 2).result.record == UNFINISHED


def test_the_flag_comes_back_when_the_forfeit_is_undone(owner, web, checked):
    event, match = one_table(owner, games_per_match=1)
    save_record(match, UNFINISHED)
    results.set_absent(owner, match, [ids(event)["Ben"]])
    assert "does not count" in web.get(f"/matches/{match.pk}/").text
    with checked():
        results.set_absent(owner, match, [])
    assert played(match).flagged


def test_a_flagged_score_still_counts_after_a_forfeit(owner, checked):
    event, match = one_table(owner)
    with checked():
        results.save_game(owner, match, 1, scores(5, 3, record=UNFINISHED))
        results.set_absent(owner, match, [ids(event)["Ben"]])
    assert is_provisional(event)


def test_a_match_that_is_decided_needs_no_third_game(owner, checked):
    event, match = one_table(owner, stop_when_decided=True)
    with checked():
        save_record(match, UNFINISHED, 3)
        play(match, 9, 8)
    assert blocks_medals(event)
    with checked():
        play(match, 9, 8, game=2)
    assert not blocks_medals(event)
    with checked():
        stage = event.stages.get()
        stages.change_stage(owner, stage, stage.revision, stop_when_decided=False)
    assert played(match, 3).flagged


def test_a_deciding_game_that_is_no_longer_due(owner, checked):
    event, match = one_table(owner, format="knockout", games_per_match=2)
    with checked():
        play(match, 9, 8)
        play(match, 8, 9, game=2)
        results.save_game(owner, match, 3, scores(5, 3, record=STOPS_EARLY.format("X", "Y")))
    assert blocks_medals(event)
    with checked():
        play(match, 9, 8, game=2, revision=1)
    assert not blocks_medals(event)
    with checked():
        play(match, 8, 9, game=2, revision=2)
    assert played(match, 3).flagged


def test_a_deciding_game_that_is_no_longer_due_does_not_block_a_forfeit(owner):
    event, match = one_table(owner, format="knockout", games_per_match=2)
    for number, hexes in enumerate([(9, 8), (8, 9), (9, 8)], 1):
        play(match, *hexes, game=number)
    results.clear_game(owner, match, 2, 1)
    results.set_absent(owner, match, [ids(event)["Ben"]])
    assert [player.points for player in match_detail(match).players] == [2, 0]


def test_a_flag_left_by_the_last_release_is_removed_at_startup(owner, checked):
    event, match = one_table(owner, games_per_match=1)
    with checked():
        save_record(match, UNFINISHED)
    Seat.objects.filter(position=1).update(absent=True)
    assert blocks_medals(event)
    sweep(everything=True)
    assert not blocks_medals(event)


def test_a_game_with_a_record_but_no_score_is_the_next_to_enter(owner, web):
    event, match = one_table(owner, games_per_match=1)
    save_record(match, UNFINISHED)
    assert match_detail(match).next_game == 1
    assert "Enter results" in web.get(f"/events/{event.pk}/desk/").text
