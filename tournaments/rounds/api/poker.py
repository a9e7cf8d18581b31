from django.http import Http404
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Integers
from tournaments.core.permissions import Right
from tournaments.models import Entry, Stage
from tournaments.rounds.queries.poker import room_of
from tournaments.rounds.services import poker


class GoingOutSerializer(serializers.Serializer):
    together = serializers.BooleanField(
        required=False, allow_null=True, help_text="Whether it was with whoever went out before."
    )


class PokerPlayerSerializer(serializers.Serializer):
    entry = serializers.IntegerField()
    seat = serializers.IntegerField()


class PokerTableSerializer(serializers.Serializer):
    table = serializers.IntegerField(source="number")
    players = PokerPlayerSerializer(many=True)


class PokerOutSerializer(serializers.Serializer):
    entry = serializers.IntegerField()
    place = serializers.IntegerField(allow_null=True, help_text="Null if they never came.")


class PokerMoveSerializer(serializers.Serializer):
    entry = serializers.IntegerField()
    from_table = serializers.IntegerField(allow_null=True)
    table = serializers.IntegerField(allow_null=True)
    seat = serializers.IntegerField(allow_null=True)


class PokerStepSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    out = PokerMoveSerializer(many=True)
    broken = Integers(help_text="The tables that were closed.")
    moves = PokerMoveSerializer(many=True)


class PokerRoomSerializer(serializers.Serializer):
    players_left = serializers.IntegerField()
    tables = PokerTableSerializer(many=True)
    out = PokerOutSerializer(many=True, help_text="The latest first.")
    steps = PokerStepSerializer(many=True, help_text="The last few changes, the latest first.")


class GoingOut(Endpoint):
    model = Entry
    rights = {"POST": Right.SCORE, "DELETE": Right.SCORE}

    @documented("Put a poker player out", PokerRoomSerializer, body=GoingOutSerializer)
    def post(self, request: Request, pk: int) -> object:
        return room_of(poker.put_out(self.actor, self.row, **self.body()))

    @documented("Undo a poker player's going out", PokerRoomSerializer)
    def delete(self, request: Request, pk: int) -> object:
        return room_of(poker.bring_back_in(self.actor, self.row))


class PokerRoom(Endpoint):
    model = Stage
    rights = {"GET": Right.SCORE}

    @documented("Read a poker stage's tables and moves", PokerRoomSerializer)
    def get(self, request: Request, pk: int) -> object:
        if not self.row.format_rules.moves_players or (room := room_of(self.row)) is None:
            raise Http404("This is not a poker game that has begun.")
        return room
