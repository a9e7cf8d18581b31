from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import Endpoint, documented
from tournaments.core.api.fields import EnumName
from tournaments.core.permissions import Right
from tournaments.models import Olympiad
from tournaments.timetable.queries.needs import Kind
from tournaments.timetable.queries.today import Phase, board_of


class TodayNeedSerializer(serializers.Serializer):
    need = EnumName(Kind, source="kind")
    urgent = serializers.BooleanField(source="kind.urgent")
    text = serializers.CharField()
    url = serializers.CharField(help_text="The page for it. Empty if your role may not open that.")


class TodayEventSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="event.pk")
    name = serializers.CharField(source="event.name")
    phase = EnumName(Phase)
    room = serializers.CharField()
    starts_at = serializers.DateTimeField(source="session.starts_at", allow_null=True)
    ends_at = serializers.DateTimeField(source="session.ends_at", allow_null=True)
    round = serializers.IntegerField(source="status.round.pk", allow_null=True)
    round_name = serializers.CharField(source="status.round_name")
    clock_ends_at = serializers.DateTimeField(source="status.clock_ends_at", allow_null=True)
    unfinished = serializers.IntegerField(source="status.out", help_text="Matches still out.")
    entered = serializers.IntegerField(source="status.entered")
    checked_in = serializers.IntegerField(source="status.checked_in")
    needs = TodayNeedSerializer(many=True, help_text="The most urgent first.")


class TodaySerializer(serializers.Serializer):
    events = TodayEventSerializer(source="lines", many=True, help_text="The most urgent first.")


class Today(Endpoint):
    model = Olympiad
    rights = {"GET": Right.VIEW_ALL}

    @documented("List the events that are on or next, and their needs", TodaySerializer, etag=True)
    def get(self, request: Request, pk: int) -> object:
        board = board_of(self.access, self.actor, timezone.now())
        return self.with_etag(board.version, lambda: self.render(board))
