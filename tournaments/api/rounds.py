from collections import defaultdict
from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.doors import Door, Id, documented
from tournaments.models import Event, Round
from tournaments.queries.entrants import tell
from tournaments.queries.matches import in_table_order
from tournaments.queries.rights import Access, Right
from tournaments.rules.results import ByeKind
from tournaments.services import rounds


class ByeSerializer(serializers.Serializer):
    entry = Id()
    kind = serializers.ChoiceField([kind.value for kind in ByeKind])


class NewRoundSerializer(serializers.Serializer):
    tables = serializers.ListField(child=serializers.ListField(child=Id()), required=False)
    byes = ByeSerializer(many=True, required=False)
    publish = serializers.BooleanField(default=True)
    without_waiting = serializers.BooleanField(default=False)
    seen = Id(required=False, help_text="How many rounds you saw; any other number answers 409.")


class TableSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    table = serializers.IntegerField(allow_null=True)
    seats = serializers.ListField(child=serializers.IntegerField())


class RoundSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    stage = serializers.IntegerField()
    number = serializers.IntegerField()
    published = serializers.BooleanField()
    matches = TableSerializer(many=True)
    byes = serializers.ListField(child=serializers.IntegerField())
    warnings = serializers.ListField(child=serializers.CharField())


def shown(round_: Round, access: Access) -> dict[str, Any]:
    seats = defaultdict(list)
    for match, entry in round_.seats.values_list("match_id", "entry_id"):
        seats[match].append(entry)
    return {
        "id": round_.pk,
        "stage": round_.stage.number,
        "number": round_.number,
        "published": round_.published,
        "matches": [
            {"id": match, "table": table, "seats": seats[match]}
            for match, table in in_table_order(round_).values_list("id", "table")
        ],
        "byes": seats[None],
        "warnings": tell(round_.stage.event, round_.warnings) if Right.RUN in access.rights else [],
    }


class Rounds(Door):
    model = Event
    rights = {"GET": Right.VIEW, "POST": Right.RUN}

    @documented("List an event's rounds", RoundSerializer, pages=True)
    def get(self, request: Request, pk: int) -> Response:
        listed = Round.objects.filter(stage__event=self.row).select_related("stage__event")
        if Right.RUN not in self.access.rights:
            listed = listed.filter(published=True)
        return self.paged(listed, lambda rows: [shown(row, self.access) for row in rows])

    @documented(
        "Seat and publish the next round", RoundSerializer, body=NewRoundSerializer, status=201
    )
    def post(self, request: Request, pk: int) -> Response:
        body = self.body(NewRoundSerializer)
        byes = [(bye["entry"], ByeKind(bye["kind"])) for bye in body.pop("byes", [])]
        round_ = rounds.seat_next(self.actor, self.row, byes=byes, **body)
        return Response(shown(round_, self.access), status=201)


class OneRound(Door):
    model = Round
    rights = {"GET": Right.VIEW}

    @documented("Read a round", RoundSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(shown(self.row, self.access))


class Publish(Door):
    model = Round
    rights = {"POST": Right.RUN}

    @documented("Publish a draft", RoundSerializer)
    def post(self, request: Request, pk: int) -> Response:
        rounds.publish_round(self.actor, self.row)
        return Response(shown(self.row, self.access))


urlpatterns = [
    path("events/<int:pk>/rounds/", Rounds.as_view()),
    path("rounds/<int:pk>/", OneRound.as_view()),
    path("rounds/<int:pk>/publish/", Publish.as_view()),
]
