from celery import shared_task

from tournaments.playing.services import analyses
from tournaments.results.services import checks, rechecks
from tournaments.standings.services import snapshots


@shared_task(name=checks.TASK)
def check(pk: int) -> None:
    checks.run_check(pk)


@shared_task(name=analyses.TASK)
def analyse(pk: int) -> None:
    analyses.run_analysis(pk)


@shared_task(name=snapshots.TASK)
def rank(event: int) -> None:
    snapshots.publish_snapshot(event)


def sweep(everything: bool = False) -> None:
    """Enqueue overdue work again or, with `everything` (the broker was emptied), all pending."""
    if everything:
        rechecks.remove_outdated_flags()
    checks.sweep(everything)
    analyses.sweep(everything)
