import gc

from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate


class FlockmasterConfig(AppConfig):
    name = "flockmaster"

    def ready(self) -> None:
        from flockmaster import celery  # noqa: F401  (makes ours the current Celery app)
        from flockmaster.storage import snapshots
        from tournaments.core.signals import round_seating

        # Standings make many small objects and no cycles. At Python's usual pace, collecting
        # takes as long as the work, and more so the larger the field.
        gc.set_threshold(10_000, 50, 50)
        round_seating.connect(snapshots.before_round)
        pre_migrate.connect(snapshots.before_migration, apps.get_app_config("tournaments"))
