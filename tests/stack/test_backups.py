import json
import sqlite3
from contextlib import closing

import pytest

from tests.stack.steps import enter, points, seated_match
from tests.support.site import Site


@pytest.fixture(scope="module")
def laptop(on_sqlite):
    with on_sqlite(Site()) as site:
        yield site


@pytest.fixture(scope="module")
def backup(laptop):
    """Taken while the site runs, after one result whose check is still pending."""
    event, match = seated_match(laptop)
    worker = laptop.child("checks")
    worker.suspend()
    enter(laptop, match)
    path = laptop.folder / "backup.sqlite3"
    laptop.command("backup", path)
    worker.resume()
    return path, event, match


def query(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(sql).fetchall()


def contents(path):
    """Every row, except the records of when each migration ran."""
    tables = query(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    names = {name for (name,) in tables} - {"django_migrations", "sqlite_sequence"}
    rows = {name: query(path, f"SELECT * FROM {name} ORDER BY 1") for name in names}
    return {name: [list(map(parsed, row)) for row in rows[name]] for name in names}


def parsed(cell):
    """Parse JSON before comparing it, because PostgreSQL reorders its keys."""
    try:
        return json.loads(cell)
    except (TypeError, ValueError):
        return cell


def altered(backup, path, *statements):
    path.write_bytes(backup.read_bytes())
    for statement in statements:
        query(path, statement)
    return path


def test_a_running_laptop_restores_a_backup_and_keeps_a_snapshot(laptop, backup):
    path, event, match = backup
    enter(laptop, match, game=2)
    assert points(laptop, event) == [2, 0]
    kept = laptop.command("restore", path).stdout.split(" is in ")[1].strip()
    assert points(laptop, event) == [1, 0]
    assert laptop.verdict(match)["status"] == "plausible"
    assert query(kept, "SELECT count(*) FROM tournaments_game") == [(2,)]


def test_the_host_downloads_a_backup_that_can_be_restored(laptop, tmp_path):
    event, match = seated_match(laptop)
    enter(laptop, match)
    with laptop.signed_in_session() as host:
        assert "Download a backup" in host.get(f"{laptop.url}/account/").text
        response = host.post(f"{laptop.url}/account/backup/")
    assert int(response.headers["Content-Length"]) == len(response.content)
    assert not list(laptop.data.glob("downloads/*"))
    (path := tmp_path / "downloaded.sqlite3").write_bytes(response.content)
    enter(laptop, match, game=2)
    laptop.command("restore", path)
    assert points(laptop, event) == [1, 0]


def test_data_moves_to_a_server_and_back_unchanged(backup, new_site, postgres_url, redis_url):
    path, event, match = backup
    server = new_site(DATABASE_URL=postgres_url, REDIS_URL=redis_url)
    server.command("restore", path)
    again = server.folder / "again.sqlite3"
    server.command("backup", again)
    assert contents(again) == contents(path)

    server.start()
    enter(server, match, game=2)  # new rows need ids beyond the restored ones
    assert points(server, event) == [2, 0]
    kept = server.command("restore", again).stdout.split(" is in ")[1].strip()
    assert points(server, event) == [1, 0]
    assert server.verdict(match)["status"] == "plausible"
    assert query(kept, "SELECT count(*) FROM tournaments_game") == [(2,)]


def test_an_invalid_backup_is_refused(laptop, backup, tmp_path):
    path, event, _ = backup
    (tmp_path / "text").write_text("Ada,Ben")
    (tmp_path / "cut").write_bytes(path.read_bytes()[:100_000])
    query(tmp_path / "foreign", "CREATE TABLE recipe (name)")
    newer = "INSERT INTO django_migrations VALUES (9999, 'tournaments', '9999_later', '2100-01-01')"
    altered(path, tmp_path / "newer", newer)
    before = points(laptop, event)
    for name, message in {
        "text": "is not a Flockmaster backup",
        "foreign": "is not a Flockmaster backup",
        "cut": "is damaged or incomplete",
        "newer": "newer version",
    }.items():
        done = laptop.command("restore", tmp_path / name, check=False)
        assert done.returncode
        assert message in done.stderr
    assert points(laptop, event) == before


def test_a_backup_never_replaces_another_kind_of_file(laptop, tmp_path):
    names = tmp_path / "names.csv"
    names.write_text("Ada,Ben")
    for path in (names, laptop.data / "flockmaster.sqlite3"):
        assert "Choose another name" in laptop.command("backup", path, check=False).stderr
    assert names.read_text() == "Ada,Ben"


@pytest.fixture
def older(backup, tmp_path):
    """A backup that lacks a migration."""
    undo = ("DROP TABLE django_session", "DELETE FROM django_migrations WHERE app = 'sessions'")
    return altered(backup[0], tmp_path / "older.sqlite3", *undo)


def test_an_older_backup_is_migrated_and_replaces_a_damaged_database(older, backup, new_site):
    site = new_site()
    site.data.mkdir()
    live = site.data / "flockmaster.sqlite3"
    live.write_bytes(b"what a failing disk left" * 100)
    site.command("restore", older)
    assert contents(live) == contents(backup[0])
    assert [kept.read_bytes()[:4] for kept in site.data.glob("snapshots/*.damaged")] == [b"what"]


def test_a_snapshot_is_taken_before_a_migration(older, new_site):
    site = new_site()
    site.data.mkdir()
    live = altered(older, site.data / "flockmaster.sqlite3")
    site.token()
    (snapshot,) = site.data.glob("snapshots/*before-migration.sqlite3")
    assert contents(snapshot) == contents(older)
    assert "django_session" in contents(live)
