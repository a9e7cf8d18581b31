"""Keeps each configured copy current.

No change sends a message, so a save pays nothing. The sweep compares versions instead, which also
gathers a burst of changes into one update, and catches up after an outage, a restart or a restore.
"""

import logging
import time

from tournaments.core.cache import TemporaryValues
from tournaments.core.queues import enqueue, queue_length
from tournaments.models import Olympiad
from tournaments.publishing.building import Outdated
from tournaments.publishing.copying import inventory_of, lock_on, update_copy
from tournaments.publishing.destinations import Configured, configured
from tournaments.publishing.problems import NotPublished, Problem
from tournaments.publishing.queries import Attempt, attempt_key, attempts, awaited_since
from tournaments.publishing.versions import whole_version

logger = logging.getLogger(__name__)

TASK = "tournaments.publish"
LONGEST_REST = 5  # seconds after an update; a short one is followed by a rest as long as itself
LONGEST_PAUSE = 30  # seconds after a failure; from 2, it doubles each time

_worker_wanted = TemporaryValues("publishing-worker-wanted", 10)


def sweep() -> None:
    due = [
        number
        for number, setting in configured().items()
        if _is_due(_last(number, setting), _olympiad(number, setting)) and _is_idle(setting)
    ]
    if due:
        _worker_wanted.set()
        nothing_queued = queue_length(TASK) == 0
        for number in due:
            if not awaited_since.get(number):
                awaited_since.set(number, time.time())
            if nothing_queued:
                enqueue(TASK, number)


def worker_wanted() -> bool:
    """Whether `serve` should start its worker for publishing."""
    return bool(_worker_wanted.get())


def keep_current(number: int) -> None:
    """The worker's task. Running it twice does no harm."""
    awaited_since.delete(number)
    if (setting := configured().get(number)) is None:
        return
    olympiad, last = _olympiad(number, setting), _last(number, setting)
    if _is_due(last, olympiad) and (attempt := _attempt(number, olympiad, setting, last)):
        attempts.set(attempt_key(number, setting), attempt)


def _attempt(
    number: int, olympiad: Olympiad | None, setting: Configured, last: Attempt
) -> Attempt | None:
    version, began, worked = whole_version(olympiad), time.time(), time.process_time()
    try:
        if not last.current_at:
            last = last._replace(current_at=inventory_of(number, setting.destination).current_at)
            attempts.set(attempt_key(number, setting), last)
        update = update_copy(
            number, olympiad, setting.destination, thorough=not last.version, wait=1
        )
    except Outdated:
        return last._replace(version="")
    except NotPublished as failure:
        if failure.problem == Problem.BUSY:
            return None
        if failure.problem != last.problem:
            logger.warning("The public copy of olympiad %d is behind. %s", number, failure)
        return _failed(last, failure.problem)
    except Exception:
        if last.problem != Problem.UNEXPECTED:
            logger.exception("The public copy of olympiad %d is behind.", number)
        return _failed(last, Problem.UNEXPECTED)
    if last.failures:
        logger.warning("The public copy of olympiad %d has caught up.", number)
    rest = min(time.process_time() - worked, LONGEST_REST)
    problem = Problem.FAULTY_PAGES if update.failed else None
    return Attempt(version, began, problem, next_at=time.time() + rest)


def _failed(last: Attempt, problem: Problem) -> Attempt:
    pause = min(2 ** min(last.failures + 1, 10), LONGEST_PAUSE)
    return Attempt("", last.current_at, problem, last.failures + 1, time.time() + pause)


def _olympiad(number: int, setting: Configured) -> Olympiad | None:
    found = Olympiad.objects.filter(pk=number).first()
    return found if found and setting.is_for(found) else None


def _last(number: int, setting: Configured) -> Attempt:
    return attempts.get(attempt_key(number, setting), Attempt())


def _is_due(last: Attempt, olympiad: Olympiad | None) -> bool:
    resting = 0 < last.next_at - time.time() <= LONGEST_PAUSE  # longer if the clock was set back
    return not resting and last.version != whole_version(olympiad)


def _is_idle(setting: Configured) -> bool:
    try:
        with lock_on(setting.destination) as free:
            return free
    except NotPublished:  # a bad address, which the worker reports
        return True
