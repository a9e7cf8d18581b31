"""The kinds of job. A feature declares its own with `@job_kind`."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tournaments.core.long_work import Progress
from tournaments.models.jobs import Job


class Outcome(NamedTuple):
    """What a job's page says once it has ended."""

    message: str
    warnings: Sequence[str] = ()
    link: tuple[str, str] | None = None  # the address and label of the next step
    filename: str = ""  # if the job has stored a file to download
    failed: bool = False


Work = Callable[[Job, Progress], Outcome]


class Kind(NamedTuple):
    key: str  # stored with each job, so it cannot change
    title: Any  # empty for a job that its user is not shown
    work: Work


KINDS: dict[str, Kind] = {}


def job_kind(key: str, title: Any = "") -> Callable[[Work], Kind]:
    """Declare a job. It must check the user's rights, and be safe to run again after a crash."""

    def declare(work: Work) -> Kind:
        KINDS[key] = Kind(key, title, work)
        return KINDS[key]

    return declare
