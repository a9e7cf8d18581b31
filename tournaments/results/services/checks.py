"""Checking results, and what the arbiter does about a verdict."""

import logging
from datetime import timedelta
from functools import partial

from django.db import DatabaseError, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.messages import joined, to_json
from tournaments.core.changes import changing, log, reason_given, renew_version
from tournaments.core.errors import Conflict, Refused
from tournaments.core.locks import event_lock
from tournaments.core.owners import with_owners
from tournaments.core.permissions import Right
from tournaments.core.queues import enqueue, queue_length
from tournaments.models import Check, Game, User
from tournaments.results.queries.matches import game_context_for, stored_result
from tournaments.results.queries.record_origins import doubts_about
from tournaments.rules.entered_results import Finding, examine
from tournaments.rules.sentences import result_message

logger = logging.getLogger(__name__)

TASK = "tournaments.check"
MOST_ATTEMPTS = 5
RESEND_AFTER = timedelta(seconds=5)
SWEPT_AT_ONCE = 500  # the sweep adds nothing to a queue this long


def request_check(game: Game) -> Check:
    """Create a pending check in the result's transaction, and enqueue it after the commit."""
    check = Check.objects.create(game=game, revision=game.revision)
    transaction.on_commit(partial(enqueue, TASK, check.pk))
    return check


def sweep(everything: bool = False) -> int:
    """Enqueue overdue checks again, as far as the queue has room. Returns how many."""
    now = timezone.now()
    # A check that was tried before may have crashed the worker, so the others go first.
    waiting = Check.objects.filter(status=Check.Status.PENDING).order_by("attempts", "sent_at")
    if not everything:
        waiting = waiting.exclude(sent_at__range=(now - RESEND_AFTER, now))
    queued = queue_length(TASK) if waiting.exists() else None
    if queued is None or queued >= SWEPT_AT_ONCE:
        return 0
    with transaction.atomic():  # locked rows are skipped, so this cannot deadlock
        free = waiting.select_for_update(skip_locked=True).values_list("pk", flat=True)
        due = list(free[: SWEPT_AT_ONCE - queued])
        Check.objects.filter(pk__in=due).update(sent_at=now)
    return sum(enqueue(TASK, pk) for pk in due)


def run_check(pk: int) -> None:
    """Give a pending check its verdict. Running it twice, or too late, does no harm."""
    pending = Check.objects.filter(pk=pk, status=Check.Status.PENDING)
    check = with_owners(Check, pk)
    if check is None or check.status != Check.Status.PENDING:
        return
    if check.owners()[0].hidden_by_id:  # its import has not ended, and will enqueue it again
        return
    if check.attempts >= MOST_ATTEMPTS:
        _conclude(check, Check.Status.FAILED, Finding((result_message("check_failed"),)))
        return
    # Count the attempt first, so that a check that crashes its worker also runs out of attempts.
    pending.update(attempts=F("attempts") + 1)
    try:
        finding = _examine(check)
    except DatabaseError:
        raise
    except Exception:
        logger.exception("Check %d could not run.", pk)
        enqueue(TASK, pk)
        return
    passed = Check.Status.VERIFIED if check.game.record else Check.Status.PLAUSIBLE
    _conclude(check, Check.Status.FLAGGED if finding.faults else passed, finding)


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
        text = gettext_noop("{match}, game {number} ({all}): accepted the flagged result: {reason}")
        entries, reason = match.seats.values_list("entry_id", flat=True), check.accepted_reason
        log(
            actor,
            check,
            text,
            entries=entries,
            match=match,
            number=check.game.number,
            reason=reason,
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
            transaction.on_commit(partial(enqueue, TASK, check.pk))


def _check_current(check: Check) -> None:
    if check.revision != check.game.revision:
        raise Conflict(_("This game has been corrected in the meantime. Look at it again."))


def _examine(check: Check) -> Finding:
    game = check.game
    size, scores = game.match.seats.count(), list(game.scores.select_related("seat"))
    playing = tuple(sorted(game.record_seats or [score.seat.position for score in scores]))
    game_context = game_context_for(game.match, game.number, size, playing)
    finding = examine(stored_result(game, scores, size), game_context)
    return finding._replace(faults=(*finding.faults, *doubts_about(check)))


def _conclude(check: Check, status: str, finding: Finding) -> None:
    # A correction deletes the pending check, so a verdict on the old result updates no row.
    # FAILED is included because another worker may have given up while this one was running.
    undecided = [Check.Status.PENDING, Check.Status.FAILED]
    open_ = Check.objects.filter(pk=check.pk, status__in=undecided)
    message = joined("space", finding.faults)
    verdict: dict[str, object] = {"message": message, "message_json": to_json(message)}
    verdict |= {"status": status, "action": finding.action}
    event = check.game.match.round.stage.event
    if not finding.faults and not check.attempts:
        open_.update(**verdict)  # the usual case changes no standings, and waits for no lock
        return
    with event_lock(event):
        if open_.update(**verdict):
            renew_version(event)
