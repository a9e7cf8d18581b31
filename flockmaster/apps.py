import gc

from django.apps import AppConfig, apps
from django.db.backends.signals import connection_created
from django.db.models.signals import pre_migrate


class FlockmasterConfig(AppConfig):
    name = "flockmaster"

    def ready(self) -> None:
        # Imported here, because they need the models to be loaded.
        from flockmaster import celery  # noqa: F401  (makes ours the current Celery app)
        from flockmaster.storage import checkpoints, snapshots
        from tournaments.core.signals import round_seating

        # Standings make many small objects and no cycles. With the default thresholds,
        # garbage collection takes as long as the work itself, or longer in a large event.
        gc.set_threshold(10_000, 50, 50)
        connection_created.connect(checkpoints.on_connection)
        round_seating.connect(snapshots.before_round)
        pre_migrate.connect(snapshots.before_migration, apps.get_app_config("tournaments"))
