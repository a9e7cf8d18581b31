"""Results cached by round must equal the results loaded without the cache."""

import pytest
from django.db import transaction

from tests.support.events import make_event, play, seat
from tournaments.core.changes import locked
from tournaments.models import Score
from tournaments.results.queries import latest_results as module
from tournaments.results.queries.latest_results import latest_results
from tournaments.results.queries.stage_results import results_of
from tournaments.results.services import results


@pytest.mark.django_db(transaction=True)
def test_only_a_round_that_has_changed_is_loaded_again(owner, monkeypatch):
    event = make_event(owner, 5, format="swiss", rounds_planned=3)
    stage, first = event.stages.get(), seat(event)
    for match in first:
        play(match, 1, 0)
    second, loads, load = seat(event), [], module._load
    monkeypatch.setattr(module, "_load", lambda some: loads.extend(some.values()) or load(some))

    def loaded():
        loads.clear()
        assert latest_results(stage) == results_of(stage)
        return [round_.number for round_ in loads]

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

    with locked(second[0]):  # a change that is not limited to one round
        Score.objects.update(place=1)
        assert latest_results(stage) == results_of(stage)
    assert loaded() == [1, 2]
    with transaction.atomic():
        play(second[0], 0, 1, revision=1)
        latest_results(stage)
        transaction.set_rollback(True)
    assert loaded() == []
