"""Fixtures for real servers: Redis, PostgreSQL and a running site."""

import os
import shutil
from contextlib import ExitStack, closing

import pytest
from django.core.files import locks

from tests.support.servers import NotInstalled, Postgres, Redis
from tests.support.site import ORGANISER, Site

ON_POSTGRES = bool(os.environ.get("TEST_ON_POSTGRES"))


def skip_unless_ci(reason):
    """Skip a test that lacks something it needs, such as a program. In CI, fail it instead."""
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(f"LEFT OUT: {reason}")


def _serve(kind, **options):
    try:
        server = kind(**options)
    except NotInstalled as missing:
        skip_unless_ci(str(missing))
    with server:
        yield server


@pytest.fixture(scope="session")
def redis_server():
    yield from _serve(Redis)


@pytest.fixture
def redis_url(redis_server):
    redis_server.empty()
    return redis_server.url


@pytest.fixture(scope="session")
def postgres_server():
    yield from _serve(Postgres, durable=False)


@pytest.fixture
def postgres_url(postgres_server):
    return postgres_server.new_database()


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if ON_POSTGRES:
        from django.conf import settings

        settings.DATABASES["default"]["PORT"] = request.getfixturevalue("postgres_server").port


@pytest.fixture(scope="session")
def on_sqlite(tmp_path_factory, worker_id):
    """`on_sqlite(site)` gives it a migrated database, with the organiser's token in it.

    Migrating takes longer than most tests, so it is done once for all workers, and copied.
    """
    own = tmp_path_factory.getbasetemp()
    folder = own if worker_id == "master" else own.parent
    data, token = folder / "migrated", folder / "token.txt"
    with (folder / "migrated.lock").open("a") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not token.exists():
            with closing(Site(FLOCKMASTER_DATA=str(data))) as first:
                token.write_text(first.token())

    def prepare(site):
        site.data.mkdir()
        for file in data.glob("flockmaster.sqlite3*"):
            shutil.copy(file, site.data)
        site.tokens[ORGANISER] = token.read_text()
        return site

    return prepare


@pytest.fixture(scope="session")
def on_postgres(postgres_server):
    """As `on_sqlite`, with a database of the site's own on PostgreSQL."""
    migrated = postgres_server.new_database()
    with closing(Site(DATABASE_URL=migrated)) as first:
        token = first.token()

    def prepare(site):
        site.env["DATABASE_URL"] = postgres_server.new_database(copy_of=migrated)
        site.tokens[ORGANISER] = token
        return site

    return prepare


@pytest.fixture(scope="session")
def site(request):
    """One running site that tests share: each makes an olympiad of its own on it.

    They share the organiser's people too, so a test that previews names needs names of its own.
    """
    prepare = request.getfixturevalue("on_postgres" if ON_POSTGRES else "on_sqlite")
    with prepare(Site()) as running:
        yield running


@pytest.fixture
def new_site():
    """A factory for empty sites that are not yet started. They are removed after the test."""
    with ExitStack() as stack:

        def make(*arguments, **settings):
            made = Site(*arguments, **settings)
            stack.callback(made.close)
            return made

        yield make
