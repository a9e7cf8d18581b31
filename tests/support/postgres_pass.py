"""Which tests `./test --postgres` runs: those that depend on the database."""

from tests.support.stack import ON_POSTGRES


def pytest_configure(config):
    config.addinivalue_line("markers", "sqlite_only: repeats queries that others run on PostgreSQL")


def pytest_collection_modifyitems(config, items):
    if ON_POSTGRES:
        chosen = list(chosen_from(items))
        config.hook.pytest_deselected(items=list(set(items).difference(chosen)))
        items[:] = chosen


def chosen_from(items):
    """Skip browser tests. Keep one case of each page test, which is enough to run its queries."""
    pages = set()
    for item in items:
        fixtures = set(item.fixturenames)
        if "browser" in fixtures or item.get_closest_marker("sqlite_only"):
            continue
        if "client" in fixtures:
            if item.function in pages:
                continue
            pages.add(item.function)
        if fixtures & {"django_db_setup", "site"} or item.get_closest_marker("django_db"):
            yield item
