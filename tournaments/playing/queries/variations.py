"""Moves that someone tries in a replay, and the computer's replies to them."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import Http404
from django.utils.translation import gettext as _

from games.parts import Data, Replies, Variation
from games.record import RecordError
from tournaments.core.errors import Refused
from tournaments.models import Game
from tournaments.models.analyses import Analysis
from tournaments.playing.queries.replays import Recorded, Withheld


class TriedLine(NamedTuple):
    """`variation` ends with the computer's replies, once `reply` is finished."""

    variation: Variation
    reply: Analysis | None

    @property
    def picture(self) -> Data:
        return self.reply.study.picture(self.reply.found) if self.reply and self.reply.found else {}


def check_not_withheld(game: Recorded) -> None:
    if game.withheld == Withheld.IN_PLAY:
        raise Refused(
            _("Computer analysis is hidden until every game on this pasture has finished.")
        )
    if game.withheld:
        raise Refused(_("Only officials can ask the computer about this game."))


def replier_of(game: Game) -> Replies:
    if (replies := game.match.round.stage.event.engine.replies) is None:
        raise Http404
    return replies


def variation_of(game: Recorded, move: int, line: Sequence[str]) -> Variation:
    """Raises `Refused` unless this reader may play `line` after the game's first `move` actions."""
    row = game.played.game
    replies, actions = replier_of(row), len(game.frame(0).actions)
    check_not_withheld(game)
    if move > actions:
        raise Refused(_("This game has only %(count)d moves.") % {"count": actions}, "move")
    try:
        return replies.variation(row.record, move, line)
    except RecordError as error:
        raise Refused(str(error), "line") from error


def reply_to(game: Game, move: int, line: Sequence[str]) -> Analysis | None:
    asked = game.analyses.filter(revision=game.revision, kind=replier_of(game).key)
    return asked.filter(from_move=move, line=" ".join(line)).first() if line else None


def tried_line(game: Recorded, move: int, line: Sequence[str]) -> TriedLine:
    row, variation = game.played.game, variation_of(game, move, line)
    reply = reply_to(row, move, variation.line)
    if reply and reply.found:
        answered = [*variation.line, *reply.found["replies"]]
        variation = replier_of(row).variation(row.record, move, answered)
    return TriedLine(variation, reply)
