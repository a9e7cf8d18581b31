from celery import shared_task

from tournaments.services import checks


@shared_task(name=checks.TASK)
def check(pk: int) -> None:
    checks.run_check(pk)
