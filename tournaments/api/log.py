from typing import Any, ClassVar

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.doors import Door, documented
from tournaments.models import Change, Event, Olympiad
from tournaments.queries.log import told
from tournaments.queries.rights import Right


class ChangeSerializer(serializers.Serializer):
    at = serializers.DateTimeField()
    who = serializers.CharField()
    text = serializers.CharField()
    before = serializers.DictField(allow_null=True)
    after = serializers.DictField(allow_null=True)


def _shown(changes: list[Change]) -> list[dict[str, Any]]:
    return [
        {"at": c.at, "who": line.who, "text": line.text, "before": c.before, "after": c.after}
        for c, line in zip(changes, told(changes), strict=True)
    ]


class EventLog(Door):
    model: ClassVar[type[Event | Olympiad]] = Event
    rights = {"GET": Right.INSIDE}

    @documented("Read the log, the latest change first", ChangeSerializer, pages=True)
    def get(self, request: Request, pk: int) -> Response:
        return self.paged(self.row.changes.select_related("actor"), _shown)


class OlympiadLog(EventLog):
    model = Olympiad
    rights = {"GET": Right.OWN}


urlpatterns = [
    path("events/<int:pk>/log/", EventLog.as_view()),
    path("olympiads/<int:pk>/log/", OlympiadLog.as_view()),
]
