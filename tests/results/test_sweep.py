"""The sweep, and checks that run during other changes. The queue is real, but has no worker."""

from datetime import timedelta

import pytest
from celery import current_app
from django.utils import timezone

from tests.support.events import DRAWN, FIVE_THREE, make_event, play, scores, seat
from tests.support.playing import one_table
from tournaments.core.queues import queue_length
from tournaments.models import Check, Game
from tournaments.models.analyses import Analysis
from tournaments.playing.services import analysis_queue
from tournaments.results.queries.matches import match_detail
from tournaments.results.services import checks, results
from tournaments.rules.entered_results import EnteredResult
from tournaments.tasks import sweep

LONG_AGO = timezone.now() - timedelta(hours=1)
TOP_ROW = FIVE_THREE.format("X", "Y")
ELSEWHERE = TOP_ROW.split("[Board")[0] + '[Board "a1 b1 a2 b2 c2 d2 c3 d3"]\n'


@pytest.fixture
def match(owner):
    event = make_event(owner, 2, game="battle-sheep", games_per_match=2)
    return seat(event, ("Ada", "Ben"))[0]


@pytest.fixture
def no_worker(settings, monkeypatch):
    settings.CELERY_TASK_ALWAYS_EAGER = False
    monkeypatch.setattr(checks, "SWEPT_AT_ONCE", 10)
    yield
    with current_app.connection_for_write() as broker:
        for queue in ("checks", "analysis"):
            broker.default_channel.queue_purge(queue)


def backlog(match, size):
    games = Game.objects.bulk_create(Game(match=match, number=n + 1) for n in range(size))
    return Check.objects.bulk_create(Check(game=game, revision=1) for game in games)


@pytest.mark.parametrize("everything", [False, True])
@pytest.mark.parametrize("size", [4, 25])
def test_without_a_worker_the_sweep_stops_at_the_queue_limit(match, no_worker, size, everything):
    backlog(match, size)
    for _ in range(6):
        Check.objects.update(sent_at=LONG_AGO)
        sweep(everything)
    assert queue_length(checks.TASK) == 10


def test_lost_analyses_are_sent_again_to_their_own_queue_once(match, no_worker):
    event = match.round.stage.event
    Analysis.objects.create(event=event, revision=1, kind="any", players=2, seconds=1)
    for _ in range(3):
        Analysis.objects.update(heard_at=LONG_AGO)
        sweep()
    assert (queue_length(analysis_queue.TASK), queue_length(checks.TASK)) == (1, 0)


def test_a_check_that_has_been_tried_goes_behind_the_others(match, monkeypatch):
    first, second = backlog(match, 2)
    Check.objects.filter(pk=first.pk).update(attempts=1, sent_at=LONG_AGO)
    enqueued = []
    monkeypatch.setattr(checks, "enqueue", lambda task, pk: enqueued.append(pk) or True)
    checks.sweep(everything=True)
    assert enqueued == [second.pk, first.pk]


def test_a_slow_workers_verdict_is_saved_after_another_worker_gave_up(match, monkeypatch):
    play(match, 16, 14)
    Check.objects.update(attempts=checks.MOST_ATTEMPTS - 1)
    check, examine = Check.objects.get(), checks.examine

    def sent_again_meanwhile(*arguments):
        checks.run_check(check.pk)
        return examine(*arguments)

    monkeypatch.setattr(checks, "examine", sent_again_meanwhile)
    checks.run_check(check.pk)
    assert Check.objects.get().status == "plausible"


def test_a_later_game_is_judged_again_when_the_record_before_it_changes(owner, checked):
    _event, match = one_table(owner, options={"new_pasture_each_game": False})

    def second_game_after(number, entered, revision=None):
        with checked():
            results.save_game(owner, match, number, entered, revision)
        return match_detail(match).played(2).check.status

    assert second_game_after(2, EnteredResult(record=TOP_ROW)) == "verified"
    assert second_game_after(1, EnteredResult(record=ELSEWHERE)) == "flagged"
    assert second_game_after(1, EnteredResult(record=DRAWN.format("X", "Y")), 1) == "verified"
    assert second_game_after(1, EnteredResult(record=ELSEWHERE), 2) == "flagged"
    assert second_game_after(1, scores(5, 3), 3) == "verified"
    assert second_game_after(1, EnteredResult(record=ELSEWHERE), 4) == "flagged"
    with checked():
        results.clear_game(owner, match, 1, 5)
    assert match_detail(match).played(2).check.status == "verified"
