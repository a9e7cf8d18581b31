"""Which tests `./test --postgres` runs: those that depend on the database."""

from tests.support.stack import ON_POSTGRES

DATABASE = {"django_db_setup", "db", "site"}
# Tests with one of these are about what pages say and do, which is the same on any database.
PAGES = {"browser", "client"}


def pytest_configure(config):
    for line in (
        "postgres: runs on PostgreSQL too, although it is about pages",
        "sqlite_only: repeats the queries of a test that runs on PostgreSQL",
    ):
        config.addinivalue_line("markers", line)


def pytest_collection_modifyitems(config, items):
    if ON_POSTGRES:
        config.hook.pytest_deselected(items=[item for item in items if not _is_chosen(item)])
        items[:] = filter(_is_chosen, items)


def _is_chosen(item):
    if item.get_closest_marker("sqlite_only"):
        return False
    if item.get_closest_marker("postgres"):
        return True
    fixtures = set(item.fixturenames)
    uses_database = fixtures & DATABASE or item.get_closest_marker("django_db")
    return bool(uses_database) and not fixtures & PAGES
