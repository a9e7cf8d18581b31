"""A recorded game, move by move, as a visitor may see it."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from django.http import Http404

from games.parts import Frame
from tournaments.core.permissions import Access, Right
from tournaments.models import Match
from tournaments.models.analyses import Analysis
from tournaments.models.olympiads import GameReviews
from tournaments.playing.queries.analyses import game_analyses, setup_of, visible_analyses
from tournaments.playing.queries.equipment_in_play import is_in_play
from tournaments.results.queries.matches import MatchDetail, SavedGame, match_detail
from tournaments.results.queries.records import movers, record_for


class Withheld(StrEnum):
    """Why a visitor gets only the analyses that officials have asked for."""

    SWITCHED_OFF = "switched_off"
    IN_PLAY = "in_play"


@dataclass(frozen=True)
class Recorded:
    detail: MatchDetail
    played: SavedGame
    access: Access

    @property
    def names(self) -> list[str]:
        """The players' names, in turn order."""
        return movers(self.played.result, self.detail.names)

    @property
    def text(self) -> str:
        return record_for(self.played.result, self.detail.names, self.access)

    @property
    def ruling(self) -> tuple[int, bool] | None:
        return self.played.ruling

    @cached_property
    def withheld(self) -> Withheld | None:
        """An official of another event may be playing in this one, and so counts as a visitor."""
        if Right.SCORE in self.access.rights:
            return None
        engine = self.detail.match.round.stage.event.engine
        has_any = engine.reviewer or engine.adjudicator or engine.replies
        if not has_any or self.access.olympiad.game_reviews == GameReviews.OFFICIALS:
            return Withheld.SWITCHED_OFF
        return Withheld.IN_PLAY if is_in_play(self.detail, self.played) else None

    def analyses(self) -> list[Analysis]:
        return visible_analyses(game_analyses(self.played.game), self.access, not self.withheld)

    def frame(self, move: int | None, record: str = "") -> Frame:
        """`record` is a variation, to show in place of the game."""
        game = self.played.game
        viewer = self.detail.match.round.stage.event.engine.viewer
        if viewer is None:
            raise Http404
        return viewer.frame(record or game.record, setup_of(game), move)


def recorded(match: Match, number: int, access: Access) -> Recorded:
    detail = match_detail(match, access.short_names)
    played = detail.played(number)
    if played is None or not played.game.record:
        raise Http404("This game has no record.")
    played.game.match = match  # saves queries: this instance has its round and event loaded
    return Recorded(detail, played, access)
