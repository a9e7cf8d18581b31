"""A spreadsheet's import is planned without a lock, and planned again if its data changes."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.events import make_event, play, seat, table
from tournaments.core.errors import Conflict
from tournaments.entries.services.entries import NewEntry, add_entries
from tournaments.files.imports.entries import EntriesImporter
from tournaments.files.imports.people import PeopleImporter
from tournaments.files.imports.ranking import EventImporter
from tournaments.files.imports.results import ResultsImporter
from tournaments.files.imports.table import Choices
from tournaments.models import Change, Check, Game, Person, Score

NAMES = b"Name\nZed\nYan"
RESULTS = b"Table,Score 1,Score 2\n1,3,1\n2,0,2.5"


def interrupted(importer, *changes):
    """Makes one of the changes after each plan, just before the lock is taken."""
    lock, left = importer._lock, list(changes)

    def change_then_lock(people_too):
        if left:
            left.pop(0)()
        return lock(people_too)

    importer._lock = change_then_lock
    return importer


def test_a_preview_writes_nothing(owner):
    event = make_event(owner)
    seat(event)
    for importer, file in (
        (PeopleImporter(owner, event.olympiad), NAMES),
        (EntriesImporter(owner, event), NAMES),
        (EventImporter(owner, event.olympiad, "Go", "generic"), NAMES),
        (ResultsImporter(owner, event), RESULTS),
    ):
        with CaptureQueriesContext(connection) as queries:
            assert importer.preview(file, "", Choices()).counts["created"] == 2
        assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_people_who_are_added_meanwhile_are_not_added_again(owner):
    event = make_event(owner, ["Ada"])
    other = make_event(owner, 0, event.olympiad)
    changes = [
        lambda name=name, to=to: add_entries(owner, to, [NewEntry(name)])
        for name, to in (("Zed", other), ("Yan", event), ("Xia", other), ("Wu", other))
    ]
    plan = interrupted(EntriesImporter(owner, event), *changes).apply(NAMES, "", Choices())
    assert plan.counts == {"created": 1, "updated": 0, "unchanged": 1}
    assert sorted(name for _rank, name, _points in table(event)) == ["Ada", "Yan", "Zed"]
    assert Person.objects.count() == 5


def test_a_result_that_is_saved_meanwhile_is_not_overwritten(owner):
    event = make_event(owner)
    first, _second = seat(event)
    with pytest.raises(Conflict, match="corrects saved results"):
        interrupted(ResultsImporter(owner, event), lambda: play(first, 0, 9)).apply(
            RESULTS, "", Choices()
        )
    assert list(Score.objects.order_by("id").values_list("units", flat=True)) == [0, 90_000]


def test_imported_results_are_stored_as_typed_ones_are(owner, checked):
    def stored(event):
        games = Game.objects.filter(match__round__stage__event=event).order_by("id")
        of_games = [
            Score.objects.filter(game__in=games).order_by("id"),
            Check.objects.filter(game__in=games).order_by("id"),
            Change.objects.filter(event=event, text__contains="the result.").order_by("id"),
        ]
        varying = {"id", "match_id", "game_id", "seat_id", "event_id", "olympiad_id", "entries"}
        return [
            {k: bool(v) if k.endswith("at") else v for k, v in row.items() if k not in varying}
            for rows in (games, *of_games)
            for row in rows.values()
        ]

    typed, imported = make_event(owner, seed=1), make_event(owner, seed=1)
    first, second = seat(typed)
    seat(imported)
    with checked():
        play(first, 3, 1)
        play(second, 0, 2.5)
        ResultsImporter(owner, imported).apply(RESULTS, "", Choices())
    assert len(stored(typed)) == 2 + 4 + 2 + 2
    assert stored(imported) == stored(typed)


def test_everyone_in_a_long_list_gets_an_id_of_their_own(owner):
    names = "\n".join(["Name", *(f"Player {number}" for number in range(600))])
    PeopleImporter(owner, make_event(owner, 0).olympiad).apply(names.encode(), "", Choices())
    ids = set(Person.objects.values_list("uuid", flat=True))
    assert (len(ids), {one.version for one in ids}) == (600, {4})
