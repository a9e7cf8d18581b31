from celery import shared_task

import tournaments.awards.services.jobs  # declares its kinds of job
import tournaments.files.archive.jobs
import tournaments.publishing.zips  # noqa: F401
from tournaments.jobs.services import hidden_olympiads, jobs
from tournaments.playing.services import analysis_queue, automatic_analyses
from tournaments.publishing import services as publishing
from tournaments.results.services import checks, rechecks
from tournaments.standings.services import snapshots


@shared_task(name=checks.TASK)
def check(pk: int) -> None:
    checks.run_check(pk)


@shared_task(name=analysis_queue.TASK)
def analyse(pk: int) -> None:
    analysis_queue.run_next()  # which may be more urgent than this one


@shared_task(name=snapshots.TASK)
def rank(event: int) -> None:
    snapshots.publish_snapshot(event)


@shared_task(name=jobs.TASK)
def job(pk: int) -> None:
    jobs.run_job(pk)


@shared_task(name=publishing.TASK)
def publish(olympiad: int) -> None:
    publishing.keep_current(olympiad)


def sweep(everything: bool = False) -> None:
    """Enqueue overdue work again or, with `everything` (the broker was emptied), all pending."""
    if everything:
        rechecks.remove_outdated_flags()
    checks.sweep(everything)
    analysis_queue.sweep(everything)
    hidden_olympiads.sweep()
    jobs.sweep()
    publishing.sweep()
    automatic_analyses.sweep()
