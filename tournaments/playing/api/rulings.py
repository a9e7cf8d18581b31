"""Games that were stopped on time, and the arbiter's decision on each."""

from functools import partial

from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Id
from tournaments.core.permissions import Right
from tournaments.models import Event, Match
from tournaments.models.analyses import Analysis
from tournaments.playing.api.analyses import AnalysisSerializer
from tournaments.playing.queries.stopped_games import stopped_games, with_adjudications
from tournaments.playing.services import rulings


class StoppedGameSerializer(serializers.Serializer):
    match = serializers.IntegerField(source="detail.match.pk")
    number = serializers.IntegerField(source="played.game.number")
    revision = serializers.IntegerField(source="played.game.revision")
    adjudication = AnalysisSerializer(source="offer.analysis", allow_null=True)
    changes_places = serializers.BooleanField(help_text="Whether adopting it would.")


class KeptScoreSerializer(serializers.Serializer):
    revision = Id(help_text="The game's. Returns 409 if it has been corrected.")


class StoppedGames(Endpoint):
    model = Event
    rights = {"GET": Right.SCORE}

    @documented("List the stopped games that wait for a ruling", StoppedGameSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(stopped_games(self.row), partial(with_adjudications, self.row))


class ApplyRuling(Endpoint):
    model = Analysis
    rights = {"POST": Right.RUN}

    @documented("Save an adjudication as the game's result")
    def post(self, request: Request, pk: int) -> None:
        rulings.apply_ruling(self.actor, self.row)


class KeepScore(Endpoint):
    model = Match
    rights = {"POST": Right.RUN}

    @documented("Keep the score of a game that was stopped on time", body=KeptScoreSerializer)
    def post(self, request: Request, pk: int, number: int) -> None:
        rulings.keep_score(self.actor, self.row, number, **self.body())
