"""Requesting analyses, as an official or as a visitor."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _

from games.base import Setup
from games.parts import Study
from tournaments.core.errors import Conflict, Refused
from tournaments.core.locks import event_lock, organiser_lock
from tournaments.core.permissions import Right, require
from tournaments.core.queues import enqueue
from tournaments.models import Equipment, Event, Game, User
from tournaments.models.analyses import MAX_SECONDS, Analysis
from tournaments.playing.queries import analyses, variations
from tournaments.playing.queries.equipment import usual_players
from tournaments.playing.queries.replays import Recorded
from tournaments.playing.services.analysis_queue import TASK

MOST_WAITING = 10  # of visitors' requests, on the whole site
MOST_REPLIES = 200  # that are kept for one game

Status, Requester = Analysis.Status, Analysis.Requester


def analyse_game(actor: User, game: Game, kind: str, seconds: int | None = None) -> Analysis:
    """Requests an analysis. An existing one is reused, unless it failed or had less time."""
    require(actor, Right.SCORE, game.match.round.stage.event)
    with _new_analysis(game, Requester.OFFICIAL) as new:
        analyser = _analyser(analyses.game_analysers(game), kind)
        own = analyses.game_analyses(game).filter(kind=kind, requester=new.requester)
        return _request(new, own.first(), analyser, seconds)


def analyse_for_visitor(game: Recorded, kind: str) -> Analysis:
    """Gives the analysis a visitor's time, unless one that they can see has had as much."""
    variations.check_not_withheld(game)
    row = game.played.game
    analyser = _analyser((a for a in analyses.game_analysers(row) if a.visitor_seconds), kind)
    with _new_analysis(row, Requester.VISITOR) as new:
        visible = [one for one in game.analyses() if one.kind == kind]
        usable = [one for one in visible if one.status != Status.FAILED]
        if enough := next((a for a in usable if a.seconds >= analyser.visitor_seconds), None):
            return enough
        _check_room()
        own = next((one for one in visible if one.requester == new.requester), None)
        return _request(new, own, analyser, analyser.visitor_seconds)


def try_line(game: Recorded, move: int, line: Sequence[str], revision: int | None) -> Analysis:
    """Requests the reply to `line`, which is played after the game's first `move` actions."""
    row = game.played.game
    replies = variations.replier_of(row)
    if revision not in (None, row.revision):
        raise game_corrected()
    if not (line := variations.variation_of(game, move, line).line):
        raise Refused(_("Choose a move to try."), "line")
    with _new_analysis(row, Requester.VISITOR) as new:
        existing = variations.reply_to(row, move, line)
        if existing and existing.status != Status.FAILED:
            return existing
        _check_room()
        newest_first = row.analyses.exclude(line="").order_by("-id").values_list("id", flat=True)
        row.analyses.filter(pk__in=list(newest_first[MOST_REPLIES - 1 :])).delete()
        new.from_move, new.line = move, " ".join(line)
        return _request(new, existing, replies, replies.visitor_seconds)


def analyse_automatically(game: Game, analyser: Study, requester: str) -> None:
    """Raises `Conflict` if the game has been corrected or removed since it was loaded."""
    with _new_analysis(game, requester) as new:
        own = analyses.game_analyses(game).filter(kind=analyser.key, requester=requester)
        _request(new, own.first(), analyser, analyser.automatic_seconds)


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


def game_corrected() -> Conflict:
    return Conflict(_("This game has been corrected in the meantime. Look at it again."))


@contextmanager
def _new_analysis(game: Game, requester: str) -> Iterator[Analysis]:
    """Locks the game's event, and gives an unsaved analysis of the game."""
    event = game.match.round.stage.event
    # Not `changing`, which would refuse once the medals are awarded.
    with event_lock(event):
        if not Game.objects.filter(pk=game.pk, revision=game.revision).exists():
            raise game_corrected()
        # An adjudication stays, so that a page that still offers it is told of the correction.
        rulings = [study.key for study in event.engine.studies if study.rules_on_result]
        game.analyses.exclude(revision=game.revision).exclude(kind__in=rulings).delete()
        players = len(game.record_seats)
        yield Analysis(
            event=event, game=game, revision=game.revision, players=players, requester=requester
        )


def _check_room() -> None:
    waiting = Analysis.objects.filter(status=Status.PENDING, requester=Requester.VISITOR)
    if waiting.count() >= MOST_WAITING:
        message = _("%(count)d requests are waiting for the computer. Try again in a minute.")
        raise Refused(message % {"count": MOST_WAITING})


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
