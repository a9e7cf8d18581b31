import shutil
import sqlite3
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from flockmaster import write_ahead_log
from flockmaster.embedded import store
from flockmaster.storage import checkpoints, files
from flockmaster.write_ahead_log import LOG_BYTES, Checkpointer
from tests.support.servers import wait_until


@pytest.fixture
def path(tmp_path):
    return tmp_path / "shared.sqlite3"


@pytest.fixture
def writer(path):
    with closing(store.connect(str(path), "CREATE TABLE result (filler)")) as connection:
        connection.execute("PRAGMA busy_timeout=0")
        yield connection


@pytest.fixture
def clock(monkeypatch):
    fake = SimpleNamespace(now=100, sleep=lambda seconds: None)
    fake.monotonic = lambda: fake.now
    monkeypatch.setattr(write_ahead_log, "time", fake)
    return fake


@pytest.fixture
def checkpointer(path, writer, clock):
    with closing(Checkpointer(path, durable=True)) as made:
        assert made.checkpoint()
        yield made


def save(writer, size=10):
    writer.execute("INSERT INTO result VALUES (zeroblob(?))", [size])


def results_in_a_copy(path):
    with closing(sqlite3.connect(shutil.copy(path, path.with_name("copy")))) as copy:
        return copy.execute("SELECT count(*) FROM result").fetchone()[0]


def test_no_connection_checkpoints_by_itself(path, writer, checkpointer, db):
    save(writer, 2 * LOG_BYTES)
    with files.opened(path) as database, database.cursor() as cursor:
        cursor.execute("INSERT INTO result VALUES (1)")
    assert results_in_a_copy(path) == 0


def test_no_checkpoint_runs_during_a_write(path, writer, checkpointer):
    save(writer)
    writer.execute("BEGIN IMMEDIATE")
    checkpointer.locker.execute("PRAGMA busy_timeout=0")
    assert not checkpointer.checkpoint()
    assert results_in_a_copy(path) == 0


def test_no_write_runs_during_a_checkpoint(path, writer, checkpointer):
    outcomes = []

    def write_at_that_moment(statement):
        try:
            save(writer)
        except sqlite3.OperationalError as error:
            outcomes.append((statement, error.sqlite_errorname))

    save(writer)
    checkpointer.copier.set_trace_callback(write_at_that_moment)
    assert checkpointer.checkpoint()
    assert outcomes == [("PRAGMA wal_checkpoint(PASSIVE)", "SQLITE_BUSY")]
    assert results_in_a_copy(path) == 1


def test_the_file_catches_up_after_an_idle_second_or_ten_busy_ones(
    path, writer, checkpointer, clock
):
    in_the_file = []
    for second in range(14):
        clock.now = 100 + second
        if second <= 11:
            save(writer)
        checkpointer.check()
        in_the_file.append(results_in_a_copy(path))
    assert in_the_file == [0] * 10 + [11, 11, 12, 12]


def test_the_log_stays_short_though_someone_is_always_reading(path, writer, checkpointer, clock):
    """Each read takes 30 ms, and the next begins as it ends."""
    log, sizes, waited = path.with_name(f"{path.name}-wal"), [], [0]
    readers = [files.reading(path)]

    def sleep(seconds):
        waited[0] += seconds
        if seconds >= 0.03:
            next_read()

    def next_read():
        readers.append(files.reading(path))
        readers.pop(0).close()

    clock.sleep = sleep
    for _ in range(30):
        next_read()
        save(writer, LOG_BYTES // 4)
        waited[0] = 0
        checkpointer.check()
        sizes.append(log.stat().st_size)
        assert waited[0] < 0.1
    readers.pop().close()
    assert max(sizes) < 2.5 * LOG_BYTES  # of the 7.5 that were written


def test_writers_are_not_kept_waiting_for_a_long_read(path, writer, checkpointer, clock):
    waits = []
    clock.sleep = waits.append
    with closing(files.reading(path)):
        for _ in range(5):
            save(writer, LOG_BYTES)
            checkpointer.check()
    assert len(waits) <= 1
    checkpointer.check()
    assert results_in_a_copy(path) == 5


def test_another_process_takes_over_when_the_checkpointer_ends(path, writer, monkeypatch):
    monkeypatch.setattr(checkpoints, "RETRY_SECONDS", 0.01)
    monkeypatch.setattr(checkpoints, "CHECK_SECONDS", 0.01)
    monkeypatch.setattr(write_ahead_log, "IDLE_SECONDS", 0)
    writer.execute("PRAGMA busy_timeout=20000")

    def saved_and_copied():
        size = path.stat().st_size
        save(writer, 100_000)
        wait_until(lambda: path.stat().st_size >= size + 90_000, "a checkpoint")

    with ExitStack() as stack:
        first = checkpoints.Candidate(path.with_name("lock"), {path: True})
        stack.callback(first.stop)
        saved_and_copied()
        second = checkpoints.Candidate(path.with_name("lock"), {path: True})
        stack.callback(second.stop)
        first.stop()
        saved_and_copied()
    assert results_in_a_copy(path) == 2
