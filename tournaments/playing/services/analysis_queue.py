"""Runs analyses, the most urgent first. The database holds their state; the queue only signals."""

import logging
from datetime import timedelta
from time import monotonic

from django.db import DatabaseError
from django.db.models import F, QuerySet
from django.utils import timezone

from games.base import Setup
from games.parts import Data
from tournaments.core.queues import enqueue, queue_length
from tournaments.models.analyses import Analysis
from tournaments.playing.queries.analyses import setup_of
from tournaments.playing.queries.equipment import built_in_equipment
from tournaments.playing.queries.variations import replier_of

logger = logging.getLogger(__name__)

TASK = "tournaments.analyse"
MAX_ATTEMPTS = 3
RESEND_AFTER = timedelta(seconds=30)
# Long, because a worker reports no progress while it compiles a search for the first time.
WORKER_TIMEOUT = timedelta(minutes=3)
_PROGRESS_EVERY = 0.5  # seconds
_SHORT = 5  # seconds; an analysis this short writes no progress, to leave the database to saves
_SWEEP_BATCH = 500

Status, Requester = Analysis.Status, Analysis.Requester


class _Superseded(Exception):
    """The analysis was deleted, or another worker has taken it over."""


class _GivesWay(Exception):
    """It is a visitor's, and a more urgent one is waiting."""


def run_next() -> None:
    """Each message runs one analysis: the most urgent, and of those the shortest."""
    waiting = Analysis.objects.filter(status=Status.PENDING)
    urgency = Requester.values.index
    queue = [
        (urgency(who), *rest) for who, *rest in waiting.values_list("requester", "seconds", "pk")
    ]
    for *_order, pk in sorted(queue):
        if run_analysis(pk):
            return


def run_analysis(pk: int) -> bool:
    """Returns False if it is no longer pending, or is outdated."""
    waiting = Analysis.objects.filter(pk=pk, status=Status.PENDING)
    analysis = waiting.select_related("event", "game", "kit").first()
    if analysis is None:
        return False
    subject = analysis.game or analysis.kit
    if subject and subject.revision != analysis.revision:
        waiting.delete()
        return False
    # Count the attempt first, so that an analysis that crashes its worker is not retried for ever.
    attempt = analysis.attempts + 1
    claim = waiting.filter(attempts=analysis.attempts)
    if not claim.update(status=Status.RUNNING, attempts=attempt, heard_at=timezone.now()):
        return False
    mine = Analysis.objects.filter(pk=pk, status=Status.RUNNING, attempts=attempt)
    try:
        found = _compute(analysis, mine)
    except _Superseded:
        pass
    except _GivesWay:
        mine.update(status=Status.PENDING, percent=0, attempts=F("attempts") - 1)
        enqueue(TASK, pk)
    except DatabaseError:
        raise
    except Exception:
        logger.exception("Analysis %d could not run.", pk)
        _retry_or_fail(mine)
        enqueue(TASK, pk)
    else:
        mine.update(status=Status.DONE, percent=100, found=found)
    return True


def sweep(everything: bool = False) -> int:
    """Enqueues again the analyses whose message or worker was lost. Returns how many."""
    now = timezone.now()
    silent = Analysis.objects.filter(status=Status.RUNNING)
    waiting = Analysis.objects.filter(status=Status.PENDING).order_by("heard_at")
    if not everything:
        # Each range extends into the future too, since a laptop's clock may be set back.
        silent = silent.exclude(heard_at__range=(now - WORKER_TIMEOUT, now + WORKER_TIMEOUT))
        waiting = waiting.exclude(heard_at__range=(now - RESEND_AFTER, now + RESEND_AFTER))
    if silent.exists():
        _retry_or_fail(silent)
    # While the queue has messages, a pending analysis may just be waiting behind a long one.
    if not waiting.exists() or (not everything and queue_length(TASK) != 0):
        return 0
    sent = 0
    for pk in list(waiting.values_list("pk", flat=True)[:_SWEEP_BATCH]):
        if not enqueue(TASK, pk):
            break
        Analysis.objects.filter(pk=pk, status=Status.PENDING).update(heard_at=now)
        sent += 1
    return sent


def _retry_or_fail(running: QuerySet[Analysis]) -> None:
    running.filter(attempts__gte=MAX_ATTEMPTS).update(status=Status.FAILED)
    running.update(status=Status.PENDING, percent=0)


def _compute(analysis: Analysis, mine: QuerySet[Analysis]) -> Data:
    reported_at = monotonic()
    urgent = Analysis.objects.filter(
        status=Status.PENDING, requester__in=(Requester.DESK, Requester.OFFICIAL)
    )

    def progress(done: float) -> None:
        nonlocal reported_at
        if analysis.seconds <= _SHORT or monotonic() - reported_at < _PROGRESS_EVERY:
            return
        reported_at = monotonic()
        if not mine.update(percent=min(99, int(100 * done)), heard_at=timezone.now()):
            raise _Superseded
        if analysis.requester == Requester.VISITOR and done < 1 and urgent.exists():
            raise _GivesWay

    if game := analysis.game:
        text, setup = game.record, setup_of(game)
        if analysis.line:
            text = (
                replier_of(game).variation(text, analysis.from_move, analysis.line.split()).record
            )
    else:
        equipment = analysis.kit or built_in_equipment(analysis.event)
        text, setup = equipment.text if equipment else "", Setup(analysis.players, analysis.options)
    return analysis.study.run(text, setup, analysis.seconds, progress)
