from unittest.mock import call, patch

import pytest
from celery.worker import state
from django.core.cache import cache
from django.db import OperationalError

from flockmaster.processes import worker


@pytest.fixture
def sweep():
    with (
        patch.object(worker, "sweep") as sweep,
        patch.object(worker, "close_old_connections"),
    ):
        yield sweep


def test_a_full_sweep_runs_at_the_start_and_after_redis_is_emptied(sweep):
    sweeper = worker.Sweeper()
    sweeper()
    sweeper()
    cache.clear()
    sweeper()
    assert sweep.mock_calls == [call(everything=True), call(), call(everything=True)]


def test_a_new_worker_for_checks_leaves_running_analyses_alone(sweep):
    worker.Sweeper()()
    sweep.reset_mock()
    with patch.object(worker.checks, "sweep") as checks_alone:
        worker.Sweeper()()
    assert (checks_alone.mock_calls, sweep.mock_calls) == ([call(everything=True)], [])


def test_a_full_sweep_that_fails_is_retried(sweep):
    sweep.side_effect = [OperationalError, 0]
    sweeper = worker.Sweeper()
    with pytest.raises(OperationalError):
        sweeper()
    sweeper()
    assert sweep.mock_calls == [call(everything=True)] * 2


def test_a_worker_shuts_down_only_when_idle_after_work(monkeypatch):
    monkeypatch.setattr(state, "should_stop", None)
    shutdown = worker.IdleShutdown()
    stops = []
    for done, running in [(0, ()), (0, ()), (1, ("search",)), (1, ("search",)), (2, ()), (2, ())]:
        monkeypatch.setattr(state, "all_total_count", [done])
        monkeypatch.setattr(state, "reserved_requests", running)
        shutdown()
        stops.append(state.should_stop is not None)
    assert stops == [False] * 5 + [True]


@pytest.mark.parametrize(
    ("done", "running", "waiting", "ends"),
    [
        ([0, 0, 0, 0], (), [1, 1, 1, 1], True),
        ([0, 0, 0, 0], (), [1, 0, 1, 1], False),
        ([0, 0, 0, 0], (), [None] * 4, False),
        ([0, 0, 1, 1], (), [9, 9, 9, 9], False),
        ([0, 0, 0, 0], ("search",), [9, 9, 9, 9], False),
    ],
)
def test_a_worker_ends_if_it_stays_idle_while_work_waits(monkeypatch, done, running, waiting, ends):
    monkeypatch.setattr(state, "active_requests", running)
    detector = worker.StallDetector("any")
    with patch.object(worker, "queue_length", side_effect=waiting), patch("os._exit") as end:
        for count in done:
            monkeypatch.setattr(state, "all_total_count", [count])
            detector()
    assert end.called == ends
