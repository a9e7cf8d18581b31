from typing import ClassVar

from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.log import log_lines
from tournaments.core.permissions import Right
from tournaments.models import Event, Olympiad


class ChangeSerializer(serializers.Serializer):
    at = serializers.DateTimeField(source="change.at")
    who = serializers.CharField()
    text = serializers.CharField()
    before = serializers.DictField(source="change.before", allow_null=True)
    after = serializers.DictField(source="change.after", allow_null=True)


class EventLog(Endpoint):
    model: ClassVar[type[Event | Olympiad]] = Event
    rights = {"GET": Right.VIEW_ALL}

    @documented("Read the log, the latest change first", ChangeSerializer, pages=True)
    def get(self, request: Request, pk: int) -> object:
        return self.paged(self.row.changes.select_related("actor"), log_lines)


class OlympiadLog(EventLog):
    model = Olympiad
    rights = {"GET": Right.OWN}
