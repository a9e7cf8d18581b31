from celery import shared_task

from tournaments.services import analyses, checks, rechecks, standings_snapshots


@shared_task(name=checks.TASK)
def check(pk: int) -> None:
    checks.run_check(pk)


@shared_task(name=analyses.TASK)
def analyse(pk: int) -> None:
    analyses.run_analysis(pk)


@shared_task(name=standings_snapshots.TASK)
def rank(event: int) -> None:
    standings_snapshots.publish_snapshot(event)


def sweep(everything: bool = False) -> None:
    """With `everything`, the broker has lost all that it held, so nothing waits to be overdue."""
    if everything:
        rechecks.follow_all()
    checks.sweep(everything)
    analyses.sweep(everything)
