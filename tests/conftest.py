import gc
import os

import pytest
from hypothesis import settings

from tournaments.core.cache import clear_all

pytest_plugins = [
    "tests.support.api_schema",
    "tests.support.people",
    "tests.support.stack",
    "tests.support.browser",
    "tests.support.events",
    "tests.support.postgres_pass",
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


def pytest_collection_finish():
    gc.freeze()  # the modules that are loaded by now are never garbage
