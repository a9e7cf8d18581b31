"""What the arbiter decides about a stopped game: to adopt its adjudication, or keep its score."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.base import ScoreError
from tournaments.core.changes import changing, log
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right
from tournaments.models import Game, Match, User
from tournaments.models.analyses import Analysis
from tournaments.playing.queries.stopped_games import ruled_result
from tournaments.playing.services.analyses import game_corrected
from tournaments.results.queries.matches import match_detail
from tournaments.results.queries.reports import reported_game
from tournaments.results.services import results


def apply_ruling(actor: User, analysis: Analysis, if_undecided: bool = False) -> None:
    """Makes a finished adjudication the game's result. Its record is checked like any other.

    With `if_undecided`, it does not overrule a decision to keep the score.
    """
    with changing(actor, Right.RUN, analysis):
        if analysis.applied:
            return
        game, found = analysis.game, analysis.found
        if game is None or found is None or not analysis.study.rules_on_result:
            raise Refused(_("Only a finished adjudication can become a result."))
        game.refresh_from_db()
        if game.revision != analysis.revision:
            raise game_corrected()
        if if_undecided and not game.awaits_ruling:
            raise Conflict(
                _("Someone has kept this score in the meantime. To change that, open its replay.")
            )
        detail = match_detail(game.match)
        if reported_game(detail, game.number).disputed:  # a new result would close the dispute
            raise Refused(_("A player disputes this game. Settle that first."))
        try:
            result = ruled_result(detail, detail.saved[game.number], analysis)
        except ScoreError as error:
            raise Refused(str(error)) from error
        results.store(actor, detail, game.number, result, game.revision, ruled=True)
        analysis.applied = True
        analysis.save(update_fields=["applied"])
        text = gettext_noop("{match}, game {number} ({all}): ruled by an estimated adjudication.")
        if found["proven"]:
            text = gettext_noop("{match}, game {number} ({all}): ruled by a proven adjudication.")
        entries = detail.result.seats
        log(actor, analysis, text, entries=entries, match=game.match, number=game.number)


def keep_score(actor: User, match: Match, number: int, revision: int | None) -> None:
    """Takes a stopped game off the desk. It can still be adjudicated from its replay."""
    with changing(actor, Right.RUN, match, only=match.round):
        current = Game.objects.filter(match=match, number=number, revision=revision or 0)
        if not current.exists():
            raise game_corrected()
        if current.filter(awaits_ruling=True).update(awaits_ruling=False):
            text = gettext_noop("{match}, game {number} ({all}): kept the score at the time call.")
            entries = match.seats.values_list("entry_id", flat=True)
            log(actor, match, text, entries=entries, match=match, number=number)
