"""A user's jobs, their progress and their files."""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet, Sum
from django.db.models.functions import Length
from django.utils import timezone

from tournaments.core.cache import TemporaryValues, worker_heartbeats
from tournaments.core.permissions import Visitor
from tournaments.jobs.kinds import KINDS
from tournaments.models import Official, Olympiad, Role
from tournaments.models.jobs import FilePart, Job

WORKER_STARTS_WITHIN = timedelta(seconds=20)

# By job. Not in the database, where each update would compete with saves.
percentages = TemporaryValues("job-percentage", 3600)


class ShownJob(NamedTuple):
    job: Job
    title: str
    percentage: int


def visible_jobs(visitor: Visitor) -> QuerySet[Job]:
    """Returns the visitor's own jobs, except in olympiads that they no longer own."""
    owned = Official.objects.filter(user_id=visitor.pk or 0, role=Role.OWNER).values("olympiad")
    titled = [kind.key for kind in KINDS.values() if kind.title]
    theirs = Job.objects.filter(user_id=visitor.pk or 0, kind__in=titled)
    return theirs.filter(Q(olympiad=None) | Q(olympiad__in=owned)).select_related("olympiad")


def shown(job: Job) -> ShownJob:
    percentage = percentages.get(job.pk, 0) if job.status == Job.Status.RUNNING else 0
    return ShownJob(job, KINDS[job.kind].title, percentage)


def recent_jobs(visitor: Visitor, olympiad: Olympiad | None = None) -> list[ShownJob]:
    if not visitor.is_authenticated:
        return []
    jobs = visible_jobs(visitor)
    return [shown(job) for job in (jobs.filter(olympiad=olympiad) if olympiad else jobs)[:10]]


def lacks_a_worker(job: Job) -> bool:
    overdue = abs(timezone.now() - job.created_at) > WORKER_STARTS_WITHIN
    return job.status == Job.Status.WAITING and overdue and not worker_heartbeats.get("jobs")


def file_size(job: Job) -> int:
    return job.parts.aggregate(size=Sum(Length("data")))["size"] or 0


def file_parts(job: Job) -> Iterator[bytes]:
    """Yields the job's file. Raises if it is deleted meanwhile, so that it never seems whole."""
    ids = list(job.parts.order_by("id").values_list("id", flat=True))
    return (bytes(FilePart.objects.get(pk=pk).data) for pk in ids)
