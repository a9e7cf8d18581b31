from typing import Any

from django.core.management import CommandParser

from flockmaster.celery import QUEUES
from flockmaster.management import base
from flockmaster.processes import worker


class Command(base.Command):
    help = "Run one Celery worker. A worker for checks also enqueues overdue work again."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--queue", choices=QUEUES, help="take only this work (default: all)")

    def handle(self, *, queue: str | None, **options: Any) -> None:
        worker.run([queue] if queue else list(QUEUES))
