"""Any other game. It has scores but no records."""

from collections.abc import Mapping

from games.base import Field, Game, Option, OptionValue, Setup, Tally
from games.messages import gettext_noop
from games.scoring import RESIGNED, checked_marks, places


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
    )
    minutes = 30

    def lowest_wins(self, chosen: Mapping[str, OptionValue]) -> bool:
        return bool(self.settings(chosen)["lowest_wins"])

    def judge(self, tally: Tally, setup: Setup) -> tuple[int, ...]:
        marks = checked_marks(self, tally, setup)
        scores = tally.scores
        if self.lowest_wins(setup.options):
            scores = tuple(score.copy_negate() for score in scores)
        return places([(not mark, score) for mark, score in zip(marks, scores, strict=True)])
