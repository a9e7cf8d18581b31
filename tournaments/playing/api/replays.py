"""A game's setup, and its replay."""

from django.http import Http404
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Extended, Id, Strings
from tournaments.core.permissions import Right
from tournaments.models import Match
from tournaments.playing.queries.replays import recorded
from tournaments.results.queries.matches import match_detail


class GameSetupSerializer(serializers.Serializer):
    movers = serializers.ListField(child=Id(), help_text="The entries, in turn order.")
    kit = serializers.CharField(help_text="The pasture or deck to play with; empty if none is set.")
    kit_name = serializers.CharField()
    options = serializers.DictField()


class ReplayMoveSerializer(serializers.Serializer):
    move = Id(required=False, help_text="How many actions to play. By default, all.")


class ReplayFaultSerializer(serializers.Serializer):
    message = serializers.CharField()
    action = serializers.IntegerField(allow_null=True)
    line = serializers.IntegerField(allow_null=True)


class ReplayFrameSerializer(serializers.Serializer):
    players = Strings()
    actions = Strings()
    move = serializers.IntegerField()
    position = serializers.DictField(allow_null=True, help_text="Its keys depend on the game.")
    fault = ReplayFaultSerializer(allow_null=True)


class GameSetup(Endpoint):
    model = Match
    rights = {"GET": Right.VIEW}

    @documented("Read what a game is played with, and who moves first", GameSetupSerializer)
    def get(self, request: Request, pk: int, number: int) -> object:
        detail = match_detail(self.row)
        if number not in detail.saved and not 1 <= number <= detail.due:
            raise Http404("This match has no such game.")
        game_context = detail.game_context(number)
        if not game_context.playable:
            raise Http404("This game was forfeited.")
        rules, setup = game_context.game.kits, game_context.setup
        return Extended(
            setup,
            movers=[detail.result.seats[seat] for seat in game_context.rotation],
            kit=rules.for_table(setup) if rules else setup.kit,
        )


class GameReplay(Endpoint):
    model = Match
    rights = {"GET": Right.VIEW}

    @documented("Replay a recorded game", ReplayFrameSerializer, query=ReplayMoveSerializer)
    def get(self, request: Request, pk: int, number: int) -> object:
        game = recorded(self.row, number, self.access)
        return Extended(game.frame(self.query().get("move")), players=game.names)
