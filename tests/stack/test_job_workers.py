"""Jobs in real workers, and an export beside real changes."""

import sqlite3
from contextlib import ExitStack, closing

import psycopg
import pytest

from tests.support.servers import wait_until
from tests.support.site import Web, Worker

WRITE_ARCHIVE = """
from pathlib import Path
from benchmarks.jobs import made_up_archive
Path("large.json").write_bytes(made_up_archive(300, 20))
"""
EXPORT_BESIDE_A_CHANGE = """
import io, zipfile
from concurrent.futures import ThreadPoolExecutor
from tests.support.events import make_event, play, seat
from tournaments.files.archive.packing import write_archive
owner = User.objects.get()
[match] = seat(event := make_event(owner, 2))
saved = []
def save_once(share):
    if not saved:
        saved.append(ThreadPoolExecutor().submit(play, match, 7, 1).result(timeout=10))
write_archive(owner, event.olympiad, out := io.BytesIO(), save_once)
print(Game.objects.count(), b"entered the result" in zipfile.ZipFile(out).read("olympiad.json"))
"""


def count(site, rows):
    url = site.env.get("DATABASE_URL")
    database = psycopg.connect(url) if url else sqlite3.connect(site.data / "flockmaster.sqlite3")
    with closing(database):
        return database.execute(f"SELECT count(*) FROM tournaments_{rows}").fetchone()[0]


def import_survives(site, kill_its_worker):
    site.python(WRITE_ARCHIVE)
    with site.signed_in_session() as http:
        files = {"file": (site.folder / "large.json").read_bytes()}
        url = http.post(f"{site.url}/olympiads/import/", {"again": "on"}, files=files).url
        wait_until(lambda: count(site, "olympiad WHERE hidden_by_id > 0"), "the import to begin")
        kill_its_worker()
        wait_until(lambda: "The archive is imported." in http.get(url).text, "the job to end")
    assert count(site, "job WHERE attempts = 2") == 1
    # With the olympiad of one event and 30 people that the archive was made from.
    assert [count(site, rows) for rows in ("olympiad", "event", "person")] == [2, 21, 330]


def test_a_laptop_starts_a_worker_for_a_job_and_again_if_it_is_killed(new_site, on_sqlite):
    site = on_sqlite(new_site()).start()
    assert not site.child("jobs")
    import_survives(site, lambda: site.child("jobs").kill())


def test_a_server_with_no_worker_for_jobs_runs_them_too(on_postgres, redis_url):
    with ExitStack() as stack:
        site = stack.enter_context(on_postgres(Web(REDIS_URL=redis_url)))
        stack.enter_context(Worker(site))
        worker = stack.enter_context(Worker(site, queue="analysis"))
        import_survives(site, lambda: (worker.kill(), worker.start()))


@pytest.mark.parametrize("database", ["on_sqlite", "on_postgres"])
def test_an_export_neither_blocks_nor_includes_a_result_saved_meanwhile(
    new_site, request, database
):
    site = request.getfixturevalue(database)(new_site())
    assert site.python(EXPORT_BESIDE_A_CHANGE) == "1 False"
