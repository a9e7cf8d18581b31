"""Bringing a folder up to date with the command."""

import json
import shutil
from contextlib import suppress
from unittest.mock import patch

import pytest
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.publishing.copies import files_in, pages_in, publish, reachable, text_of
from tests.support.events import FIVE_THREE, make_event, play, seat
from tests.support.playing import one_table, save_record, sweep_analyses
from tournaments.entries.services import entries
from tournaments.events.services import olympiads
from tournaments.models import Olympiad
from tournaments.models.analyses import Analysis
from tournaments.people.services import anonymising, people
from tournaments.playing.services.analyses import analyse_game
from tournaments.publishing.problems import NotPublished, Problem
from tournaments.publishing.replays import Frames
from tournaments.publishing.stores.folder import FolderStore
from tournaments.publishing.versions import _tables_of_an_event, whole_version
from tournaments.publishing.visitor import Visitor
from tournaments.rounds.services import undoing

pytestmark = pytest.mark.sqlite_only


def change(olympiad, **settings):
    olympiad.refresh_from_db()
    olympiads.change_olympiad(olympiad.organiser, olympiad, olympiad.revision, **settings)


def person(event, name):
    return event.olympiad.participants.get(person__name=name)


def rendered(olympiad, folder):
    """Publish, and return the paths of the pages that were rendered."""
    with patch.object(Visitor, "get", autospec=True, side_effect=Visitor.get) as get:
        publish(olympiad, folder)
    return {call.args[1].path for call in get.call_args_list}


def test_what_is_no_longer_public_goes_and_the_rest_equals_a_new_copy(
    event, owner, folder, tmp_path
):
    olympiad, ben = event.olympiad, person(event, "Ben Okri")
    publish(olympiad, folder)
    steps = [
        (lambda: (play(event.matches[1], 1, 2), seat(event)), ""),
        (lambda: undoing.take_back(owner, event.stages.get().rounds.last()), "Round 2"),
        (lambda: people.change_person(owner, ben, ben.revision, name="Ben Jonson"), "Okri"),
        (lambda: anonymising.anonymise(owner, person(event, "Cy Twombly")), "Twombly"),
        (lambda: change(olympiad, short_names=True), "Lovelace"),
    ]
    for step, gone in steps:
        assert gone in text_of(folder)
        step()
        publish(olympiad, folder)
        assert not gone or gone not in text_of(folder)
        if gone == "Twombly":  # the last step renders everything again
            publish(olympiad, tmp_path / "new")
            assert pages_in(folder) == pages_in(tmp_path / "new")


def test_only_what_changed_is_rendered_and_written(event, owner, folder):
    olympiad = event.olympiad
    other = make_event(owner, ["Eve Arden", "Flo Rida"], olympiad, name="Other")
    seat(other)
    own, others = f"/events/{event.pk}/", f"/events/{other.pk}/"
    publish(olympiad, folder)
    before = files_in(folder)
    assert rendered(olympiad, folder) == set()
    assert files_in(folder) == before

    inodes = {path: path.stat().st_ino for path in folder.rglob("*.*")}
    play(event.matches[1], 1, 2)
    assert rendered(olympiad, folder) & {own, others} == {own}
    written = {p.relative_to(folder).as_posix() for p in inodes if p.stat().st_ino != inodes[p]}
    assert written == {name for name, data in files_in(folder).items() if data != before[name]}
    assert not {f"events/{other.pk}.html", f"events/{event.pk}-about.html"} & written

    entries.add_entries(owner, event, [entries.NewEntry("Gus Dudgeon")])
    assert rendered(olympiad, folder) & {own, others} == {own}
    eve = person(event, "Eve Arden")
    people.change_person(owner, eve, eve.revision, name="Eve Best")
    assert rendered(olympiad, folder) & {own, others} == {others}
    anonymising.anonymise(owner, person(event, "Flo Rida"))
    assert rendered(olympiad, folder) & {own, others} == {others}
    change(olympiad, currency="EUR")
    assert rendered(olympiad, folder) & {own, others, f"{own}about/"} == {f"{own}about/"}


def test_an_events_content_covers_its_results_and_rulings():
    covered = {model.__name__ for model, _path, _columns in _tables_of_an_event()}
    assert {"Seat", "Score", "Check", "Starter", "Override", "Penalty", "Report"} <= covered
    assert {"Analysis", "Member", "Award"} <= covered


def test_a_copy_has_only_the_reviews_that_officials_asked_for(owner, folder, checked):
    def replay():
        return (folder / f"matches/{match.pk}-games-1.html").read_text(encoding="utf-8")

    event, match = one_table(owner)
    with checked():
        save_record(match, FIVE_THREE.format("Ada", "Ben"))
    before = whole_version(event.olympiad)
    sweep_analyses()
    publish(event.olympiad, folder)
    assert (Analysis.objects.count(), whole_version(event.olympiad)) == (1, before)
    assert ("Game review" in replay(), "Try an" in replay()) == (False, False)
    with checked():
        analyse_game(owner, match.games.get(), "review")
    publish(event.olympiad, folder)
    assert ("<polyline" in replay(), "Try it" in replay()) == (True, False)


def test_a_replay_is_drawn_once(owner, folder):
    event, match = one_table(owner)
    save_record(match, FIVE_THREE.format("Ada", "Ben"))
    publish(event.olympiad, folder)
    play(match, 9, 7, game=2)
    with patch.object(Frames, "script") as script:
        publish(event.olympiad, folder)
    assert not script.called
    [script] = folder.glob("matches/*.js")
    assert f"matches/{script.name}" in reachable(files_in(folder))


def test_the_queries_do_not_grow_with_the_players(owner, tmp_path):
    counts = []
    for players in (4, 12):
        event = make_event(owner, players, format="swiss")
        seat(event)
        with CaptureQueriesContext(connection) as queries:
            publish(event.olympiad, tmp_path / str(players))
        counts.append(len(queries))
    assert counts[1] <= counts[0]


def test_a_private_olympiad_takes_only_its_own_files_away(event, folder):
    (folder / "events").mkdir(parents=True)
    theirs = {"CNAME": b"example.org", "events/poster.html": b"Come along"}
    for name, data in theirs.items():
        (folder / name).write_bytes(data)
    publish(event.olympiad, folder)
    change(event.olympiad, public=False)
    assert "is private, so it has no public pages. Removed" in publish(event.olympiad, folder)
    assert files_in(folder) == theirs
    assert sorted(path.name for path in folder.iterdir()) == ["CNAME", "events"]
    with pytest.raises(CommandError, match="is private") as failure:
        publish(event.olympiad, folder)
    assert failure.value.returncode == 1


def test_a_deleted_olympiads_copy_is_removed_only_by_the_install_that_wrote_it(
    owner, folder, tmp_path
):
    olympiad = make_event(owner).olympiad
    number = olympiad.pk
    publish(olympiad, folder)
    elsewhere = shutil.copytree(folder, tmp_path / "elsewhere")
    olympiads.delete_olympiad(owner, olympiad)
    with pytest.raises(CommandError, match=f"There is no olympiad {number}"):
        publish(number, elsewhere)
    assert files_in(elsewhere) == files_in(folder)
    assert "Removed" in publish(number, folder)
    assert files_in(folder) == {}


def test_nothing_goes_out_if_it_is_made_private_while_it_is_rendered(event, folder):
    def get(visitor, page, real=Visitor.get):
        if page.name == "olympiad":
            content = real(visitor, page)
            change(Olympiad.objects.get(), public=False)
            return content
        return real(visitor, page)

    with patch.object(Visitor, "get", get), pytest.raises(CommandError, match="is private"):
        publish(event.olympiad, folder)
    assert not folder.exists()


@pytest.mark.parametrize("name", ["index.html", "updated.txt", "static/css/Site.css"])
def test_somebodys_own_file_is_never_replaced(event, folder, name):
    (folder / name).parent.mkdir(parents=True)
    (folder / name).write_text("Mine")
    with pytest.raises(CommandError, match="not part of it") as failure:
        publish(event.olympiad, folder)
    assert (failure.value.returncode, files_in(folder)) == (1, {name: b"Mine"})


def test_refusals_and_their_exit_codes(event, owner, folder, tmp_path):
    def refusal(olympiad, to):
        with pytest.raises(CommandError) as failure:
            publish(olympiad, to)
        return failure.value.returncode, str(failure.value)

    publish(event.olympiad, folder)
    before = files_in(folder)
    assert "a copy of other pages" in refusal(make_event(owner).olympiad, folder)[1]
    assert refusal(10**30, folder) == (1, f"There is no olympiad {10**30}.")
    assert refusal(event.olympiad, "") == (1, "Name a folder.")
    assert refusal(event.olympiad, folder / "updated.txt")[0] == 2
    assert refusal(event.olympiad, "nonsense://somewhere")[0] == 1
    assert files_in(folder) == before
    (folder / "index.html").write_text("<p>Our own front page")
    assert refusal(event.olympiad, folder)[0] == 1
    change(event.olympiad, public=False)
    publish(event.olympiad, folder)
    assert files_in(folder) == {"index.html": b"<p>Our own front page"}


def test_a_damaged_copy_is_repaired_and_its_list_cannot_reach_outside(event, folder, tmp_path):
    publish(event.olympiad, folder)
    before = pages_in(folder)
    shutil.rmtree(folder / "entries")
    (folder / f"events/{event.pk}.html").write_text("")
    (folder / "index.html.flockmaster-part").write_text("<ht")
    (outside := tmp_path / "outside.txt").write_text("Mine")
    listed = json.loads((folder / "flockmaster-copy.json").read_text())
    listed["files"] += ["../outside.txt", str(outside)]
    (folder / "flockmaster-copy.json").write_text(json.dumps(listed))
    publish(event.olympiad, folder)
    assert outside.exists()
    assert pages_in(folder) | {"flockmaster-copy.json": 0} == before | {"flockmaster-copy.json": 0}


def test_no_link_is_broken_after_any_write_or_failure(event, owner, folder):
    """Every seventh step fails, so each update takes several attempts."""
    steps = 0

    def checked(real):
        def step(store, *arguments):
            nonlocal steps
            if (steps := steps + 1) % 7 == 0:
                raise NotPublished(Problem.CANNOT_WRITE)
            real(store, *arguments)
            reachable(files_in(folder))

        return step

    def publish_in_the_end():
        for _attempt in range(20):
            with suppress(CommandError):
                return publish(event.olympiad, folder)
        raise AssertionError("It made no progress")

    with patch.multiple(
        FolderStore, write=checked(FolderStore.write), remove=checked(FolderStore.remove)
    ):
        publish_in_the_end()
        play(event.matches[1], 1, 2)
        seat(event)
        publish_in_the_end()
        assert len(list(folder.glob("rounds/*"))) == 2
        undoing.take_back(owner, event.stages.get().rounds.last())
        publish_in_the_end()
        assert len(list(folder.glob("rounds/*"))) == 1
        change(event.olympiad, public=False)
        publish_in_the_end()
    assert files_in(folder) == {}
