"""Fixtures for the real parts: Redis, PostgreSQL and a running site."""

import os
from contextlib import ExitStack

import pytest

from tests.support.servers import Missing, Postgres, Redis
from tests.support.site import Site

ON_POSTGRES = bool(os.environ.get("TEST_ON_POSTGRES"))


def leave_out(reason):
    """Skip for want of a program, except in CI, where nothing may be left out."""
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(f"LEFT OUT: {reason}")


def _serve(kind, **options):
    try:
        server = kind(**options)
    except Missing as missing:
        leave_out(str(missing))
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
def site(request):
    """One running site that tests share: each makes an olympiad of its own on it."""
    database = request.getfixturevalue("postgres_server").new_database() if ON_POSTGRES else ""
    with Site(DATABASE_URL=database) as running:
        yield running


@pytest.fixture
def new_site():
    """Makes blank sites, not yet started, which are cleared away after the test."""
    with ExitStack() as stack:

        def make(*arguments, **settings):
            made = Site(*arguments, **settings)
            stack.callback(made.close)
            return made

        yield make
