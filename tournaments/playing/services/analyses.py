"""Requesting and running analyses. The database holds their state; the queue only signals."""

import logging
from collections.abc import Iterable
from datetime import timedelta
from functools import partial
from time import monotonic

from django.db import DatabaseError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.base import Setup
from games.parts import Data, Study
from tournaments.core.changes import changing, log
from tournaments.core.errors import Conflict, Refused
from tournaments.core.locks import event_lock, organiser_lock
from tournaments.core.permissions import Right, require
from tournaments.core.queues import enqueue, queue_length
from tournaments.models import Equipment, Event, Game, User
from tournaments.models.analyses import MAX_SECONDS, Analysis
from tournaments.playing.queries import analyses
from tournaments.playing.queries.equipment import built_in_equipment, usual_players
from tournaments.results.queries.matches import match_detail
from tournaments.results.services import results
from tournaments.rules.entered_results import EnteredResult

logger = logging.getLogger(__name__)

TASK = "tournaments.analyse"
MAX_ATTEMPTS = 3
RESEND_AFTER = timedelta(seconds=30)
# Long, because a worker reports no progress while it compiles a search for the first time.
WORKER_TIMEOUT = timedelta(minutes=3)
_PROGRESS_EVERY = 0.5  # seconds
_SWEEP_BATCH = 500

Status = Analysis.Status


class _Superseded(Exception):
    """The analysis was deleted, or another worker has taken it over."""


def analyse_game(actor: User, game: Game, kind: str, seconds: int | None = None) -> Analysis:
    """Requests an analysis. An existing one is reused, unless it failed or had less time."""
    event = game.match.round.stage.event
    require(actor, Right.SCORE, event)
    # Not `changing`, which would refuse once the medals are awarded.
    with event_lock(event):
        if not Game.objects.filter(pk=game.pk, revision=game.revision).exists():
            raise _game_corrected()
        analyser = _analyser(analyses.game_analysers(game), kind)
        game.analyses.exclude(revision=game.revision).filter(applied=False).delete()
        players = len(game.record_seats)
        new = Analysis(event=event, game=game, revision=game.revision, players=players)
        existing = analyses.game_analyses(game).filter(kind=kind).first()
        return _request(new, existing, analyser, seconds)


def analyse_equipment(
    actor: User,
    event: Event,
    equipment: Equipment,
    kind: str,
    seconds: int | None = None,
    players: int | None = None,
) -> Analysis:
    require(actor, Right.SCORE, event)
    analyser = _analyser(analyses.equipment_analysers(event), kind)
    players = usual_players(event) if players is None else players
    if players not in event.engine.seats or not analyser.applies(equipment.text, Setup(players)):
        message = _("This cannot be played by %(players)d players.")
        raise Refused(message % {"players": players}, "players")
    with organiser_lock(event.olympiad):
        unchanged = Equipment.objects.filter(pk=equipment.pk, revision=equipment.revision)
        if equipment.pk and not unchanged.exists():
            raise Conflict(_("Someone has changed this in the meantime. Look at it again."))
        current = analyses.equipment_analyses(event, equipment)
        existing = next((a for a in current if (a.kind, a.players) == (kind, players)), None)
        new = Analysis(
            event=event, kit_id=equipment.pk, revision=equipment.revision, players=players
        )
        return _request(new, existing, analyser, seconds)


def apply_ruling(actor: User, analysis: Analysis) -> None:
    """Makes a finished adjudication the game's result. Its record is checked like any other."""
    with changing(actor, Right.RUN, analysis):
        if analysis.applied:
            return
        game, analyser = analysis.game, analysis.study
        if game is None or not analyser.rules_on_result or analysis.status != Status.DONE:
            raise Refused(_("Only a finished adjudication can become a result."))
        game.refresh_from_db()
        if game.revision != analysis.revision:
            raise _game_corrected()
        detail, found = match_detail(game.match), analysis.found or {}
        ruled = EnteredResult(record=analyser.ruling(game.record, found))
        result = results.validated(detail, game.number, ruled)
        results.store(actor, detail, game.number, result, game.revision, ruled=True)
        analysis.applied = True
        analysis.save(update_fields=["applied"])
        text = gettext_noop("{match}, game {number} ({all}): ruled by an estimated adjudication.")
        if found["proven"]:
            text = gettext_noop("{match}, game {number} ({all}): ruled by a proven adjudication.")
        entries = detail.result.seats
        log(actor, analysis, text, entries=entries, match=game.match, number=game.number)


def run_analysis(pk: int) -> None:
    """Runs a pending analysis. It is safe to call twice, or after the analysis is outdated."""
    waiting = Analysis.objects.filter(pk=pk, status=Status.PENDING)
    analysis = waiting.select_related("event", "game", "kit").first()
    if analysis is None:
        return
    subject = analysis.game or analysis.kit
    if subject and subject.revision != analysis.revision:
        waiting.delete()
        return
    # Count the attempt first, so that an analysis that crashes its worker is not retried for ever.
    attempt = analysis.attempts + 1
    claim = waiting.filter(attempts=analysis.attempts)
    if not claim.update(status=Status.RUNNING, attempts=attempt, heard_at=timezone.now()):
        return
    mine = Analysis.objects.filter(pk=pk, status=Status.RUNNING, attempts=attempt)
    try:
        found = _compute(analysis, mine)
    except _Superseded:
        return
    except DatabaseError:
        raise
    except Exception:
        logger.exception("Analysis %d could not run.", pk)
        _retry_or_fail(mine)
        enqueue(TASK, pk)
        return
    mine.update(status=Status.DONE, percent=100, found=found)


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

    def progress(done: float) -> None:
        nonlocal reported_at
        if monotonic() - reported_at >= _PROGRESS_EVERY:
            reported_at = monotonic()
            if not mine.update(percent=min(99, int(100 * done)), heard_at=timezone.now()):
                raise _Superseded

    if analysis.game:
        text, setup = analysis.game.record, analyses.setup_of(analysis.game)
    else:
        equipment = analysis.kit or built_in_equipment(analysis.event)
        text, setup = equipment.text if equipment else "", Setup(analysis.players, analysis.options)
    return analysis.study.run(text, setup, analysis.seconds, progress)


def _analyser(analysers: Iterable[Study], kind: str) -> Study:
    by_key = {analyser.key: analyser for analyser in analysers}
    if kind not in by_key:
        message = _("That analysis is not possible here. Choose from: %(kinds)s.")
        raise Refused(message % {"kinds": ", ".join(by_key) or _("none")}, "kind")
    return by_key[kind]


def _request(new: Analysis, old: Analysis | None, analyser: Study, seconds: int | None) -> Analysis:
    seconds = analyser.seconds if seconds is None else seconds
    if not 1 <= seconds <= MAX_SECONDS:
        message = _("Allow the analysis 1 to %(most)d seconds.")
        raise Refused(message % {"most": MAX_SECONDS}, "seconds")
    if old:
        if old.under_way or (old.status == Status.DONE and seconds <= old.seconds):
            return old
        # Replace the row, so that nobody can apply a result other than the one that they read.
        old.delete()
    new.kind, new.seconds, new.options = analyser.key, seconds, new.event.options
    new.save()
    transaction.on_commit(partial(enqueue, TASK, new.pk))
    return new


def _game_corrected() -> Conflict:
    return Conflict(_("This game has been corrected in the meantime. Look at it again."))
