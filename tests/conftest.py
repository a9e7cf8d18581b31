import gc
import os

import pytest
from hypothesis import settings

from tournaments.core.cache import clear_all

pytest_plugins = [
    "tests.support.people",
    "tests.support.stack",
    "tests.support.browser",
    "tests.support.events",
    "tests.support.scheduling",
]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

# Playwright keeps an event loop running in the main thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

# At Python's usual pace, a tenth of the run goes on looking for cycles.
gc.set_threshold(100_000, 10, 100)


@pytest.fixture(autouse=True)
def _empty_cache():
    clear_all()


def pytest_collection_modifyitems(config, items):
    """On PostgreSQL, run only the tests whose database that changes."""
    if os.environ.get("TEST_ON_POSTGRES"):
        config.hook.pytest_deselected(items=[item for item in items if not _uses_database(item)])
        items[:] = filter(_uses_database, items)


def pytest_collection_finish():
    gc.freeze()  # the modules that are loaded by now are never garbage


def _uses_database(item):
    fixtures = {"django_db_setup", "site"}.intersection(item.fixturenames)
    return bool(fixtures or item.get_closest_marker("django_db"))
