from typing import ClassVar

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.api.doors import Door, documented
from tournaments.models import Event, Olympiad
from tournaments.queries.log import told
from tournaments.queries.rights import Right


class ChangeSerializer(serializers.Serializer):
    at = serializers.DateTimeField(source="change.at")
    who = serializers.CharField()
    text = serializers.CharField()
    before = serializers.DictField(source="change.before", allow_null=True)
    after = serializers.DictField(source="change.after", allow_null=True)


class EventLog(Door):
    model: ClassVar[type[Event | Olympiad]] = Event
    rights = {"GET": Right.INSIDE}

    @documented("Read the log, the latest change first", ChangeSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(self.row.changes.select_related("actor"), told)


class OlympiadLog(EventLog):
    model = Olympiad
    rights = {"GET": Right.OWN}


urlpatterns = [
    path("events/<int:pk>/log/", EventLog.as_view()),
    path("olympiads/<int:pk>/log/", OlympiadLog.as_view()),
]
