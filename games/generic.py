"""Any other game. It has scores but no records."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from games.base import Field, Game, Option, OptionValue, ScoreError, Setup, Tally
from games.messages import catalogue, gettext_noop
from games.scoring import RESIGNED, checked_marks, places

generic_message = catalogue(
    "generic",
    target_missed=gettext_noop(
        "The game is played to %(target)d, and nobody has reached that. "
        "If it ended early, tick who resigned, or give just the winner."
    ),
    target_shared=gettext_noop("The game is played to %(target)d, so only one can reach that."),
)


class AnyGame(Game):
    key = "generic"
    name = gettext_noop("Any other game")
    seats = range(1, 11)
    score = Field("scores", gettext_noop("Score"), gettext_noop("Any number, such as 12 or -3.5."))
    marks = (RESIGNED,)
    options = (
        Option(
            "lowest_wins",
            gettext_noop("The lowest score wins"),
            False,
            gettext_noop("For times and penalty points."),
        ),
        Option(
            "target",
            gettext_noop("Points to play to"),
            0,
            gettext_noop("Such as 7 for a backgammon match to 7 points. 0 means no target."),
            minimum=0,
            maximum=1_000_000,
        ),
    )
    minutes = 30

    def lowest_wins(self, chosen: Mapping[str, OptionValue]) -> bool:
        return bool(self.settings(chosen)["lowest_wins"])

    def judge(self, tally: Tally, setup: Setup) -> tuple[int, ...]:
        marks = checked_marks(self, tally, setup)
        scores = tally.scores
        stayed = [score for score, mark in zip(scores, marks, strict=True) if not mark]
        if (target := int(self.settings(setup.options)["target"])) and len(stayed) > 1:
            _check_target(scores, target)
        if self.lowest_wins(setup.options):
            scores = tuple(score.copy_negate() for score in scores)
        return places([(not mark, score) for mark, score in zip(marks, scores, strict=True)])


def _check_target(scores: Sequence[Decimal], target: int) -> None:
    """Games for more than two often finish the turn, so several players may pass the target."""
    reached = sum(score >= target for score in scores)
    if not reached:
        raise ScoreError(generic_message("target_missed", target=target))
    if reached == len(scores) == 2:
        raise ScoreError(generic_message("target_shared", target=target))
