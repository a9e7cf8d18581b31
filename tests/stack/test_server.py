"""The server set-up: PostgreSQL and Redis, by configuration alone."""

import pytest

from tests.stack.steps import enter, points, seated_match, status
from tests.support.servers import wait_until
from tests.support.site import Site


@pytest.fixture(scope="module")
def started(on_postgres, redis_server):
    redis_server.empty()
    with on_postgres(Site(REDIS_URL=redis_server.url)) as site:
        yield site


@pytest.fixture
def server(started):
    wait_until(started.is_ready, "the site to be healthy")
    return started


def test_a_result_is_checked_without_any_sqlite_file(server):
    _, match = seated_match(server)
    enter(server, match)
    assert server.verdict(match)["status"] == "plausible"
    assert not list(server.data.glob("**/*.sqlite3"))


@pytest.mark.parametrize("fault", ["stopped", "frozen"])
def test_a_result_is_saved_without_redis_and_checked_once_it_is_back(server, redis_server, fault):
    event, match = seated_match(server)
    with getattr(redis_server, fault)():
        enter(server, match)
        assert status(server, match) == "pending"
        assert points(server, event) == [1, 0]
        assert server.get("/").status_code == 200
    assert server.verdict(match)["status"] == "plausible"


def test_the_site_explains_a_stopped_database_and_recovers_with_it(server, postgres_server):
    _, match = seated_match(server)
    with postgres_server.stopped():
        refusal = server.request("PUT", f"matches/{match}/games/1/", {"scores": [15, 12]})
        page = server.get("/")
        assert refusal.status_code == page.status_code == server.get("/healthz").status_code == 503
        assert "database is not answering" in refusal.json()["detail"]
        assert "database is not answering" in page.text
    enter(server, match)
    assert server.verdict(match)["status"] == "plausible"
    assert "Traceback" not in server.output


def test_the_deployment_check_is_clean_behind_a_proxy(new_site, postgres_url, redis_url):
    site = new_site(
        FLOCKMASTER_URL="https://games.example.org", DATABASE_URL=postgres_url, REDIS_URL=redis_url
    )
    report = site.command("check", "--deploy", "--fail-level", "WARNING").stdout
    assert report == "System check identified no issues (0 silenced).\n"


@pytest.mark.parametrize(
    ("setting", "value", "message"),
    [
        ("DATABASE_URL", "mysql://127.0.0.1/games", "DATABASE_URL must look like"),
        ("DATABASE_URL", "postgres://127.0.0.1:{port}/games", "The database could not be used"),
        ("REDIS_URL", "localhost", "REDIS_URL must look like"),
        ("FLOCKMASTER_DATA", __file__, "File exists"),
    ],
)
def test_a_wrong_setting_is_explained_in_one_line(new_site, setting, value, message):
    site = new_site()
    site.env[setting] = value.format(port=site.port)  # where nothing listens
    done = site.command("token", "ada", check=False)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert done.stderr.count("\n") == 1
