from django.apps import AppConfig


class FlockmasterConfig(AppConfig):
    name = "flockmaster"

    def ready(self) -> None:
        from flockmaster import celery  # noqa: F401  (makes ours the current Celery app)
