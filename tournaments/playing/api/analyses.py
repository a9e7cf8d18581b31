"""Analyses of games, pastures and decks, and replies to moves that are tried."""

from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Id, Revision, Strings
from tournaments.core.permissions import Right
from tournaments.models import Event, Match
from tournaments.models.analyses import MAX_SECONDS, Analysis
from tournaments.playing.queries.analyses import equipment_analyses, visible_analyses
from tournaments.playing.queries.equipment import find_equipment
from tournaments.playing.queries.replays import recorded
from tournaments.playing.queries.variations import tried_line
from tournaments.playing.services import analyses


class AnalysisSerializer(serializers.ModelSerializer):
    status = serializers.CharField(help_text="pending, running, done or failed.")
    found = serializers.DictField(
        source="result", allow_null=True, help_text="Its keys depend on `kind`."
    )
    requester = serializers.CharField(help_text="desk, official, visitor or automatic.")

    class Meta:
        model = Analysis
        fields = ["id", "kind", "revision", "players", "seconds", "status", "percent", "found"]
        fields += ["requester"]


class KitReportSerializer(AnalysisSerializer):
    pass


class GameStudySerializer(serializers.Serializer):
    kind = serializers.CharField(max_length=40)
    seconds = serializers.IntegerField(required=False, min_value=1, max_value=MAX_SECONDS)


class KitStudySerializer(GameStudySerializer):
    players = serializers.IntegerField(required=False, min_value=1, max_value=99)


class VisitorsRequestSerializer(serializers.Serializer):
    kind = serializers.CharField(max_length=40, default="review")


class LineSerializer(serializers.Serializer):
    move = Id(default=0, help_text="How many of the game's own actions are played first.")
    line = serializers.CharField(
        max_length=1000, default="", allow_blank=True, help_text="Moves, between spaces."
    )


class NewLineSerializer(LineSerializer):
    revision = Revision()


class TriedLineSerializer(serializers.Serializer):
    line = Strings(source="variation.line", help_text="With the computer's moves, once it is done.")
    choices = Strings(source="variation.choices", help_text="The moves that can follow `line`.")
    reply = AnalysisSerializer(allow_null=True)


class AnalysesEndpoint(Endpoint):
    rights = {"GET": Right.VIEW, "POST": Right.SCORE}


class GameAnalyses(AnalysesEndpoint):
    model = Match

    @documented("List the analyses of a game's current revision", AnalysisSerializer, pages=True)
    def get(self, request: Request, pk: int, number: int) -> object:
        """Those that officials asked for come first, and of the rest the longest."""
        found = recorded(self.row, number, self.access).analyses()
        official = [one for one in found if one.requester == Analysis.Requester.OFFICIAL]
        others = sorted(set(found) - set(official), key=lambda one: (-one.seconds, one.pk))
        return self.paged(official + others)

    @documented(
        "Request a game's analysis", AnalysisSerializer, body=GameStudySerializer, status=202
    )
    def post(self, request: Request, pk: int, number: int) -> object:
        game = recorded(self.row, number, self.access).played.game
        return analyses.analyse_game(self.actor, game, **self.body())


class AskForAnalysis(Endpoint):
    model = Match
    rights = {"POST": Right.VIEW}

    @documented(
        "Ask for a longer review, with no token",
        AnalysisSerializer,
        body=VisitorsRequestSerializer,
        status=202,
    )
    def post(self, request: Request, pk: int, number: int) -> object:
        return analyses.analyse_for_visitor(recorded(self.row, number, self.access), **self.body())


class TriedLines(Endpoint):
    model = Match
    rights = {"GET": Right.VIEW, "POST": Right.VIEW}

    @documented(
        "Read the reply to moves that were tried", TriedLineSerializer, query=LineSerializer
    )
    def get(self, request: Request, pk: int, number: int) -> object:
        game, query = recorded(self.row, number, self.access), self.query()
        return tried_line(game, query["move"], query["line"].split())

    @documented(
        "Try other moves, with no token", TriedLineSerializer, body=NewLineSerializer, status=202
    )
    def post(self, request: Request, pk: int, number: int) -> object:
        game, body = recorded(self.row, number, self.access), self.body()
        analyses.try_line(game, body["move"], body["line"].split(), body.get("revision"))
        return tried_line(game, body["move"], body["line"].split())


class KitAnalyses(AnalysesEndpoint):
    model = Event

    @documented("List the reports on a pasture or deck", KitReportSerializer, pages=True)
    def get(self, request: Request, pk: int, kit_id: int) -> object:
        found = equipment_analyses(self.row, find_equipment(self.row, kit_id, self.access))
        return self.paged(visible_analyses(found, self.access))

    @documented(
        "Request a report on a pasture or deck",
        KitReportSerializer,
        body=KitStudySerializer,
        status=202,
    )
    def post(self, request: Request, pk: int, kit_id: int) -> object:
        equipment = find_equipment(self.row, kit_id, self.access)
        return analyses.analyse_equipment(self.actor, self.row, equipment, **self.body())
