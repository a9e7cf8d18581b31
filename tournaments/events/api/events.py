from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import Id, Integers, Revision
from tournaments.core.errors import Refused
from tournaments.core.permissions import Right, find
from tournaments.events.api.stages import StageSerializer, StageSettingsSerializer
from tournaments.events.services import events
from tournaments.models import Event, Olympiad


class EventSettingsSerializer(serializers.ModelSerializer):
    options = serializers.DictField(required=False, help_text="The game's own options, by key.")
    skipped_tables = Integers(required=False)

    class Meta:
        model = Event
        fields = list(events.SETTINGS)


class NewEventSerializer(EventSettingsSerializer):
    """The event's settings, and those of its first stage."""

    def get_fields(self) -> dict[str, Any]:
        return {"olympiad": Id()} | super().get_fields() | StageSettingsSerializer().get_fields()


class EventSerializer(EventSettingsSerializer):
    revision = Revision()
    stages = StageSerializer(many=True, read_only=True)

    class Meta(EventSettingsSerializer.Meta):
        read_only_fields = ["olympiad", "elsewhere", "awarded_at"]
        fields = ["id", "revision", *events.SETTINGS, "stages", *read_only_fields]


class Events(Endpoint):
    @documented("Create an event", EventSerializer, body=NewEventSerializer, status=201)
    def post(self, request: Request) -> object:
        settings = self.body()
        try:
            olympiad, _access = find(self.actor, Olympiad, settings.pop("olympiad"), Right.OWN)
        except Http404:
            raise Refused(_("There is no such olympiad."), "olympiad") from None
        return events.create_event(self.actor, olympiad, **settings)


class OlympiadEvents(Endpoint):
    model = Olympiad
    rights = {"GET": Right.VIEW}

    @documented("List an olympiad's events", EventSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(self.row.events.prefetch_related("stages"))


class OneEvent(Endpoint):
    model = Event
    rights = {"GET": Right.VIEW, "PATCH": Right.RUN, "DELETE": Right.OWN}

    @documented("Read an event", EventSerializer)
    def get(self, request: Request, pk: int) -> object:
        return self.row

    @documented("Change an event's settings", EventSerializer, body=EventSerializer)
    def patch(self, request: Request, pk: int) -> object:
        settings = self.body(partial=True)
        events.change_event(self.actor, self.row, settings.pop("revision", None), **settings)
        return self.row

    @documented("Delete an event that has no rounds")
    def delete(self, request: Request, pk: int) -> None:
        events.delete_event(self.actor, self.row)
