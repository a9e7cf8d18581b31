"""What spares readers work must give them just what the long way gives."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import transaction

from tests.support.events import make_event, play, seat
from tournaments.models import Score
from tournaments.queries import kept_rounds
from tournaments.queries.kept_rounds import latest_results
from tournaments.queries.sharing import shared
from tournaments.queries.stages import results_of
from tournaments.services import results
from tournaments.services.changes import locked


@pytest.mark.django_db(transaction=True)
def test_only_a_round_that_has_changed_is_loaded_again(owner, monkeypatch):
    event = make_event(owner, 5, format="swiss", rounds_planned=3)
    stage, first = event.stages.get(), seat(event)
    for match in first:
        play(match, 1, 0)
    second, loads, load = seat(event), [], kept_rounds._load
    monkeypatch.setattr(kept_rounds, "_load", lambda some: loads.extend(some) or load(some))

    def loaded():
        loads.clear()
        assert latest_results(stage) == results_of(stage)
        return [version[1] for version in loads]

    assert (loaded(), loaded()) == ([1, 2], [])
    play(second[0], 1, 0)
    assert loaded() == [2]
    play(first[0], 0, 1, revision=1)
    assert loaded() == [1]
    results.clear_game(owner, first[1], 1, 1)
    assert loaded() == [1]
    results.set_absent(owner, second[1], [second[1].seats.first().entry_id])
    assert loaded() == [2]
    results.end_match(owner, first[1])
    assert loaded() == [1]

    with locked(second[0]):  # a change that does not say which round it keeps to
        Score.objects.update(place=1)
        assert latest_results(stage) == results_of(stage)
    assert loaded() == [1, 2]
    with transaction.atomic():
        play(second[0], 0, 1, revision=1)
        latest_results(stage)
        transaction.set_rollback(True)
    assert loaded() == []


def test_readers_at_the_same_moment_share_one_computation():
    runs, together = [], threading.Barrier(4)

    def work_out():
        runs.append(threading.Event().wait(0.05))
        return "figures"

    def read(_reader):
        together.wait()
        return shared("standings", work_out, 60)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(read, range(4))) == ["figures"] * 4
    assert len(runs) == 1
