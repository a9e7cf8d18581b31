"""Starting and running jobs. Each user's jobs run one at a time."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from hashlib import sha256
from io import BytesIO
from typing import IO, Any

from django.core.exceptions import PermissionDenied
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F, QuerySet
from django.http import Http404
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from tournaments.core.cache import TemporaryValues
from tournaments.core.errors import Refused
from tournaments.core.long_work import Progress, paced
from tournaments.core.queues import enqueue, queue_length
from tournaments.jobs.kinds import KINDS, Kind, Outcome
from tournaments.jobs.queries import percentages
from tournaments.jobs.services.process_locks import Work, is_under_way, process_lock
from tournaments.models import Olympiad, User
from tournaments.models.jobs import UNFINISHED, FilePart, Job

logger = logging.getLogger(__name__)

TASK = "tournaments.job"
MOST_ATTEMPTS = 3
MOST_UNFINISHED = 10  # for each user
KEPT_FOR = timedelta(days=1)
PART_BYTES = 2**20

_worker_wanted = TemporaryValues("job-worker-wanted", 10)


def start_job(
    user: User, kind: Kind, olympiad: Olympiad | None = None, upload: bytes = b"", **options: Any
) -> Job:
    """Queues the job, or returns the same one if it is not finished yet."""
    asked = [kind.key, olympiad and olympiad.pk, sha256(upload).hexdigest(), options]
    key = sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()
    values = {"kind": kind.key, "olympiad": olympiad, "options": options}
    values["language"] = translation.get_language()
    unfinished = user.jobs.filter(status__in=UNFINISHED)
    with transaction.atomic():
        job, new = unfinished.get_or_create(user=user, key=key, defaults=values)
        if new:
            if kind.title and unfinished.count() > MOST_UNFINISHED:
                raise Refused(_("Too many of your jobs are waiting. Let one of them finish first."))
            _delete(user.jobs.filter(key=key).exclude(pk=job.pk))  # with any outdated download
            store_file(job, BytesIO(upload))
            transaction.on_commit(partial(_send, job.pk))
    return job


def store_file(job: Job, file: IO[bytes]) -> None:
    """Replaces the job's file."""
    with _while_it_exists(job):
        job.parts.all().delete()
    for data in paced(iter(partial(file.read, PART_BYTES), b"")):
        with _while_it_exists(job):
            FilePart.objects.create(job=job, data=data)


def run_job(pk: int) -> None:
    """Running it twice does no harm. If the user has another job under way, it is left to wait."""
    unfinished = Job.objects.filter(pk=pk, status__in=UNFINISHED)
    if (user := unfinished.values_list("user", flat=True).first()) is None:
        return
    with process_lock(Work.JOBS, user, wait=1) as held:
        job = unfinished.first() if held else None
        if job:
            with translation.override(job.language):
                if outcome := _attempt(job):
                    _end(job, outcome)


def sweep() -> None:
    """Enqueues again the jobs whose message was lost or whose worker died, and deletes old ones."""
    old = Job.objects.filter(ended_at__lt=timezone.now() - KEPT_FOR)
    if old.exists():
        _delete(old)
    oldest = dict(Job.objects.filter(status__in=UNFINISHED).values_list("user", "pk"))
    for user, pk in oldest.items():
        if not is_under_way(Work.JOBS, user):
            _worker_wanted.set()
            died = Job.objects.filter(user=user, status=Job.Status.RUNNING)
            if died.exists():
                _mark_as_waiting(user, died)
            if queue_length(TASK) == 0:
                _send(pk)


def worker_wanted() -> bool:
    """Whether `serve` should start its worker for jobs."""
    return bool(_worker_wanted.get())


def forget_jobs(olympiads: QuerySet[Olympiad]) -> None:
    """Deletes what could hold the name of someone who is anonymised: downloads and outcomes."""
    _delete(Job.objects.filter(olympiad__in=olympiads))


def _send(pk: int) -> None:
    _worker_wanted.set()
    enqueue(TASK, pk)


def _mark_as_waiting(user: int, died: QuerySet[Job]) -> None:
    with process_lock(Work.JOBS, user) as held:
        if held:
            died.update(status=Job.Status.WAITING)


def _attempt(job: Job) -> Outcome | None:
    """Returns None if the job should be tried again."""
    if job.attempts >= MOST_ATTEMPTS:
        message = _(
            "This was interrupted %(count)d times, and has been given up. Check that the computer "
            "has disk space and memory to spare, then start it again."
        )
        return Outcome(message % {"count": job.attempts}, failed=True)
    # Count the attempt first, so that a job that crashes its worker also runs out of attempts.
    _row(job).update(status=Job.Status.RUNNING, attempts=F("attempts") + 1)
    try:
        return KINDS[job.kind].work(job, _progress_bar(job))
    except Refused as refusal:
        return Outcome(refusal.message, failed=True)
    except (PermissionDenied, Http404):
        return Outcome(_("Your role here does not allow that."), failed=True)
    except (OperationalError, InterfaceError, OSError) as error:
        logger.warning("Job %d was interrupted: %s", job.pk, error)
        return None
    except Exception:
        logger.exception("Job %d failed.", job.pk)
        return Outcome(_("Something went wrong. The site's log has the details."), failed=True)


def _progress_bar(job: Job) -> Progress:
    last = -1

    def show(share: float) -> None:
        nonlocal last
        if int(100 * share) != last:
            percentages.set(job.pk, last := int(100 * share))

    show(0)
    return show


@transaction.atomic
def _end(job: Job, outcome: Outcome) -> None:
    status = Job.Status.FAILED if outcome.failed else Job.Status.DONE
    ended = _row(job).update(status=status, outcome=outcome._asdict(), ended_at=timezone.now())
    if ended and not outcome.filename:
        job.parts.all().delete()


def _row(job: Job) -> QuerySet[Job]:
    # After a backup is restored, another job may have the same id.
    return Job.objects.filter(pk=job.pk, created_at=job.created_at)


@contextmanager
def _while_it_exists(job: Job) -> Iterator[None]:
    with transaction.atomic():
        if not _row(job).select_for_update():
            raise Refused(_("Someone has removed this in the meantime."))
        yield


@transaction.atomic
def _delete(jobs: QuerySet[Job]) -> None:
    # Locked first, so that no part of a file is added in between.
    locked = list(jobs.select_for_update().values_list("pk", flat=True))
    Job.objects.filter(pk__in=locked).delete()
