"""Whether a database's tables are those that this version expects."""

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader


def is_ours(database: BaseDatabaseWrapper) -> bool:
    return any(name.startswith("tournaments_") for name in database.introspection.table_names())


def is_behind(database: BaseDatabaseWrapper) -> bool:
    """Whether it lacks a migration. Refuses one that has a migration unknown to this version."""
    loader = MigrationLoader(database)
    applied = set(loader.applied_migrations)
    if any(app == "tournaments" for app, _ in applied - set(loader.disk_migrations)):
        raise CommandError(
            "This data was written by a newer version of Flockmaster. Upgrade this one to use it."
        )
    return not applied.issuperset(loader.graph.nodes)


def bring_up_to_date() -> None:
    with (settings.DATA_DIR / "migration.lock").open("a") as lock:
        locks.lock(lock, locks.LOCK_EX)  # `serve` and `token` may well start together
        if is_behind(connection):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
