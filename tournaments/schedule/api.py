from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import DownloadEndpoint, Endpoint, documented, download
from tournaments.core.api.fields import Extended, Integers, Revision
from tournaments.core.permissions import Right
from tournaments.models import Event, Olympiad, Participant
from tournaments.models.schedule import Session
from tournaments.schedule import services
from tournaments.schedule.calendar import MEDIA_TYPE, calendar_file
from tournaments.schedule.queries import Clash, clashes_in, sessions_of


class SessionSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    event = serializers.IntegerField(source="event_id", read_only=True)
    day = serializers.DateField(help_text="The day and times are in the olympiad's time zone.")
    start = serializers.TimeField()
    end = serializers.TimeField(help_text="If it is before the start, it is on the next day.")
    room = serializers.CharField(required=False, allow_blank=True)
    title = serializers.CharField(required=False, allow_blank=True)
    starts_at = serializers.DateTimeField(read_only=True)
    ends_at = serializers.DateTimeField(read_only=True)
    revision = Revision()

    def to_representation(self, instance: Session) -> dict[str, Any]:
        return super().to_representation(Extended(instance, **services.local_values(instance)))


class ClashSerializer(serializers.Serializer):
    participant = serializers.IntegerField()
    events = Integers()
    at = serializers.DateTimeField(help_text="When the two events first overlap.")


def flat_clashes(by_participant: dict[int, list[Clash]]) -> list[Extended]:
    return [
        Extended(clash, participant=participant, events=[clash.first.pk, clash.second.pk])
        for participant, clashes in by_participant.items()
        for clash in clashes
    ]


class Schedule(Endpoint):
    model = Olympiad
    rights = {"GET": Right.VIEW}

    @documented("List an olympiad's sessions in order of time", SessionSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(sessions_of(self.row))


class Clashes(Endpoint):
    model = Olympiad
    rights = {"GET": Right.VIEW_ALL}

    @documented("List the people whose entries clash", ClashSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(flat_clashes(clashes_in(self.row)))


class EventSessions(Endpoint):
    model = Event
    rights = {"GET": Right.VIEW, "POST": Right.RUN}

    @documented("List an event's sessions", SessionSerializer, many=True)
    def get(self, request: Request, pk: int) -> object:
        return list(self.row.sessions.all())

    @documented("Add a session", SessionSerializer, body=SessionSerializer, status=201)
    def post(self, request: Request, pk: int) -> object:
        return services.add_session(self.actor, self.row, **self.new_values())


class OneSession(Endpoint):
    model = Session
    rights = {"GET": Right.VIEW, "PATCH": Right.RUN, "DELETE": Right.RUN}

    @documented("Read a session", SessionSerializer)
    def get(self, request: Request, pk: int) -> object:
        return self.row

    @documented("Change a session", SessionSerializer, body=SessionSerializer)
    def patch(self, request: Request, pk: int) -> object:
        services.change_session(self.actor, self.row, **self.edited_values())
        return self.row

    @documented("Remove a session")
    def delete(self, request: Request, pk: int) -> None:
        services.remove_session(self.actor, self.row)


class OlympiadCalendar(DownloadEndpoint):
    model = Olympiad

    @download("Download the schedule as iCalendar", MEDIA_TYPE, schema=OpenApiTypes.STR)
    def get(self, request: Request, pk: int) -> HttpResponse:
        return calendar_file(self.access, request.build_absolute_uri)


class PersonCalendar(DownloadEndpoint):
    model = Participant

    @download("Download a person's schedule as iCalendar", MEDIA_TYPE, schema=OpenApiTypes.STR)
    def get(self, request: Request, pk: int) -> HttpResponse:
        return calendar_file(self.access, request.build_absolute_uri, self.row)
