"""/healthz, and the heartbeats that show which workers are alive."""

from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from flockmaster.celery import QUEUES
from tournaments.core.cache import worker_heartbeats


def record_heartbeat(queues: list[str]) -> None:
    for queue in queues:
        worker_heartbeats.set(queue)


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error:
        return False
    return True


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    database = _database_answers()
    queues = {queue: worker_heartbeats.get(queue, False) for queue in QUEUES}
    report = {"database": database, "worker": queues["checks"], "queues": queues}
    return JsonResponse(report, status=200 if database else 503)
