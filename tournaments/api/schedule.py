from collections.abc import Iterable
from typing import Any

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.doors import Door, Id, Problem, documented
from tournaments.api.exports import DownloadDoor
from tournaments.files.calendar import MEDIA_TYPE, calendar_file
from tournaments.models import Event, Olympiad, Participant
from tournaments.models.schedule import Session
from tournaments.queries.rights import Right
from tournaments.queries.schedule import Clash, clashes_in, sessions_of
from tournaments.services import schedule

CALENDAR = {(200, MEDIA_TYPE): OpenApiTypes.STR, "4XX": Problem}


class SessionSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    event = serializers.IntegerField(read_only=True)
    day = serializers.DateField(help_text="The day and times are in the olympiad's time zone.")
    start = serializers.TimeField()
    end = serializers.TimeField(help_text="If it is before the start, it is on the next day.")
    room = serializers.CharField(required=False, allow_blank=True)
    title = serializers.CharField(required=False, allow_blank=True)
    starts_at = serializers.DateTimeField(read_only=True)
    ends_at = serializers.DateTimeField(read_only=True)
    revision = Id(required=False, help_text="A change names the revision that it saw.")


class ClashSerializer(serializers.Serializer):
    participant = serializers.IntegerField()
    events = serializers.ListField(child=serializers.IntegerField())
    at = serializers.DateTimeField(help_text="When the two events first overlap.")


def shown_sessions(sessions: Iterable[Session]) -> list[dict[str, Any]]:
    return [
        {
            "id": one.pk,
            "event": one.event_id,
            **schedule.on_the_clock(one),
            "starts_at": one.starts_at,
            "ends_at": one.ends_at,
            "revision": one.revision,
        }
        for one in sessions
    ]


def shown_clashes(clashes: dict[int, list[Clash]]) -> list[dict[str, Any]]:
    return [
        {"participant": participant, "events": [first.pk, second.pk], "at": at}
        for participant, theirs in clashes.items()
        for first, second, at in theirs
    ]


class Schedule(Door):
    model = Olympiad
    rights = {"GET": Right.VIEW}

    @documented("List an olympiad's sessions in order of time", SessionSerializer, pages=True)
    def get(self, request: Request, pk: int) -> Response:
        return self.paged(sessions_of(self.row), shown_sessions)


class Clashes(Door):
    model = Olympiad
    rights = {"GET": Right.INSIDE}

    @documented("List the people whose entries clash", ClashSerializer, pages=True)
    def get(self, request: Request, pk: int) -> Response:
        return self.paged(shown_clashes(clashes_in(self.row)), list)


class EventSessions(Door):
    model = Event
    rights = {"GET": Right.VIEW, "POST": Right.RUN}

    @documented("List an event's sessions", SessionSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        return Response(shown_sessions(self.row.sessions.all()))

    @documented("Add a session", SessionSerializer, body=SessionSerializer, status=201)
    def post(self, request: Request, pk: int) -> Response:
        values = self.body(SessionSerializer)
        values.pop("revision", None)
        session = schedule.add_session(self.actor, self.row, **values)
        return Response(shown_sessions([session])[0], status=201)


class OneSession(Door):
    model = Session
    rights = {"GET": Right.VIEW, "PATCH": Right.RUN, "DELETE": Right.RUN}

    @documented("Read a session", SessionSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(shown_sessions([self.row])[0])

    @documented("Change a session", SessionSerializer, body=SessionSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        values = self.body(SessionSerializer, partial=True)
        schedule.change_session(self.actor, self.row, values.pop("revision", None), **values)
        return self.get(request, pk)

    @documented("Remove a session", status=204)
    def delete(self, request: Request, pk: int) -> Response:
        schedule.remove_session(self.actor, self.row)
        return Response(status=204)


class OlympiadCalendar(DownloadDoor):
    model = Olympiad

    @extend_schema(summary="The schedule as an iCalendar feed", responses=CALENDAR)
    def get(self, request: Request, pk: int) -> HttpResponse:
        return calendar_file(self.access, request.build_absolute_uri)


class PersonCalendar(DownloadDoor):
    model = Participant

    @extend_schema(summary="One person's sessions as an iCalendar feed", responses=CALENDAR)
    def get(self, request: Request, pk: int) -> HttpResponse:
        return calendar_file(self.access, request.build_absolute_uri, self.row)


urlpatterns = [
    path("olympiads/<int:pk>/schedule/", Schedule.as_view()),
    path("olympiads/<int:pk>/schedule.ics", OlympiadCalendar.as_view()),
    path("olympiads/<int:pk>/clashes/", Clashes.as_view()),
    path("people/<int:pk>/schedule.ics", PersonCalendar.as_view()),
    path("events/<int:pk>/sessions/", EventSessions.as_view()),
    path("sessions/<int:pk>/", OneSession.as_view()),
]
