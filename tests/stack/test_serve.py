"""`flockmaster serve` on a laptop: SQLite, the embedded broker and real workers."""

import os
import re
import shutil
import signal
import socket
import sqlite3
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import psutil
import pytest

from tests.stack.steps import enter, seated_match, status
from tests.support.servers import all_ended, free_port, suspended, wait_until
from tests.support.site import Site, Web

unix_only = pytest.mark.skipif(os.name != "posix", reason="Windows has no process groups")


@pytest.fixture(scope="module")
def started(on_sqlite):
    with on_sqlite(Site()) as site:
        yield site


@pytest.fixture
def laptop(started):
    return started if started.running else started.start()


def test_it_prints_its_address_and_a_working_one_time_link(laptop):
    assert f"running at {laptop.url}/" in laptop.output
    assert 'type="password"' in laptop.http.get(laptop.first_account_url).text


def test_a_result_is_checked_and_its_round_has_a_snapshot(laptop):
    before = set(laptop.data.glob("snapshots/*"))
    _, match = seated_match(laptop)
    enter(laptop, match)
    assert laptop.verdict(match)["status"] == "plausible"
    (snapshot,) = set(laptop.data.glob("snapshots/*")) - before
    assert snapshot.name.endswith("before-round.sqlite3")


def wait_for_a_result_in_a_copy(site, folder):
    _, match = seated_match(site)
    enter(site, match)

    def in_a_copy():
        copy = shutil.copy(site.data / "flockmaster.sqlite3", folder)
        with closing(sqlite3.connect(copy)) as database, suppress(sqlite3.DatabaseError):
            games = "SELECT count(*) FROM tournaments_game WHERE match_id = ?"
            return database.execute(games, [match]).fetchone()[0]

    return wait_until(in_a_copy, "a checkpoint")


def test_once_idle_a_copy_of_the_database_file_has_the_latest_result(laptop, tmp_path):
    assert wait_for_a_result_in_a_copy(laptop, tmp_path) == 1


def test_web_checkpoints_without_serve(on_sqlite, tmp_path):
    with on_sqlite(Web()) as site:
        assert wait_for_a_result_in_a_copy(site, tmp_path) == 1


@unix_only
def test_the_analysis_worker_has_low_priority_and_no_idle_process_loads_numba(laptop):
    wait_until(lambda: laptop.health()["queues"]["analysis"], "the analysis worker")
    assert laptop.child("analysis").nice() == 19
    if psutil.LINUX:
        loaded = [part.path for each in laptop.processes() for part in each.memory_maps()]
        assert not [path for path in loaded if "llvmlite" in path]


def test_a_second_serve_on_the_same_data_points_to_the_first(laptop):
    second = laptop.command("serve", "--port", free_port(), check=False)
    assert second.returncode == 1
    assert f"already running on the data in {laptop.data}. Open {laptop.url}/ " in second.stderr


def test_a_busy_port_gets_a_clear_message(laptop, new_site):
    second = new_site().command("serve", "--port", laptop.port, check=False)
    assert second.returncode == 1
    assert second.stderr.startswith(f"Port {laptop.port} is already in use")


@pytest.mark.parametrize("sent", [0, 20_000_000])
def test_a_huge_upload_is_refused_whether_or_not_the_client_waits(laptop, sent):
    with closing(HTTPConnection("127.0.0.1", laptop.port, timeout=30)) as connection:
        headers = {"Content-Length": "20000000", "Accept-Encoding": "gzip"}
        connection.request("POST", "/api/v1/events/1/entries/import/", bytes(sent), headers)
        response = connection.getresponse()
        assert response.status == 413
        assert b"10 MB" in response.read()


def test_half_sent_requests_block_nobody_and_change_nothing(laptop):
    half_a_form = (
        f"POST /api/v1/olympiads/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 15\r\n"
        f"Authorization: Token {laptop.token()}\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\n\r\nname=Club"
    )
    with ExitStack() as stack:
        for _ in range(200):
            phone = stack.enter_context(socket.create_connection(("127.0.0.1", laptop.port), 30))
            phone.sendall(half_a_form.encode())
        assert laptop.get("/").status_code == 200
        phone.shutdown(socket.SHUT_WR)
        assert phone.recv(100).startswith(b"HTTP/1.1 400")


def test_a_busy_site_renders_for_visitors_in_a_process_that_it_can_do_without(laptop):
    event, match = seated_match(laptop)
    page = f"/events/{event}/tables/"

    def renderer_after_a_visit():
        assert laptop.get(page).status_code == 200
        return laptop.child("flockmaster.serving.renderer_process")

    def seen():
        return re.search(r'data-seen="(.+?)"', laptop.get(page, headers={"X-Seen": ""}).text)[1]

    renderer = wait_until(renderer_after_a_visit, "a renderer")
    wait_until(lambda: renderer.nice() > laptop.child("web").nice(), "its priority to drop")
    before = seen()
    assert laptop.get(page, headers={"X-Seen": before}).status_code == 204

    with suspended([renderer]):  # as if visitors had used up all that they can
        enter(laptop, match)
        assert laptop.verdict(match)["status"] == "plausible"
    wait_until(lambda: seen() != before, "the result to reach a visitor")
    renderer.kill()
    response = laptop.get(f"/events/{event}/crosstable/")
    assert (response.status_code, response.headers.get("X-Live")) == (200, None)


def test_killed_children_are_replaced_and_no_check_is_lost(laptop):
    _, match = seated_match(laptop)
    worker, web = laptop.child("checks"), laptop.child("web")
    orphans = web.children()
    worker.suspend()
    enter(laptop, match)
    assert status(laptop, match) == "pending"
    worker.kill()
    web.kill()
    wait_until(lambda: all_ended(orphans) and laptop.health(), "a new web server")
    assert laptop.verdict(match)["status"] == "plausible"


def test_a_check_left_pending_by_a_crash_is_enqueued_again(laptop):
    _, match = seated_match(laptop)
    laptop.child("checks").suspend()
    enter(laptop, match)
    laptop.kill()
    for path in laptop.data.glob("broker.sqlite3*"):
        path.write_bytes(b"what a power cut left" * 100)
    laptop.start()
    assert laptop.verdict(match)["status"] == "plausible"


@unix_only
def test_ctrl_c_stops_everything_quietly(laptop):
    processes, before = laptop.processes(), laptop.output
    os.killpg(laptop.process.pid, signal.SIGINT)
    assert laptop.process.wait(30) == 0
    assert all_ended(processes)
    assert laptop.output == f"{before}Flockmaster has stopped.\n"
    assert not (laptop.data / "flockmaster.sqlite3-wal").exists()


def test_children_do_not_outlive_a_killed_supervisor(laptop):
    processes = laptop.processes()
    laptop.process.kill()
    laptop.process.wait()
    wait_until(lambda: all_ended(processes), "the children to end")
    socket.create_server(("127.0.0.1", laptop.port)).close()


def test_serve_with_a_url_accepts_any_host_name_and_sigterm_stops_it(new_site, on_sqlite):
    site = on_sqlite(new_site("--url", "http://laptop.example:8000/")).start()
    assert "Phones in the hall reach it at http://laptop.example:8000/\n" in site.output
    assert site.get("/", headers={"Host": "renamed.example"}).status_code == 200
    assert site.child("web").environ()["FLOCKMASTER_URL"] == "http://laptop.example:8000"
    processes = site.processes()
    site.stop()
    assert all_ended(processes)
