"""Analyses of games, pastures and decks. Officials request them; finished ones are public."""

from collections.abc import Iterable

from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.permissions import Right
from tournaments.models import Event, Match
from tournaments.models.analyses import MAX_SECONDS, Analysis
from tournaments.playing.queries.analyses import (
    equipment_analyses,
    game_analyses,
    visible_analyses,
)
from tournaments.playing.queries.equipment import find_equipment
from tournaments.playing.queries.replays import recorded
from tournaments.playing.services import analyses


class AnalysisSerializer(serializers.ModelSerializer):
    status = serializers.CharField(help_text="pending, running, done or failed.")
    found = serializers.DictField(allow_null=True, help_text="Its keys depend on `kind`.")

    class Meta:
        model = Analysis
        fields = ["id", "kind", "revision", "players", "seconds", "status", "percent", "found"]


class KitReportSerializer(AnalysisSerializer):
    pass


class GameStudySerializer(serializers.Serializer):
    kind = serializers.CharField(max_length=40)
    seconds = serializers.IntegerField(required=False, min_value=1, max_value=MAX_SECONDS)


class KitStudySerializer(GameStudySerializer):
    players = serializers.IntegerField(required=False, min_value=1, max_value=99)


class AnalysesEndpoint(Endpoint):
    rights = {"GET": Right.VIEW, "POST": Right.SCORE}

    def listed(self, found: Iterable[Analysis]) -> object:
        return self.paged(visible_analyses(found, self.access))


class GameAnalyses(AnalysesEndpoint):
    model = Match

    @documented("List the analyses of a game's current revision", AnalysisSerializer, pages=True)
    def get(self, request: Request, pk: int, number: int) -> object:
        return self.listed(game_analyses(recorded(self.row, number, self.access).played.game))

    @documented(
        "Request a game's analysis", AnalysisSerializer, body=GameStudySerializer, status=202
    )
    def post(self, request: Request, pk: int, number: int) -> object:
        game = recorded(self.row, number, self.access).played.game
        return analyses.analyse_game(self.actor, game, **self.body())


class KitAnalyses(AnalysesEndpoint):
    model = Event

    @documented("List the reports on a pasture or deck", KitReportSerializer, pages=True)
    def get(self, request: Request, pk: int, kit_id: int) -> object:
        return self.listed(
            equipment_analyses(self.row, find_equipment(self.row, kit_id, self.access))
        )

    @documented(
        "Request a report on a pasture or deck",
        KitReportSerializer,
        body=KitStudySerializer,
        status=202,
    )
    def post(self, request: Request, pk: int, kit_id: int) -> object:
        equipment = find_equipment(self.row, kit_id, self.access)
        return analyses.analyse_equipment(self.actor, self.row, equipment, **self.body())


class ApplyRuling(Endpoint):
    model = Analysis
    rights = {"POST": Right.RUN}

    @documented("Save an adjudication as the game's result")
    def post(self, request: Request, pk: int) -> None:
        analyses.apply_ruling(self.actor, self.row)
