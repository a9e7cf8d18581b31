"""Checking results. The database is the truth, and the broker only a doorbell."""

import logging
from datetime import timedelta
from functools import partial

from celery import current_app
from django.db import DatabaseError, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.errors import Conflict, Refused
from tournaments.models import Check, Game, User
from tournaments.queries.matches import sitting_at, stored_slip
from tournaments.queries.rights import Right
from tournaments.rules.slips import Finding, examine
from tournaments.services.changes import changing, log, reason_given, touch

logger = logging.getLogger(__name__)

TASK = "tournaments.check"
MOST_ATTEMPTS = 5
PATIENCE = timedelta(seconds=5)
SWEPT_AT_ONCE = 500


def ring(task: str, pk: int) -> bool:
    """Tell a worker that a row waits. If the broker is down, the sweep tells it later."""
    try:
        current_app.signature(task).delay(pk)
    except Exception as error:  # each broker fails with errors of its own
        logger.warning("Could not send %s for %d: %s", task, pk, error)
        return False
    return True


def request_check(game: Game) -> None:
    """Write the pending check in the result's own transaction."""
    check = Check.objects.create(game=game, revision=game.revision)
    transaction.on_commit(partial(ring, TASK, check.pk))


def sweep(everything: bool = False) -> int:
    """Send again whatever has waited too long. Answers how many were sent."""
    now = timezone.now()
    waiting = Check.objects.filter(status=Check.Status.PENDING).order_by("sent_at")
    if not everything:
        waiting = waiting.exclude(sent_at__range=(now - PATIENCE, now))[:SWEPT_AT_ONCE]
    sent = []
    for pk in list(waiting.values_list("pk", flat=True)):
        if not ring(TASK, pk):
            break
        sent.append(pk)
    for start in range(0, len(sent), SWEPT_AT_ONCE):
        Check.objects.filter(pk__in=sent[start : start + SWEPT_AT_ONCE]).update(sent_at=now)
    return len(sent)


def run_check(pk: int) -> None:
    """Give a pending check its verdict. Running it twice, or too late, does no harm."""
    pending = Check.objects.filter(pk=pk, status=Check.Status.PENDING)
    check = pending.select_related("__".join(Check.path)).first()
    if check is None:
        return
    if check.attempts >= MOST_ATTEMPTS:
        message = _("The check could not run. The result is saved, and counts.")
        _conclude(check, Check.Status.FAILED, Finding((message,)))
        return
    # Counted beforehand, so that a check that takes its worker down also runs out of attempts.
    pending.update(attempts=F("attempts") + 1)
    try:
        finding = _examine(check.game)
    except DatabaseError:
        raise
    except Exception:
        logger.exception("Check %d could not run.", pk)
        ring(TASK, pk)
        return
    sound = Check.Status.VERIFIED if check.game.record else Check.Status.PLAUSIBLE
    _conclude(check, Check.Status.FLAGGED if finding.faults else sound, finding)


def accept_check(actor: User, check: Check, reason: str) -> None:
    """Let a flagged result stand."""
    with changing(actor, Right.RUN, check):
        _check_current(check)
        if check.status != Check.Status.FLAGGED:
            raise Refused(_("Only a flagged result needs accepting."))
        if not check.game.scores.exists():
            raise Refused(_("This game has no score yet. Enter one with the record first."))
        if check.accepted_at:
            return
        check.accepted_reason = reason_given(reason)
        check.accepted_at, check.accepted_by = timezone.now(), actor
        check.save()
        match = check.game.match
        log(
            actor,
            check,
            gettext_noop("{match}, game {number} ({all}): accepted the flagged result: {reason}"),
            entries=match.seats.values_list("entry_id", flat=True),
            match=match,
            number=check.game.number,
            reason=check.accepted_reason,
        )


def retry_check(actor: User, check: Check) -> None:
    with changing(actor, Right.RUN, check):
        _check_current(check)
        if check.status == Check.Status.FAILED:
            check.status, check.attempts, check.message = Check.Status.PENDING, 0, ""
            check.sent_at = timezone.now()
            check.save()
            text = gettext_noop("{match}, game {number}: sent the check again.")
            log(actor, check, text, match=check.game.match, number=check.game.number)
            transaction.on_commit(partial(ring, TASK, check.pk))


def _check_current(check: Check) -> None:
    if check.revision != check.game.revision:
        raise Conflict(_("This game has been corrected in the meantime. Look at it again."))


def _examine(game: Game) -> Finding:
    size = game.match.seats.count()
    scores = list(game.scores.select_related("seat"))
    playing = tuple(sorted(game.record_seats or [score.seat.position for score in scores]))
    sitting = sitting_at(game.match, game.number, size, playing)
    return examine(stored_slip(game, scores, size), sitting)


def _conclude(check: Check, status: str, finding: Finding) -> None:
    # A correction deletes the pending check, so a verdict on what it replaced lands nowhere.
    pending = Check.objects.filter(pk=check.pk, status=Check.Status.PENDING)
    with transaction.atomic():
        if finding.faults:  # it shows in the standings; first, as changes lock in this order
            touch(check.game.match.round.stage.event)
        pending.update(status=status, message=" ".join(finding.faults), action=finding.action)
