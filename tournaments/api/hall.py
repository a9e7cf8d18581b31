"""What the hall reads: where a person sits, and the projector's screens."""

from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.doors import Door, documented
from tournaments.models import Event, Olympiad
from tournaments.names import MAX_NAME
from tournaments.queries.projector import projection
from tournaments.queries.rights import Right
from tournaments.queries.seat_finder import Found, Whereabouts, people_named, whereabouts


class SeatSearchSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=MAX_NAME, help_text="Any part, in any case.")


class FoundSeatSerializer(serializers.Serializer):
    event = serializers.IntegerField()
    event_name = serializers.CharField()
    round = serializers.IntegerField(allow_null=True, help_text="Null until they are seated.")
    match = serializers.IntegerField(allow_null=True)
    table = serializers.IntegerField(allow_null=True)
    opponents = serializers.ListField(child=serializers.CharField())
    over = serializers.BooleanField()
    ends_at = serializers.DateTimeField(allow_null=True)


class FoundPersonSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    club = serializers.CharField()
    country = serializers.CharField()
    seats = FoundSeatSerializer(many=True)


class ProjectedSeatSerializer(serializers.Serializer):
    name = serializers.CharField()
    table = serializers.IntegerField(allow_null=True)
    note = serializers.CharField(help_text="Why there is no table to go to, if so.")
    opponents = serializers.ListField(child=serializers.CharField())


class ProjectedPlaceSerializer(serializers.Serializer):
    rank = serializers.IntegerField()
    name = serializers.CharField()
    club = serializers.CharField()
    points = serializers.FloatField()
    shown = serializers.CharField(help_text="The points as they are written.")


class ProjectedEventSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    round = serializers.CharField()
    ends_at = serializers.DateTimeField(allow_null=True)
    standings_title = serializers.CharField()
    seatings = ProjectedSeatSerializer(many=True)
    standings = ProjectedPlaceSerializer(many=True)


class ProjectionSerializer(serializers.Serializer):
    now = serializers.DateTimeField(help_text="The server's time, to count down by.")
    events = ProjectedEventSerializer(many=True)


def _seat_shown(at: Whereabouts) -> dict[str, Any]:
    return {
        "event": at.event.pk,
        "event_name": at.event.name,
        "round": at.round and at.round.pk,
        "match": at.place and at.place.match,
        "table": at.place and at.place.table,
        "opponents": at.place.opponents if at.place else [],
        "over": at.over,
        "ends_at": at.round and at.round.clock_ends_at,
    }


class FindSeat(Door):
    model = Olympiad
    rights = {"GET": Right.VIEW}

    @documented(
        "Find people by name, and where they sit",
        FoundPersonSerializer,
        query=SeatSearchSerializer,
        pages=True,
    )
    def get(self, request: Request, pk: int) -> Response:
        found = people_named(self.access, self.query(SeatSearchSerializer)["name"])
        return self.paged(found, self._shown)

    def _shown(self, people: list[Found]) -> list[dict[str, Any]]:
        seats = whereabouts([person.id for person in people], self.access.short_names)
        return [{**p._asdict(), "seats": list(map(_seat_shown, seats[p.id]))} for p in people]


class EventProjector(Door):
    model = Event
    rights = {"GET": Right.VIEW}

    @documented("Read what an event's projector shows", ProjectionSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(projection(self.access.olympiad, [self.row]))


class OlympiadProjector(Door):
    model = Olympiad
    rights = {"GET": Right.VIEW}

    @documented("Read what an olympiad's projector shows", ProjectionSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(projection(self.row, list(self.row.events.all())))


urlpatterns = [
    path("olympiads/<int:pk>/where/", FindSeat.as_view()),
    path("olympiads/<int:pk>/projector/", OlympiadProjector.as_view()),
    path("events/<int:pk>/projector/", EventProjector.as_view()),
]
