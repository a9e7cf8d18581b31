"""Finding a person's seat, and the data for the projector."""

from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Extended, Strings
from tournaments.core.permissions import Right
from tournaments.hall.queries.projector import projection
from tournaments.hall.queries.seat_finder import Found, Whereabouts, people_named, whereabouts
from tournaments.models import Event, Olympiad
from tournaments.rules.names import MAX_NAME


class SeatSearchSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=MAX_NAME, help_text="Any part of it; case is ignored.")


class FoundSeatSerializer(serializers.Serializer):
    event = serializers.IntegerField(source="event.pk")
    event_name = serializers.CharField(source="event.name")
    round = serializers.IntegerField(
        source="round.pk", allow_null=True, help_text="Null until they are seated."
    )
    match = serializers.IntegerField(source="place.match", allow_null=True)
    table = serializers.IntegerField(source="place.table", allow_null=True)
    room = serializers.CharField(help_text="From the schedule. Empty if it is not known.")
    opponents = serializers.SerializerMethodField()
    over = serializers.BooleanField()
    changed = serializers.BooleanField(
        source="place.changed", allow_null=True, help_text="Since the round was published."
    )
    ends_at = serializers.DateTimeField(source="round.clock_ends_at", allow_null=True)

    def get_opponents(self, seat: Whereabouts) -> list[str]:
        return list(seat.place.opponents) if seat.place else []


class FoundPersonSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    club = serializers.CharField()
    country = serializers.CharField()
    seats = FoundSeatSerializer(many=True)


class ProjectedSeatSerializer(serializers.Serializer):
    name = serializers.CharField()
    table = serializers.IntegerField(allow_null=True)
    seat = serializers.IntegerField(allow_null=True, help_text="Only in poker.")
    note = serializers.CharField(help_text="Why they have no table, if they have none.")
    opponents = Strings()


class ProjectedPlaceSerializer(serializers.Serializer):
    rank = serializers.IntegerField()
    pool = serializers.CharField(help_text="Such as “Pool A”, in which `rank` then counts.")
    name = serializers.CharField()
    club = serializers.CharField()
    points = serializers.FloatField()
    shown = serializers.CharField(help_text="The points, formatted for display.")


class ProjectedEventSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    round = serializers.CharField()
    ends_at = serializers.DateTimeField(allow_null=True)
    standings_title = serializers.CharField()
    seatings_title = serializers.CharField(help_text="Empty if `seatings` are not worth a screen.")
    seatings = ProjectedSeatSerializer(many=True)
    standings = ProjectedPlaceSerializer(many=True)


class ProjectedAnnouncementSerializer(serializers.Serializer):
    text = serializers.CharField()
    event_name = serializers.CharField(help_text="Empty if it is to everyone.")
    ends_at = serializers.DateTimeField(allow_null=True)


class ProjectionSerializer(serializers.Serializer):
    now = serializers.DateTimeField(help_text="The server's time, to count down by.")
    events = ProjectedEventSerializer(many=True)
    announcements = ProjectedAnnouncementSerializer(many=True)


class FindSeat(Endpoint):
    model = Olympiad
    rights = {"GET": Right.VIEW}

    @documented(
        "Find people by name, and where they sit",
        FoundPersonSerializer,
        query=SeatSearchSerializer,
        pages=True,
    )
    def get(self, request: Request, pk: int) -> object:
        found = people_named(self.access, self.query()["name"])
        return self.paged(found, self._with_seats)

    def _with_seats(self, people: list[Found]) -> list[Extended]:
        seats = whereabouts([person.id for person in people], self.access.short_names)
        return [Extended(person, seats=seats[person.id]) for person in people]


class EventProjector(Endpoint):
    model = Event
    rights = {"GET": Right.VIEW}

    @documented("Read what an event's projector shows", ProjectionSerializer)
    def get(self, request: Request, pk: int) -> object:
        return projection(self.access.olympiad, [self.row])


class OlympiadProjector(Endpoint):
    model = Olympiad
    rights = {"GET": Right.VIEW}

    @documented("Read what an olympiad's projector shows", ProjectionSerializer)
    def get(self, request: Request, pk: int) -> object:
        return projection(self.row, list(self.row.events.all()))
