import shutil
import sqlite3
import threading
from contextlib import closing

import pytest

from flockmaster.storage import backups, files, snapshots
from tournaments.core.signals import round_seating


@pytest.fixture
def live(tmp_path, settings, monkeypatch):
    settings.DATA_DIR = tmp_path
    path = tmp_path / "live.sqlite3"
    monkeypatch.setattr(files, "live_file", lambda: path)
    monkeypatch.setattr(snapshots, "ROUND_WAIT_SECONDS", 60)
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as database:
        database.executescript("PRAGMA journal_mode=WAL; CREATE TABLE round (number)")
        yield database


def last_round(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT max(number) FROM round").fetchone()[0]


def test_the_last_twenty_rounds_each_have_a_snapshot(live, tmp_path):
    for number in range(1, 24):
        live.execute("INSERT INTO round VALUES (?)", [number])
        round_seating.send(None)
    kept = sorted((tmp_path / "snapshots").iterdir())
    assert [last_round(path) for path in kept] == list(range(4, 24))


def test_a_snapshot_that_fails_does_not_stop_the_round(live, tmp_path, caplog):
    (tmp_path / "snapshots").write_text("a file where the folder should be")
    round_seating.send(None)
    assert "No snapshot was taken" in caplog.text


def test_no_snapshot_is_taken_on_a_nearly_full_disk(live, tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(backups, "ROOM_FOR_RESULTS", 2 * shutil.disk_usage(tmp_path).free)
    round_seating.send(None)
    assert "nearly full" in caplog.text
    assert not list(tmp_path.glob("snapshots/*"))


@pytest.mark.parametrize(("budget", "rounds"), [(3_500_000, [3, 4, 5]), (1000, [5])])
def test_snapshots_keep_to_their_budget_but_the_latest_stays(
    live, tmp_path, monkeypatch, budget, rounds
):
    monkeypatch.setitem(snapshots.BUDGETS, "round", snapshots.Budget(20, budget))
    live.execute("CREATE TABLE filler AS SELECT zeroblob(1000000)")
    before_restore = snapshots.take("restore")
    (tmp_path / "snapshots" / "tmp1234.part").write_text("left by a crash")
    for number in range(1, 6):
        live.execute("INSERT INTO round VALUES (?)", [number])
        round_seating.send(None)
    first, *kept = sorted((tmp_path / "snapshots").iterdir())
    assert first == before_restore
    assert [last_round(path) for path in kept] == rounds


def test_a_slow_snapshot_holds_up_no_round_and_no_save(live, tmp_path, monkeypatch):
    copying, disk_ready = threading.Event(), threading.Event()
    monkeypatch.setattr(snapshots, "ROUND_WAIT_SECONDS", 0)
    monkeypatch.setattr(files, "PAGES_PER_FLUSH", 1)
    monkeypatch.setattr("os.fsync", lambda _: (copying.set(), disk_ready.wait(60)))
    live.execute("INSERT INTO round VALUES (1)")
    try:
        round_seating.send(None)
        assert copying.wait(60)
        live.execute("INSERT INTO round VALUES (2)")  # this connection never waits for a lock
        round_seating.send(None)
    finally:
        disk_ready.set()
    snapshots.take("restore")  # which waits for its turn
    assert [last_round(path) for path in sorted(tmp_path.glob("snapshots/*"))] == [1, 2]
