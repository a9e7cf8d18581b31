"""Analysing games and kits, on a worker of its own. As with checks, the database is the truth."""

import logging
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import partial
from time import monotonic

from django.db import DatabaseError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.base import Setup
from games.parts import Data, Study
from tournaments.core.changes import changing, log, organiser_lock
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right, require
from tournaments.core.queues import enqueue, queue_length
from tournaments.models import Equipment, Event, Game, User
from tournaments.models.analyses import MAX_SECONDS, Analysis
from tournaments.playing.queries import analyses
from tournaments.playing.queries.equipment import built_in_kit
from tournaments.results.queries.matches import match_detail
from tournaments.results.services import results
from tournaments.rules.entered_results import EnteredResult

logger = logging.getLogger(__name__)

TASK = "tournaments.analyse"
MOST_ATTEMPTS = 3
PATIENCE = timedelta(seconds=30)
# A worker says nothing while it compiles a search for the first time.
SILENCE = timedelta(minutes=3)
_PROGRESS_EVERY = 0.5  # seconds
_SWEPT_AT_ONCE = 500

Status = Analysis.Status


class _Superseded(Exception):
    """The analysis is gone, or another worker has taken it over."""


def analyse_game(actor: User, game: Game, kind: str, seconds: int | None = None) -> Analysis:
    """Asking again changes nothing, unless it failed or is given more time than it had."""
    event = game.match.round.stage.event
    require(actor, Right.SCORE, event)
    # Not `changing`: games are still worth studying once the medals are awarded.
    with organiser_lock(event.olympiad):
        if not Game.objects.filter(pk=game.pk, revision=game.revision).exists():
            raise _corrected()
        study = _study(analyses.studies_of_game(game), kind)
        game.analyses.exclude(revision=game.revision).filter(applied=False).delete()
        fresh = Analysis(
            event=event, game=game, revision=game.revision, players=len(game.record_seats)
        )
        asked = analyses.analyses_of_game(game).filter(kind=kind).first()
        return _send(fresh, asked, study, seconds)


def analyse_kit(
    actor: User,
    event: Event,
    kit: Equipment,
    kind: str,
    seconds: int | None = None,
    players: int | None = None,
) -> Analysis:
    require(actor, Right.SCORE, event)
    study = _study(analyses.studies_of_kit(event), kind)
    players = analyses.usual_players(event) if players is None else players
    if players not in event.engine.seats or not study.applies(kit.text, Setup(players)):
        message = _("This cannot be played by %(players)d.")
        raise Refused(message % {"players": players}, "players")
    with organiser_lock(event.olympiad):
        if kit.pk and not Equipment.objects.filter(pk=kit.pk, revision=kit.revision).exists():
            raise Conflict(_("Someone has changed this in the meantime. Look at it again."))
        same = (a for a in analyses.analyses_of_kit(event, kit) if a.kind == kind)
        asked = next((analysis for analysis in same if analysis.players == players), None)
        fresh = Analysis(event=event, kit_id=kit.pk, revision=kit.revision, players=players)
        return _send(fresh, asked, study, seconds)


def apply_ruling(actor: User, analysis: Analysis) -> None:
    """Make a finished adjudication the game's result. Its record is checked like any other."""
    with changing(actor, Right.RUN, analysis):
        if analysis.applied:
            return
        game, study = analysis.game, analysis.study
        if game is None or not study.rules_on_result or analysis.status != Status.DONE:
            raise Refused(_("Only a finished adjudication can become a result."))
        game.refresh_from_db()
        if game.revision != analysis.revision:
            raise _corrected()
        detail, found = match_detail(game.match), analysis.found or {}
        result = results.validated(
            detail, game.number, EnteredResult(record=study.ruling(game.record, found))
        )
        results.store(actor, detail, game.number, result, game.revision, ruled=True)
        analysis.applied = True
        analysis.save(update_fields=["applied"])
        text = gettext_noop("{match}, game {number} ({all}): ruled by an estimated adjudication.")
        if found["proven"]:
            text = gettext_noop("{match}, game {number} ({all}): ruled by a proven adjudication.")
        log(
            actor, analysis, text, entries=detail.result.seats, match=game.match, number=game.number
        )


def run_analysis(pk: int) -> None:
    """Do a waiting analysis. Running it twice, or too late, does no harm."""
    waiting = Analysis.objects.filter(pk=pk, status=Status.PENDING)
    analysis = waiting.select_related("event", "game", "kit").first()
    if analysis is None:
        return
    subject = analysis.game or analysis.kit
    if subject and subject.revision != analysis.revision:
        waiting.delete()
        return
    # Counted beforehand, so that one that takes its worker down also runs out of attempts.
    attempt = analysis.attempts + 1
    claim = waiting.filter(attempts=analysis.attempts)
    if not claim.update(status=Status.RUNNING, attempts=attempt, heard_at=timezone.now()):
        return
    mine = Analysis.objects.filter(pk=pk, status=Status.RUNNING, attempts=attempt)
    try:
        found = _find(analysis, mine)
    except _Superseded:
        return
    except DatabaseError:
        raise
    except Exception:
        logger.exception("Analysis %d could not run.", pk)
        _give_back(mine)
        enqueue(TASK, pk)
        return
    mine.update(status=Status.DONE, percent=100, found=found)


def sweep(everything: bool = False) -> int:
    """Send again what was lost, or whose worker has gone silent. Answers how many were sent."""
    now = timezone.now()
    running = Analysis.objects.filter(status=Status.RUNNING)
    silent = running if everything else running.exclude(heard_at__range=_around(SILENCE))
    if silent.exists():
        _give_back(silent)
    waiting = Analysis.objects.filter(status=Status.PENDING).order_by("heard_at")
    if not everything:
        waiting = waiting.exclude(heard_at__range=_around(PATIENCE))
    # Whatever waits behind a long analysis is not lost.
    if not waiting.exists() or (not everything and queue_length(TASK) != 0):
        return 0
    sent = 0
    for pk in list(waiting.values_list("pk", flat=True)[:_SWEPT_AT_ONCE]):
        if not enqueue(TASK, pk):
            break
        Analysis.objects.filter(pk=pk, status=Status.PENDING).update(heard_at=now)
        sent += 1
    return sent


def _around(span: timedelta) -> tuple[datetime, datetime]:
    """Both ways, since a laptop's clock may be set back."""
    return timezone.now() - span, timezone.now() + span


def _give_back(running: QuerySet[Analysis]) -> None:
    running.filter(attempts__gte=MOST_ATTEMPTS).update(status=Status.FAILED)
    running.update(status=Status.PENDING, percent=0)


def _find(analysis: Analysis, mine: QuerySet[Analysis]) -> Data:
    told = monotonic()

    def progress(done: float) -> None:
        nonlocal told
        if monotonic() - told >= _PROGRESS_EVERY:
            told = monotonic()
            if not mine.update(percent=min(99, int(100 * done)), heard_at=timezone.now()):
                raise _Superseded

    if analysis.game:
        text, setup = analysis.game.record, analyses.setup_of(analysis.game)
    else:
        kit = analysis.kit or built_in_kit(analysis.event)
        text, setup = kit.text if kit else "", Setup(analysis.players, analysis.options)
    return analysis.study.run(text, setup, analysis.seconds, progress)


def _study(studies: Iterable[Study], kind: str) -> Study:
    by_key = {study.key: study for study in studies}
    if kind not in by_key:
        message = _("That analysis is not possible here. These are: %(kinds)s.")
        raise Refused(message % {"kinds": ", ".join(by_key) or _("none")}, "kind")
    return by_key[kind]


def _send(fresh: Analysis, asked: Analysis | None, study: Study, seconds: int | None) -> Analysis:
    seconds = study.seconds if seconds is None else seconds
    if not 1 <= seconds <= MAX_SECONDS:
        message = _("Give the computer 1 to %(most)d seconds.")
        raise Refused(message % {"most": MAX_SECONDS}, "seconds")
    if asked:
        if asked.under_way or (asked.status == Status.DONE and seconds <= asked.seconds):
            return asked
        # A new id, so that nobody applies an answer other than the one that they read.
        asked.delete()
    fresh.kind, fresh.seconds, fresh.options = study.key, seconds, fresh.event.options
    fresh.save()
    transaction.on_commit(partial(enqueue, TASK, fresh.pk))
    return fresh


def _corrected() -> Conflict:
    return Conflict(_("This game has been corrected in the meantime. Look at it again."))
