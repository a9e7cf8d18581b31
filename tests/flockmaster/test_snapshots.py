import shutil
import sqlite3
from contextlib import closing

import pytest

from flockmaster.storage import files, snapshots
from tournaments.core.signals import round_seating


@pytest.fixture
def live(tmp_path, settings, monkeypatch):
    settings.DATA_DIR = tmp_path
    path = tmp_path / "live.sqlite3"
    monkeypatch.setattr(files, "live_file", lambda: path)
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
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
    monkeypatch.setattr(snapshots, "ROOM_FOR_RESULTS", 2 * shutil.disk_usage(tmp_path).free)
    round_seating.send(None)
    assert "nearly full" in caplog.text
    assert not list(tmp_path.glob("snapshots/*"))
