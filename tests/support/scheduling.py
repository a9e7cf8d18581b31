"""Which tests share a worker, and in what order they start."""

from itertools import groupby

import pytest

# Each worker that needs one of these starts its own, so all their users go to one worker.
STARTED_ONCE = ("site", "postgres_server")
# A file that uses one of these builds something for its tests to share.
BUILT_PER_FILE = {"on_sqlite", "sample_olympiad"}
SLOW = {*STARTED_ONCE, *BUILT_PER_FILE, "new_site"}


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: takes many seconds, so it starts early")


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since tests of real servers spend much of their time waiting."""
    return (yield) + 1


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    """Start the slow tests first, so that no worker is left alone with one at the end."""
    if not hasattr(config, "workerinput"):
        return (yield)
    for path, tests in groupby(items, lambda item: item.path):
        _group(path, list(tests))
    yield
    items.sort(key=_rank)
    return None


def _group(path, tests):
    fixtures = {name for test in tests for name in test.fixturenames}
    names = [name for name in STARTED_ONCE if name in fixtures]
    if names or fixtures & BUILT_PER_FILE:
        for test in tests:
            test.add_marker(pytest.mark.xdist_group(names[0] if names else path.stem))


def _rank(item):
    if item.get_closest_marker("xdist_group"):
        return 0
    return 1 if item.get_closest_marker("slow") or SLOW.intersection(item.fixturenames) else 2
