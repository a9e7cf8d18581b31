"""/healthz, and the pulse by which it knows that a worker is alive."""

from django.core.cache import cache
from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from flockmaster.celery import QUEUES

PULSE_SECONDS = 2


def pulse(queues: list[str]) -> None:
    for queue in queues:
        cache.set(f"worker:{queue}", True, 3 * PULSE_SECONDS)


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
    queues = {queue: cache.get(f"worker:{queue}", False) for queue in QUEUES}
    report = {"database": database, "worker": queues["checks"], "queues": queues}
    return JsonResponse(report, status=200 if database else 503)
