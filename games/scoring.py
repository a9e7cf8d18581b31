"""Score checks that every game needs, and the calculation of places."""

from collections.abc import Sequence
from typing import Any

from games.base import Field, Game, ScoreError, Setup, Tally
from games.messages import Message, catalogue, gettext_noop
from games.sentences import game_message

RESIGNED = Field("resigned", gettext_noop("Resigned"), gettext_noop("Places last."))
catalogue("mark", resigned=gettext_noop("%(name)s resigned"))


def places(merits: Sequence[Any]) -> tuple[int, ...]:
    """Return each value's place, with the greatest first. Ties share a place: 1, 2, 2, 4."""
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


def checked_marks(game: Game, tally: Tally, setup: Setup) -> tuple[str, ...]:
    """Check that every player has a finite score and a valid mark, and return the marks."""
    if len(tally.scores) != setup.players:
        raise ScoreError(game_message("score_count", players=setup.players))
    for player, score in enumerate(tally.scores):
        if not score.is_finite():
            raise ScoreError(game_message("not_a_number"), player=player)
    marks = tally.marks or ("",) * setup.players
    if len(marks) != setup.players:
        raise ScoreError(game_message("mark_count"))
    for player, mark in enumerate(marks):
        if mark and all(mark != known.key for known in game.marks):
            raise ScoreError(game_message("unknown_mark"), mark, player)
    if setup.players > 1 and all(mark == RESIGNED.key for mark in marks):
        raise ScoreError(game_message("all_resigned"), RESIGNED.key)
    return marks


def counts(tally: Tally, least: int, most: int, message: str) -> list[int]:
    """Return the scores as integers in the range, or raise `ScoreError` with `message`.

    If `message` is a plain string, it may contain `%(least)d` and `%(most)d`.
    """
    for player, score in enumerate(tally.scores):
        if not least <= score <= most or score != int(score):
            if not isinstance(message, Message):
                message %= {"least": least, "most": most}
            raise ScoreError(message, player=player)
    return [int(score) for score in tally.scores]
