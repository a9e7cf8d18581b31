"""A recorded game, move by move, as a visitor may see it."""

from typing import NamedTuple

from django.http import Http404

from games.parts import Frame
from tournaments.core.permissions import Access
from tournaments.models import Match
from tournaments.playing.queries.analyses import setup_of
from tournaments.results.queries.matches import MatchDetail, SavedGame, match_detail
from tournaments.results.queries.records import movers, record_for


class Recorded(NamedTuple):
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

    def frame(self, move: int | None) -> Frame:
        game = self.played.game
        viewer = self.detail.match.round.stage.event.engine.viewer
        if viewer is None:
            raise Http404
        return viewer.frame(game.record, setup_of(game), move)


def recorded(match: Match, number: int, access: Access) -> Recorded:
    detail = match_detail(match, access.short_names)
    played = detail.played(number)
    if played is None or not played.game.record:
        raise Http404("This game has no record.")
    played.game.match = match  # saves queries: this instance has its round and event loaded
    return Recorded(detail, played, access)
