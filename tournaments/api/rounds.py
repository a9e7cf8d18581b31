from collections import defaultdict
from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.doors import Door, Id, documented
from tournaments.api.results import MatchDoor, MatchSerializer
from tournaments.models import Event, Round
from tournaments.queries.drafts import staleness, warnings_of
from tournaments.queries.matches import in_table_order
from tournaments.queries.rights import Access, Right
from tournaments.rules.results import ByeKind
from tournaments.services import drafts, rounds, tables, undoing


class ByeSerializer(serializers.Serializer):
    entry = Id()
    kind = serializers.ChoiceField([kind.value for kind in ByeKind])


class NewRoundSerializer(serializers.Serializer):
    tables = serializers.ListField(child=serializers.ListField(child=Id()), required=False)
    byes = ByeSerializer(many=True, required=False)
    publish = serializers.BooleanField(default=True)
    without_waiting = serializers.BooleanField(default=False)
    seen = Id(required=False, help_text="How many rounds you saw; any other number answers 409.")


class DraftSeenSerializer(serializers.Serializer):
    revision = Id(required=False, help_text="The draft that you saw; any other answers 409.")


class HandSeatingSerializer(DraftSeenSerializer):
    tables = serializers.ListField(child=serializers.ListField(child=Id()))
    byes = ByeSerializer(many=True, required=False)


class SwapSerializer(DraftSeenSerializer):
    first = Id()
    second = Id()


class ResultsLostSerializer(serializers.Serializer):
    results = Id(
        default=0, help_text="How many results will go. A wrong number answers 409, with the count."
    )
    others = Id(
        required=False,
        help_text="Likewise, how many forfeits, matches ended early and open reports, in all.",
    )


class MoveSerializer(serializers.Serializer):
    table = Id()
    seen = Id(required=False, help_text="The table at which you saw it, or 0 for none.")


class TableSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    table = serializers.IntegerField(allow_null=True)
    seats = serializers.ListField(child=serializers.IntegerField())


class RoundSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    stage = serializers.IntegerField()
    number = serializers.IntegerField()
    published = serializers.BooleanField()
    revision = serializers.IntegerField()
    matches = TableSerializer(many=True)
    byes = serializers.ListField(child=serializers.IntegerField())
    warnings = serializers.ListField(child=serializers.CharField())
    stale = serializers.ListField(
        child=serializers.CharField(), help_text="What has changed since a draft was seated."
    )


def shown(round_: Round, access: Access) -> dict[str, Any]:
    seats: defaultdict[int | None, list[int]] = defaultdict(list)
    for match, entry in round_.seats.values_list("match_id", "entry_id"):
        seats[match].append(entry)
    return {
        "id": round_.pk,
        "stage": round_.stage.number,
        "number": round_.number,
        "published": round_.published,
        "revision": round_.revision,
        "matches": [
            {"id": match, "table": table, "seats": seats[match]}
            for match, table in in_table_order(round_).values_list("id", "table")
        ],
        "byes": seats[None],
        "warnings": warnings_of(round_) if Right.RUN in access.rights else [],
        "stale": staleness(round_),
    }


def _byes(body: dict[str, Any]) -> list[tuple[int, ByeKind]]:
    return [(bye["entry"], ByeKind(bye["kind"])) for bye in body.pop("byes", [])]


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
        byes = _byes(body)
        round_ = rounds.seat_next(self.actor, self.row, byes=byes, play_on=True, **body)
        return Response(shown(round_, self.access), status=201)


class RoundDoor(Door):
    model = Round
    rights = {"GET": Right.VIEW} | dict.fromkeys(["POST", "PUT", "DELETE"], Right.RUN)

    def round_shown(self) -> Response:
        return Response(shown(self.row, self.access))


class OneRound(RoundDoor):
    @documented("Read a round", RoundSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return self.round_shown()

    @documented("Seat a draft by hand", RoundSerializer, body=HandSeatingSerializer)
    def put(self, request: Request, pk: int) -> Response:
        body = self.body(HandSeatingSerializer)
        byes = _byes(body)
        drafts.seat_by_hand(self.actor, self.row, byes=byes, **body)
        return self.round_shown()

    @documented(
        "Take back the last round, or discard a draft", query=ResultsLostSerializer, status=204
    )
    def delete(self, request: Request, pk: int) -> Response:
        undoing.take_back(self.actor, self.row, **self.query(ResultsLostSerializer))
        return Response(status=204)


class Publish(RoundDoor):
    @documented("Publish a draft", RoundSerializer, body=DraftSeenSerializer)
    def post(self, request: Request, pk: int) -> Response:
        rounds.publish_round(self.actor, self.row, **self.body(DraftSeenSerializer))
        return self.round_shown()


class SeatAgain(RoundDoor):
    @documented("Seat a draft again, as things stand", RoundSerializer, body=DraftSeenSerializer)
    def post(self, request: Request, pk: int) -> Response:
        drafts.seat_again(self.actor, self.row, **self.body(DraftSeenSerializer))
        return self.round_shown()


class Swap(RoundDoor):
    @documented("Swap two players in a draft", RoundSerializer, body=SwapSerializer)
    def post(self, request: Request, pk: int) -> Response:
        drafts.swap(self.actor, self.row, **self.body(SwapSerializer))
        return self.round_shown()


class Move(MatchDoor):
    rights = {"POST": Right.RUN}

    @documented("Move a match to another table", MatchSerializer, body=MoveSerializer)
    def post(self, request: Request, pk: int) -> Response:
        tables.move_match(self.actor, self.row, **self.body(MoveSerializer))
        return self.match_shown()


urlpatterns = [
    path("events/<int:pk>/rounds/", Rounds.as_view()),
    path("rounds/<int:pk>/", OneRound.as_view()),
    path("rounds/<int:pk>/publish/", Publish.as_view()),
    path("rounds/<int:pk>/again/", SeatAgain.as_view()),
    path("rounds/<int:pk>/swap/", Swap.as_view()),
    path("matches/<int:pk>/move/", Move.as_view()),
]
